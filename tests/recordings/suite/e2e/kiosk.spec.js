const { test, expect } = require('@playwright/test');

test.beforeEach(async ({ page }) => {
  await page.goto('/');
});

test('passes', async ({ page }) => {
  await expect(page).toHaveTitle('Kiosk');
});

test.describe('cart', () => {
  test('shows the total', async ({ page }) => {
    await page.click('#absent', { timeout: 100 }).catch(() => {});
    await expect(page.getByTestId('total')).toHaveText('Total: $10');
  });

  test('saves', async ({ page }) => {
    await page.getByLabel('Password').fill('typed-hunter22');
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(page.getByText('Saved')).toBeVisible();
  });
});

test('times out', async ({ page }) => {
  await page.getByRole('button', { name: 'Pay' }).click();
});

test('throws', async ({ page }) => {
  await page.click('#crash');
  await expect(page.locator('li')).toHaveCount(3);
});

test('is covered', async ({ page }) => {
  await page.locator('#under').click({ timeout: 1500 });
});

test.describe('retried', () => {
  test.describe.configure({ retries: 1 });
  test('is flaky', async ({ page }, info) => {
    await expect(page.getByText(info.retry ? 'Kiosk' : 'Tea')).toBeVisible();
  });
});

test.fixme('is skipped', async () => {});
