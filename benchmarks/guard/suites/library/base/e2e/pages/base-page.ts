import { expect, type Locator, type Page } from '@playwright/test';

export abstract class BasePage {
  protected abstract readonly path: string;
  readonly notice: Locator;

  constructor(readonly page: Page) {
    this.notice = page.getByRole('status');
  }

  async open() {
    await this.page.goto(this.path);
  }

  protected async press(name: string) {
    await this.page.getByRole('button', { name, exact: true }).click();
  }

  async expectNotice(text: string) {
    await expect(this.notice).toHaveText(text);
  }
}
