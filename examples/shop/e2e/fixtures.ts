import { randomUUID } from 'node:crypto';
import { test as base, expect } from '@playwright/test';
import { CartPage } from './pages/cart-page';
import { CataloguePage } from './pages/catalogue-page';
import { CheckoutPage } from './pages/checkout-page';
import { LoginPage } from './pages/login-page';

type Account = { name: string; email: string; password: string };

type Fixtures = {
  catalogue: CataloguePage;
  cart: CartPage;
  checkout: CheckoutPage;
  login: LoginPage;
  /** A new account, so that no test sees another's orders. */
  account: Account;
  /** The same account, already signed in. */
  customer: Account;
};

export const test = base.extend<Fixtures>({
  catalogue: ({ page }, use) => use(new CataloguePage(page)),
  cart: ({ page }, use) => use(new CartPage(page)),
  checkout: ({ page }, use) => use(new CheckoutPage(page)),
  login: ({ page }, use) => use(new LoginPage(page)),

  account: async ({ request }, use) => {
    const account = { name: 'Grace', email: `grace-${randomUUID()}@example.com`, password: 'pour-over-77' };
    await expect(await request.post('/api/accounts', { data: account })).toBeOK();
    await use(account);
  },

  customer: async ({ page, account }, use) => {
    await expect(await page.request.post('/api/session', { data: account })).toBeOK();
    await use(account);
  },
});

export { expect };
