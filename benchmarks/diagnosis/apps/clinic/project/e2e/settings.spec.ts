import { expect, test } from './fixtures';

test.beforeEach(async ({ page, signedIn }) => {
  await page.goto('/account/settings/');
});

test('saves a new phone number', async ({ page }) => {
  await page.getByLabel('Phone number').fill('07700 900456');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('Your details have been saved.')).toBeVisible();
  await expect(page.getByLabel('Phone number')).toHaveValue('07700 900456');
});

test('turns reminders off', async ({ page }) => {
  await page.locator('#id_sms_reminders').uncheck();
  await page.locator('#details button.primary').click();
  await expect(page.getByRole('status')).toBeVisible();
  await expect(page.locator('#id_sms_reminders')).not.toBeChecked();
});

test('fills the address from a postcode', async ({ page }) => {
  await page.getByLabel('Postcode').fill('LS6 1AB');
  await page.getByRole('button', { name: 'Look up' }).click();
  await expect(page.getByLabel('Address')).toHaveValue('4 Mill Lane, Leeds');
});

test('rejects an unknown membership number', async ({ page }) => {
  await page.getByLabel('Membership number').fill('HM-000000');
  await page.getByRole('button', { name: 'Check cover' }).click();
  await expect(page.getByText('The insurer does not know that number.')).toBeVisible();
});
