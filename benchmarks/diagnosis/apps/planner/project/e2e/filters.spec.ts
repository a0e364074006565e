import { MESSAGES, SEL, TASKS } from './support/constants';
import { expect, test } from './support/fixtures';

test('status tabs narrow the list', async ({ board, page }) => {
  await board.tab('Done').click();
  await expect(page).toHaveURL(/status=done/);
  await expect(board.tab('Done')).toHaveClass('tab active');
  await expect(board.rows).toHaveCount(1);
});

test('search finds tasks by title', async ({ board, page }) => {
  await board.search('tls');
  await expect(board.titles).toHaveText([TASKS.cert]);
  await board.search('zebra');
  await expect(page.getByText(MESSAGES.empty)).toBeVisible();
});

test('person filter survives a reload', async ({ board, page }) => {
  await page.selectOption(SEL.assigneeFilter, 'ana');
  await expect(board.rows).toHaveCount(2);
  await page.reload();
  await expect(page.locator(SEL.assigneeFilter)).toHaveValue('ana');
});

test('sorts by size', async ({ board, page }) => {
  await page.getByLabel('Sort by').selectOption('estimate');
  await expect(page.locator('main > ul > li').first()).toContainText(TASKS.roadmap);
  await expect(board.titles.last()).toHaveText(TASKS.cert);
});
