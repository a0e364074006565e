import { expect, test } from './fixtures';

test.beforeEach(async ({ page, signedIn }) => {
  await page.goto('/appointments/');
});

test('cancels a visit', async ({ page }) => {
  const visit = page.getByTestId('visit').filter({ hasText: 'Mole check' });
  await visit.getByRole('button', { name: 'Cancel visit' }).click();
  await page.getByRole('button', { name: 'Yes, cancel' }).click();
  await expect(page.getByRole('status')).toHaveText('Your appointment has been cancelled.');
  await expect(visit).toHaveCount(0);
});

test('shows upcoming visits in order', async ({ page }) => {
  await expect(page.locator('.visit h2')).toHaveText(['Blood pressure review', 'Mole check']);
});

test('keeps a visit after second thoughts', async ({ page }) => {
  await page.getByRole('button', { name: 'Cancel visit' }).first().click();
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.getByRole('button', { name: 'Keep it' }).click();
  await expect(page.getByTestId('visit')).toHaveCount(2);
});

test('downloads a calendar entry', async ({ page }) => {
  const link = page.getByRole('link', { name: 'Add to calendar' }).first();
  const [download] = await Promise.all([page.waitForEvent('download'), link.click()]);
  expect(download.suggestedFilename()).toBe('appointment.ics');
});
