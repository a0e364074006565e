import { MESSAGES, SEEDED, SEL, TASKS } from './support/constants';
import { expect, test } from './support/fixtures';
import { expectToast, storedTitles } from './support/helpers';

test.describe('board', () => {
  test('lists the tasks of the team', async ({ board }) => {
    await expect(board.titles).toHaveText([
      TASKS.laptops,
      TASKS.cert,
      TASKS.interview,
      TASKS.notes,
      TASKS.roadmap,
      TASKS.backlog,
    ]);
  });

  test('adds a task', async ({ board }) => {
    await board.add('Book team lunch');
    await expect(board.rows).toHaveCount(SEEDED + 1);
    await expect(board.row('Book team lunch').getByTestId('estimate')).toHaveText('30m');
    await expect(board.newTitle).toHaveValue('');
  });

  test('completes a task', async ({ board, page }) => {
    const row = board.row(TASKS.notes);
    await row.getByRole('checkbox').click();
    await expect(row.getByRole('checkbox')).toBeChecked();
    await expect(row).toHaveClass(/is-done/);
    await expect(page.locator(SEL.openCount)).toHaveText('4 tasks left');
  });

  test('deletes a task', async ({ board, page, request }) => {
    await board.remove(TASKS.backlog);
    await expect(board.row(TASKS.backlog)).toBeHidden();
    await expectToast(page, MESSAGES.deleted);
    await expect.poll(() => storedTitles(request)).not.toContain(TASKS.backlog);
  });

  test('duplicates a task', async ({ board, page }) => {
    await board.rows.nth(2).getByText('Duplicate').click();
    await expect(page.getByText('Interview designer (copy)')).toBeVisible();
  });

  test('flags late work', async ({ board, page }) => {
    await expect(board.row(TASKS.interview).locator('.due')).toHaveText('Due today');
    await expect(page.locator('.summary .pill')).toHaveText('1 overdue');
    await expect(board.row(TASKS.cert)).toHaveClass(/is-overdue/);
  });

  test('sums the remaining work', async ({ board }) => {
    await expect(board.total).toHaveText('8h 45m');
  });
});
