import { TEXT } from './support/constants';
import { expect, test } from './support/fixtures';

test('articles can be searched', async ({ page, signedIn }) => {
  await page.goto('/kb');
  await page.getByPlaceholder('Search articles').fill('vpn');
  await page.getByRole('button', { name: 'Search' }).click();
  await expect(page.locator('.articles > li')).toHaveCount(2);
});

test('a search without hits gives advice', async ({ page, signedIn }) => {
  await page.goto('/kb?q=zeppelin');
  await expect(page.getByText(TEXT.noArticles)).toBeVisible();
});

test('readers can vote for an article', async ({ page, signedIn }) => {
  await page.goto('/kb/vpn-setup');
  await page.getByRole('button', { name: 'This helped' }).click();
  await expect(page.getByRole('status')).toContainText('Thanks');
});
