import { expect, test } from '@playwright/test';
import { approver, startSession } from './fixtures';

test.beforeEach(async ({ page }) => {
  await startSession(page, approver());
  await page.goto('/');
  await page.getByRole('link', { name: 'Approvals' }).click();
});

test('approves a claim', async ({ page }) => {
  const queue = page.locator('ul.queue > li');
  await queue.filter({ hasText: 'Skyline Air' }).getByRole('button', { name: 'Approve' }).click();
  await expect(page.getByText('Claim approved')).toBeVisible();
  await expect(queue).toHaveCount(2);
});

test('rejects a claim', async ({ page }) => {
  await page.getByRole('listitem').filter({ hasText: 'Cafe Lumen' }).getByRole('button', { name: 'Reject' }).click();
  await expect(page.getByRole('status')).toHaveText('Claim rejected');
});
