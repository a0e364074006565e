import type { Locator, Page } from '@playwright/test';
import { SEL } from '../support/constants';
import { EditDialog } from './EditDialog';

export class BoardPage {
  readonly rows: Locator;
  readonly titles: Locator;
  readonly newTitle: Locator;
  readonly total: Locator;

  constructor(readonly page: Page) {
    this.rows = page.getByTestId('task-row');
    this.titles = page.locator(SEL.title);
    this.newTitle = page.getByPlaceholder('What needs doing?');
    this.total = page.getByTestId('total-estimate');
  }

  async goto() {
    await this.page.goto('/');
  }

  row(title: string) {
    return this.rows.filter({ hasText: title });
  }

  tab(name: string) {
    return this.page.getByRole('button', { name });
  }

  async add(title: string) {
    await this.newTitle.fill(title);
    await this.page.locator(SEL.addButton).click();
  }

  async search(text: string) {
    await this.page.getByPlaceholder('Search tasks').fill(text);
  }

  async edit(title: string) {
    await this.row(title).getByRole('button', { name: 'Edit' }).click();
    return new EditDialog(this.page);
  }

  async remove(title: string) {
    await this.row(title).getByRole('button', { name: 'Delete' }).click();
  }
}
