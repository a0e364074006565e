import type { Page } from '@playwright/test';

const ROW = 'tr.ticket-row';

export class QueuePage {
  constructor(readonly page: Page) {}

  get rows() {
    return this.page.locator(ROW);
  }

  get range() {
    return this.page.locator('.pager .range');
  }

  async open() {
    await this.page.goto('/tickets');
    await this.range.waitFor();
  }

  async search(words: string) {
    const answered = this.page.waitForResponse((r) => r.url().includes(`q=${words}`));
    await this.page.getByPlaceholder('Search').fill(words);
    await answered;
  }

  async filter(status: string) {
    await this.page.selectOption('#status-filter', status);
  }
}
