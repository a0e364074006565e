const { test: setup, expect } = require('@playwright/test');
const { AUTH_FILE, customer } = require('../support/env');
const { dismissCookies } = require('../support/helpers');

setup('sign in as a customer', async ({ page }) => {
  await page.goto('/login');
  await dismissCookies(page);
  await page.fill('input[name=email]', customer.email);
  await page.fill('input[name=password]', customer.password);
  await Promise.all([page.waitForNavigation(), page.click('button[type=submit]')]);
  await expect(page.getByTestId('greeting')).toHaveText('Hello, Marta');
  await page.context().storageState({ path: AUTH_FILE });
});
