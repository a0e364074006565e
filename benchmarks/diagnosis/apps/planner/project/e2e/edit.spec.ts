import { MESSAGES, TASKS } from './support/constants';
import { expect, test } from './support/fixtures';
import { expectToast } from './support/helpers';

test.describe('edit dialog', () => {
  test('saves a new estimate', async ({ board, page }) => {
    const dialog = await board.edit(TASKS.notes);
    await expect(dialog.field('Estimate')).toHaveValue('90');
    await dialog.field('Estimate').fill('120');
    const patched = page.waitForResponse((r) => r.url().includes('/api/tasks/') && r.request().method() === 'PATCH');
    await dialog.save();
    expect((await patched).status()).toBe(200);
    await expectToast(page, MESSAGES.saved);
    await expect(board.total).toHaveText('9h 15m');
  });

  test('needs a title', async ({ board }) => {
    const dialog = await board.edit(TASKS.roadmap);
    await dialog.field('Title').clear();
    await dialog.save();
    await expect(dialog.root.locator('.field-error')).toHaveText('Title is required');
    await dialog.cancel();
    await expect(dialog.root).toBeHidden();
  });
});
