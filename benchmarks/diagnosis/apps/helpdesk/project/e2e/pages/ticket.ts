import type { Page } from '@playwright/test';

export class TicketPage {
  constructor(readonly page: Page) {}

  get status() {
    return this.page.getByTestId('status');
  }

  get toast() {
    return this.page.getByRole('status').and(this.page.locator('.toast'));
  }

  get message() {
    return this.page.getByLabel('Your message');
  }

  fact(name: string) {
    return this.page.locator(`xpath=//dt[text()="${name}"]/following-sibling::dd[1]`);
  }

  async open(id: number) {
    await this.page.goto(`/tickets/${id}`);
    await this.page.getByRole('heading', { name: `#${id}` }).waitFor();
  }

  async press(name: string) {
    await this.page.getByRole('button', { name }).click();
  }

  async reply(text: string) {
    await this.message.fill(text);
    await this.press('Send reply');
  }
}
