import { expect } from '@playwright/test';
import { SEARCH_WAIT } from '@support/constants';
import { BasePage } from './base-page';

export class CatalogPage extends BasePage {
  protected readonly path = '/catalog';
  readonly searchBox = this.page.getByRole('searchbox');
  readonly results = this.page.getByTestId('result-title');

  async search(words: string) {
    await this.searchBox.fill(words);
    await this.searchBox.press('Enter');
    await expect(this.page.getByRole('progressbar')).toBeHidden({ timeout: SEARCH_WAIT });
  }

  async expectTitles(titles: string[]) {
    await expect(this.results).toHaveText(titles);
  }
}
