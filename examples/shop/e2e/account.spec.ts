import { MESSAGES } from './constants';
import { expect, test } from './fixtures';

test.describe('account', () => {
  test('signs in with a password', async ({ account, login, page }) => {
    await login.open();
    await login.signIn(account.email, account.password);
    await expect(page.locator('span.greeting')).toHaveText(`Hello, ${account.name}`);
  });

  test('refuses a wrong password', async ({ account, login, page }) => {
    await login.open();
    await login.signIn(account.email, 'instant-granules');
    await expect(page.getByRole('alert')).toHaveText(MESSAGES.badLogin);
  });

  test('signs out', async ({ customer, page }) => {
    await page.goto('/');
    await expect(page.getByText(`Hello, ${customer.name}`)).toBeVisible();
    await page.getByRole('button', { name: 'Sign out' }).click();
    await expect(page.getByRole('link', { name: 'Sign in' })).toBeVisible();
  });

  test('starts with an empty order history', async ({ customer, page }) => {
    await page.goto('/orders');
    await expect(page.getByRole('heading', { name: 'Order history' })).toBeVisible();
    await expect(page.getByText(MESSAGES.noOrders)).toBeVisible();
  });
});
