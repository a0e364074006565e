import { expect, test } from './support/fixtures';

test('workload table looks right', async ({ page }) => {
  await page.goto('/team');
  await expect(page.getByRole('table')).toHaveScreenshot('workload.png', { timeout: 5_000 });
});
