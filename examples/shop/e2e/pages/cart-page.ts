import { expect, type Locator, type Page } from '@playwright/test';

export class CartPage {
  readonly lines: Locator;
  readonly subtotal: Locator;
  readonly discount: Locator;
  readonly shipping: Locator;
  readonly tax: Locator;
  readonly total: Locator;

  constructor(readonly page: Page) {
    this.lines = page.locator('.cart-line');
    this.subtotal = page.getByTestId('subtotal');
    this.discount = page.getByTestId('discount');
    this.shipping = page.getByTestId('shipping');
    this.tax = page.getByTestId('tax');
    this.total = page.getByTestId('total');
  }

  /** Fills the cart through the API, then opens it. */
  async openWith(product: { id: string }, quantity = 1) {
    const response = await this.page.request.post('/api/cart/items', { data: { id: product.id, quantity } });
    await expect(response).toBeOK();
    await this.page.goto('/cart');
  }

  async increase(name: string) {
    await this.lines.filter({ hasText: name }).getByRole('button', { name: 'Increase quantity' }).click();
  }

  async remove(name: string) {
    await this.page.getByRole('button', { name: `Remove ${name}` }).click();
  }

  async applyCoupon(code: string) {
    await this.page.getByLabel('Coupon code').fill(code);
    await this.page.getByRole('button', { name: 'Apply' }).click();
  }

  async goToCheckout() {
    await this.page.getByRole('link', { name: 'Go to checkout' }).click();
  }
}
