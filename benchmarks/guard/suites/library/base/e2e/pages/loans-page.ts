import { expect } from '@playwright/test';
import { BasePage } from './base-page';

export class LoansPage extends BasePage {
  protected readonly path = '/account/loans';
  readonly rows = this.page.getByTestId('loan');
  readonly balance = this.page.locator('#fine-balance');

  row(title: string) {
    return this.rows.filter({ hasText: title });
  }

  async renew(title: string) {
    await this.row(title).getByRole('button', { name: 'Renew' }).click();
  }

  async giveBack(title: string) {
    await this.row(title).getByRole('button', { name: 'Return' }).click();
  }

  async expectDue(title: string, date: string) {
    await expect(this.row(title).getByTestId('due')).toHaveText(date);
  }
}
