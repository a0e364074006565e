import { expect, test } from './fixtures';
import { daysFromNow } from './support/dates';

test('a free day offers every time', async ({ page }) => {
  await page.goto('/doctors/moreau/');
  await page.getByLabel('Day of visit').fill(daysFromNow(6));
  await expect(page.locator('a.slot')).toHaveCount(6);
});

test('a taken time is not offered', async ({ page }) => {
  await page.goto('/doctors/okafor/');
  await page.getByLabel('Day of visit').fill(daysFromNow(3));
  await expect(page.locator('a.slot')).toHaveText(['09:00', '11:30', '14:30', '16:00', '18:00']);
});

test('picking a time opens the form', async ({ page, signedIn }) => {
  await page.goto('/doctors/banerjee/');
  await page.getByLabel('Day of visit').fill(daysFromNow(4));
  await page.getByRole('link', { name: '11:30' }).click();
  await expect(page.getByRole('heading', { name: 'Book with Dr Priya Banerjee' })).toBeVisible();
});
