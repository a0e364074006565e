import { test as base, expect } from '@playwright/test';
import { BookPage } from '@pages/book-page';
import { CatalogPage } from '@pages/catalog-page';
import { LoansPage } from '@pages/loans-page';
import { SignInPage } from '@pages/sign-in-page';
import { MEMBER } from './constants';
import { resetLibrary } from './seed';

type Fixtures = {
  signInPage: SignInPage;
  catalog: CatalogPage;
  book: BookPage;
  loans: LoansPage;
  signedIn: void;
  cleanRun: void;
};

export const test = base.extend<Fixtures>({
  signInPage: async ({ page }, use) => {
    await use(new SignInPage(page));
  },
  catalog: async ({ page }, use) => {
    await use(new CatalogPage(page));
  },
  book: async ({ page, signedIn }, use) => {
    await use(new BookPage(page));
  },
  loans: async ({ page, signedIn }, use) => {
    await use(new LoansPage(page));
  },
  signedIn: async ({ page, signInPage }, use) => {
    await signInPage.open();
    await signInPage.signIn(MEMBER.card, MEMBER.pin);
    await expect(page.getByTestId('member-name')).toHaveText(MEMBER.name);
    await use();
  },
  cleanRun: [
    async ({ page, request }, use) => {
      const crashes: string[] = [];
      page.on('pageerror', (error) => crashes.push(error.message));
      await resetLibrary(request);
      await use();
      expect(crashes).toEqual([]);
    },
    { auto: true },
  ],
});

export { expect };
