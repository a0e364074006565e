import { expect, test } from './support/fixtures';
import { workloadCell } from './support/helpers';

test('shows the workload per person', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('link', { name: 'Team' }).click();
  await expect(page).toHaveURL('/team');
  await expect(workloadCell(page, 'Ana Ribeiro', 2)).toHaveText('5h 30m');
  await expect(workloadCell(page, 'Ana Ribeiro', 3)).toHaveText('55%');
});

test('lists public holidays', async ({ page }) => {
  await page.goto('/team');
  await expect(page.locator('.holidays li')).toHaveText(['Freedom Day', 'Labour Day', 'Portugal Day']);
});
