import { expect, test } from '@playwright/test';
import { employee, startSession } from './fixtures';

test.beforeEach(async ({ page }) => {
  await startSession(page, employee);
  await page.goto('/mileage');
});

test('prices a single journey', async ({ page }) => {
  await page.getByLabel('Distance in km').fill('120');
  await expect(page.locator('#allowance')).toHaveText('€45.60');
});

test('doubles a round trip', async ({ page }) => {
  await page.getByLabel('Distance in km').fill('25');
  await page.getByLabel('Round trip').check();
  await expect(page.locator('#allowance')).toHaveText('€19.00');
});
