import { expect, type Locator, type Page } from '@playwright/test';

export class CheckoutPage {
  readonly fieldErrors: Locator;
  readonly confirmation: Locator;

  constructor(readonly page: Page) {
    this.fieldErrors = page.locator('.field-error:not(:empty)');
    this.confirmation = page.getByTestId('confirmation');
  }

  async fillAddress(address: { name: string; street: string; postcode: string }) {
    await this.page.getByLabel('Full name').fill(address.name);
    await this.page.getByLabel('Street address').fill(address.street);
    await this.page.getByLabel('ZIP code').fill(address.postcode);
  }

  async fillCard(number: string) {
    const frame = this.page.frameLocator('iframe[title="Card payment"]');
    await frame.getByLabel('Card number').fill(number);
    await expect(frame.locator('#card-status')).toHaveText(`Card ending in ${number.slice(-4)}`);
  }

  async placeOrder() {
    await this.page.getByRole('button', { name: 'Place order' }).click();
  }
}
