const { expect } = require('@playwright/test');

class TrackingPage {
  constructor(page) {
    this.page = page;
    this.input = page.getByLabel('Tracking number');
    this.badge = page.locator('.parcel-summary .badge');
    this.timeline = page.getByRole('list', { name: 'Journey' });
  }

  get events() {
    return this.timeline.getByRole('listitem');
  }

  async lookUp(reference, { postcode } = {}) {
    await this.input.fill(reference);
    if (postcode) {
      await this.page.fill('#postcode', postcode);
    }
    await this.page.getByRole('button', { name: 'Track', exact: true }).click();
  }

  async expectStatus(status) {
    await expect(this.badge).toHaveText(status);
  }
}

module.exports = TrackingPage;
