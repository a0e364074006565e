const { expect } = require('@playwright/test');

const SEL = {
  next: 'button.wizard-next',
  title: '.wizard h2',
  total: '[data-qa=total]',
};

module.exports = class BookingWizard {
  constructor(page) {
    this.page = page;
    this.total = page.locator(SEL.total);
  }

  async start() {
    await this.page.goto('/account');
    await this.page.click('text=Send a parcel');
  }

  async next(title) {
    await this.page.click(SEL.next);
    await expect(this.page.locator(SEL.title)).toHaveText(title);
  }

  async describeParcel({ kg = 2, service = 'Standard', insured = false } = {}) {
    await this.page.fill('#weight', String(kg));
    await this.page.selectOption('#service', service);
    if (insured) await this.page.check('#insure');
    await this.next('Who is it for?');
  }

  async address(recipient) {
    await this.page.fill('#to-name', recipient.name);
    await this.page.fill('#to-street', recipient.street);
    await this.page.type('#to-postcode', recipient.postcode, { delay: 40 });
    await this.page.waitForTimeout(600); // postcode lookup is debounced
    await this.page.fill('#to-phone', recipient.phone);
    await this.next('Check and pay');
  }

  async pay() {
    await this.page.getByLabel('I am not sending prohibited items').check();
    await this.page.getByRole('button', { name: 'Pay from balance' }).click();
  }
};
