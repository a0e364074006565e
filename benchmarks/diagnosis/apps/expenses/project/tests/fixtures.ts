import { test as base, expect, type Page } from '@playwright/test';
import { ExpensesPage } from './pages/expenses-page';

export const employee = { email: 'ines@example.com', password: 'ledger-demo-1' };

export function approver() {
  const password = process.env.APPROVER_PASSWORD;
  if (!password) throw new Error('APPROVER_PASSWORD is not set');
  return { email: 'tomas@example.com', password };
}

export async function startSession(page: Page, account: typeof employee) {
  await expect(await page.request.post('/api/session', { data: account })).toBeOK();
}

export const test = base.extend<{ expenses: ExpensesPage }>({
  expenses: async ({ page }, use) => {
    await startSession(page, employee);
    await page.goto('/');
    await use(new ExpensesPage(page));
  },
});

export { expect };
