import { MAYA, expect, test } from './fixtures';
import { SignInPage } from './pages/SignInPage';

test('a patient signs in', async ({ page }) => {
  const signIn = new SignInPage(page);
  await signIn.open();
  await signIn.submit(MAYA.username, MAYA.password);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Your appointments');
  await expect(page.getByTestId('signed-in-as')).toHaveText('Maya Hart');
});

test('a wrong password is refused', async ({ page }) => {
  const signIn = new SignInPage(page);
  await signIn.open();
  await signIn.submit(MAYA.username, 'not-the-one');
  await expect(page.getByRole('alert')).toHaveText('Wrong username or password.');
});

test('a patient signs out', async ({ page, signedIn }) => {
  await page.getByRole('button', { name: 'Sign out' }).click();
  await expect(page.getByRole('link', { name: 'Sign in' })).toBeVisible();
});

test('reception sees the diary', async ({ page }) => {
  const signIn = new SignInPage(page);
  await signIn.open();
  await signIn.submit('reception', process.env.RECEPTION_PASSWORD!);
  await expect(page.locator('#diary li')).toHaveCount(2);
});
