import type { Locator, Page } from '@playwright/test';

export class CataloguePage {
  readonly cards: Locator;
  readonly names: Locator;
  readonly resultCount: Locator;
  readonly cartCount: Locator;

  constructor(readonly page: Page) {
    this.cards = page.locator('.product-card');
    this.names = page.locator('.products > li > h2');
    this.resultCount = page.locator('#result-count');
    this.cartCount = page.getByTestId('cart-count');
  }

  async open() {
    await this.page.goto('/');
  }

  card(name: string) {
    return this.cards.filter({ hasText: name });
  }

  async search(text: string) {
    await this.page.getByLabel('Search coffee').fill(text);
    await this.page.getByRole('button', { name: 'Search' }).click();
  }

  async sortBy(label: string) {
    await this.page.getByLabel('Sort by').selectOption({ label });
  }

  async addToCart(name: string) {
    await this.card(name).getByRole('button', { name: 'Add to cart' }).click();
  }
}
