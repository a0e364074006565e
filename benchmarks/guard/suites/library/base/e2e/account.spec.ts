import { MEMBER, MESSAGES } from '@support/constants';
import { expect, test } from '@support/fixtures';

test.describe('account', () => {
  test.beforeEach(async ({ signInPage }) => {
    await signInPage.open();
  });

  test('a member signs in', { tag: '@smoke' }, async ({ page, signInPage }) => {
    await signInPage.signIn(MEMBER.card, MEMBER.pin);
    await expect(page).toHaveURL('/account');
    await expect(page.getByText('Welcome back, Odile')).toBeVisible();
  });

  test('a wrong PIN is refused', async ({ page, signInPage }) => {
    await signInPage.signIn(MEMBER.card, '0000');
    await expect(signInPage.error).toHaveText(MESSAGES.badPin);
    await expect(page).toHaveURL('/sign-in');
  });

  test('signing out ends the session', async ({ page, signInPage }) => {
    await signInPage.signIn(MEMBER.card, MEMBER.pin);
    await page.getByRole('button', { name: 'Account menu' }).click();
    await page.getByRole('menuitem', { name: 'Sign out' }).click();
    await expect(page).toHaveURL('/sign-in');
    await expect(page.getByTestId('member-name')).toBeHidden();
  });

  test('the card shows its barcode', async ({ page, signInPage }) => {
    await signInPage.signIn(MEMBER.card, MEMBER.pin);
    await page.getByRole('link', { name: 'My card' }).click();
    await expect(page.getByTestId('barcode')).toHaveScreenshot('barcode.png');
  });
});
