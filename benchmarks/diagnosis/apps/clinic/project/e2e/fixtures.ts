import { test as base, expect } from '@playwright/test';
import { BookingPage } from './pages/BookingPage';
import { SignInPage } from './pages/SignInPage';

export const MAYA = { username: 'maya', password: 'maya-demo' };

type Fixtures = { sampleData: void; signedIn: void; booking: BookingPage };

export const test = base.extend<Fixtures>({
  sampleData: [
    async ({ request }, use) => {
      await expect(await request.post('/demo/reset/')).toBeOK();
      await use();
    },
    { auto: true },
  ],
  signedIn: async ({ page }, use) => {
    const signIn = new SignInPage(page);
    await signIn.open();
    await signIn.submit(MAYA.username, MAYA.password);
    await page.waitForLoadState();
    await use();
  },
  booking: async ({ page, signedIn }, use) => {
    await use(new BookingPage(page));
  },
});

export { expect };
