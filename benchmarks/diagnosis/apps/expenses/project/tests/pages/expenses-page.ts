import type { Locator, Page } from '@playwright/test';

export class ExpensesPage {
  readonly rows: Locator;
  readonly total: Locator;
  readonly search: Locator;
  readonly toast: Locator;
  readonly dialog: Locator;

  constructor(readonly page: Page) {
    this.rows = page.getByTestId('expense-row');
    this.total = page.getByTestId('total');
    this.search = page.locator('#search');
    this.toast = page.getByRole('status');
    this.dialog = page.getByRole('dialog');
  }

  row(merchant: string) {
    return this.rows.filter({ hasText: merchant });
  }

  async startExpense(merchant: string, category: string, amount: string) {
    await this.page.getByRole('button', { name: 'New expense' }).click();
    await this.dialog.getByLabel('Merchant').fill(merchant);
    await this.dialog.getByLabel('Category').selectOption(category);
    await this.dialog.getByLabel('Amount').fill(amount);
  }

  async save() {
    await this.dialog.getByRole('button', { name: 'Save' }).click();
  }
}
