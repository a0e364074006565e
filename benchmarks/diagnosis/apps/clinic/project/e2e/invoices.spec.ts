import { expect, test } from './fixtures';

test.beforeEach(async ({ page, signedIn }) => {
  await page.goto('/invoices/');
});

test('lists invoices newest first', async ({ page }) => {
  const numbers = page.locator('.ledger > table tbody td:first-child');
  await expect(numbers).toHaveText(['INV-1203', 'INV-1187', 'INV-1041']);
});

test('adds up what is still due', async ({ page }) => {
  await expect(page.getByTestId('balance')).toHaveText('£127.50');
});

test('shows when an invoice was issued', async ({ page }) => {
  await page.getByRole('link', { name: 'INV-1041' }).click();
  await expect(page.locator('.issued')).toHaveText('Issued on 14/03/2024');
});

test('pays by card', async ({ page }) => {
  await page.getByRole('link', { name: 'INV-1187' }).click();
  const card = page.frameLocator('iframe[title="Card payment"]');
  await card.getByLabel('Card number').fill('4242 4242 4242 4242');
  await card.getByRole('button', { name: 'Pay £95.00' }).click();
  await expect(card.getByText('Payment received')).toBeVisible();
});
