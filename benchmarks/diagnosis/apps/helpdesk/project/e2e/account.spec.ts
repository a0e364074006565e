import { LEAD, TECHNICIAN, TEXT } from './support/constants';
import { expect, test } from './support/fixtures';

test('a technician signs in and out', async ({ page, login }) => {
  await test.step('sign in', async () => {
    await login.as(TECHNICIAN);
    await page.waitForURL('**/dashboard');
    await expect(page.locator('.whoami')).toHaveText(TECHNICIAN.name);
  });
  await test.step('sign out', async () => {
    await page.click('text=Sign out');
    await expect(page).toHaveURL(/login/);
  });
});

test('a wrong password is refused', async ({ page, login }) => {
  await login.as({ ...TECHNICIAN, password: 'not-this-one' });
  await expect(page.getByRole('alert')).toHaveText(TEXT.badPassword);
});

test('visitors are sent to the sign-in form', async ({ page }) => {
  await page.goto('/tickets');
  await expect(page.getByRole('heading')).toHaveText('Welcome back');
});

test('a lead sees the workload', async ({ page, login }) => {
  await login.as(LEAD);
  await page.getByRole('link', { name: 'Reports' }).click();
  const noor = page.locator('#workload tr', { hasText: TECHNICIAN.name });
  await expect(noor.locator('td').nth(1)).toHaveText('4');
  await expect(noor.locator('td').nth(2)).toHaveText('1');
});

test('the dashboard counts the work', async ({ page, signedIn }) => {
  await page.goto('/dashboard');
  const figure = (name: string) => page.locator(`//section[@id="stats"]/div[h2="${name}"]/span`);
  await expect.soft(figure('Open')).toHaveText('7');
  await expect.soft(figure('Overdue')).toHaveText('2');
  await expect.soft(figure('Unassigned')).toHaveText('4');
});
