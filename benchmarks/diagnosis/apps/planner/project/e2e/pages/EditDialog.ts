import type { Locator, Page } from '@playwright/test';

export class EditDialog {
  readonly root: Locator;

  constructor(page: Page) {
    this.root = page.getByRole('dialog');
  }

  field(label: string) {
    return this.root.getByLabel(label);
  }

  async save() {
    await this.root.getByRole('button', { name: 'Save changes' }).click();
  }

  async cancel() {
    await this.root.getByText('Cancel').click();
  }
}
