import { PAGE_SIZE, SEEDED } from './support/constants';
import { expect, test } from './support/fixtures';

test.describe('queue', () => {
  test.beforeEach(async ({ queue }) => {
    await queue.open();
  });

  test('puts the most urgent ticket first', async ({ queue }) => {
    const subject = await queue.rows.first().getByRole('link').innerText();
    expect(subject).toBe('Mail server is down');
  });

  test('pages through the tickets', async ({ page, queue }) => {
    await expect(queue.rows).toHaveCount(PAGE_SIZE);
    await page.getByRole('button', { name: 'Next' }).click();
    await expect(queue.range).toHaveText(`6-10 of ${SEEDED}`);
  });

  test('filters by status', async ({ queue }) => {
    await queue.filter('resolved');
    await expect(queue.rows.locator('.badge')).toHaveText(['Resolved', 'Resolved']);
  });

  test('finds tickets by subject', async ({ queue }) => {
    await queue.search('vpn');
    await expect.poll(() => queue.rows.count()).toBe(2);
  });

  test('says when nothing matches', async ({ page, queue }) => {
    await queue.search('zeppelin');
    await expect(page.getByText('No tickets match your filters.')).toBeVisible();
  });
});
