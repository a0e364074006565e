import type { Locator, Page } from '@playwright/test';

const SEARCH_BOX = '#doctor-search';

export class DirectoryPage {
  readonly names: Locator;

  constructor(private readonly page: Page) {
    this.names = page.locator('.doctor-card .doctor-name');
  }

  async open() {
    await this.page.goto('/');
  }

  async search(words: string) {
    await this.page.locator(SEARCH_BOX).fill(words);
  }

  async filterBy(specialty: string) {
    await this.page.getByLabel('Specialty').selectOption(specialty);
  }
}
