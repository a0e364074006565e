import { expect, test, type Page } from '@playwright/test';
import { employee } from './fixtures';

async function signIn(page: Page, password: string) {
  await page.goto('/');
  await page.getByLabel('Work email').fill(employee.email);
  await page.getByLabel('Password').fill(password);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

test('signs in with the form', async ({ page }) => {
  await signIn(page, employee.password);
  await expect(page.locator('#current-user')).toHaveText('Ines Duarte');
});

test('refuses a wrong password', async ({ page }) => {
  await signIn(page, 'not-the-one');
  await expect(page.getByRole('alert')).toHaveText('Wrong email or password');
});

test('signs out', async ({ page }) => {
  await signIn(page, employee.password);
  await page.getByRole('button', { name: 'Sign out' }).click();
  await expect(page.getByRole('heading', { name: 'Sign in to Outlay' })).toBeVisible();
});
