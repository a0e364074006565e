import { expect, test } from './support/fixtures';

test.beforeEach(async ({ page, signedIn }) => {
  await page.goto('/tickets/new');
});

test('a phone call becomes a ticket', async ({ page, ticket }) => {
  await test.step('fill in the form', async () => {
    await page.getByLabel('Subject').fill('Desk phone has no dial tone');
    await page.fill('#requester', 'li@oakline.invalid');
    await page.getByLabel('Category').selectOption('Hardware');
    await page.getByRole('button', { name: 'Create ticket' }).click();
  });
  await page.waitForURL(/tickets\/\d+$/);
  await expect(page.locator('h1')).toContainText('Desk phone has no dial tone');
  await expect(ticket.fact('Target')).toContainText('24 hours');
});

test('an empty form lists its problems', async ({ page }) => {
  await page.locator('main button').last().click();
  await expect(page.locator('.errors li')).toHaveText([/at least 6 characters/, /email address/]);
});
