const base = require('@playwright/test');
const { expect } = require('./matchers');
const { dismissCookies } = require('./helpers');
const TrackingPage = require('../pages/TrackingPage');

const test = base.test.extend({
  page: async ({ page }, use) => {
    await page.route('**/tiles/**', (route) => route.abort());
    await use(page);
  },

  tracking: async ({ page }, use) => {
    await page.goto('/track');
    await dismissCookies(page);
    await use(new TrackingPage(page));
  },

  noPageErrors: [
    async ({ page }, use) => {
      const errors = [];
      page.on('pageerror', (error) => errors.push(error.message));
      await use();
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

module.exports = { test, expect };
