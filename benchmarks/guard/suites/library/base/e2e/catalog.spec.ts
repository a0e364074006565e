import { expect, test } from '@support/fixtures';
import books from './data/books.json';

test.beforeEach(async ({ catalog }) => {
  await catalog.open();
});

test('finds a book by title', { tag: '@smoke' }, async ({ catalog }) => {
  await catalog.search('salt orchard');
  await catalog.expectTitles([books.available.title]);
});

test('finds a book by author', async ({ catalog }) => {
  await catalog.search('hallam');
  await catalog.expectTitles([books.lentOut.title]);
});

test('says when nothing matches', async ({ page, catalog }) => {
  await catalog.search('zzyzx');
  await expect(catalog.results).toHaveCount(0);
  await expect(page.getByTestId('empty')).toContainText('No books match');
});

test('filters to books on the shelf', async ({ page, catalog }) => {
  await page.getByLabel('On the shelf now').check();
  await page.waitForTimeout(500);
  await catalog.expectTitles([books.reference.title, books.available.title]);
});

test('a result leads to its details', async ({ page }) => {
  await page.getByRole('link', { name: books.available.title }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(books.available.title);
  await expect(page.getByTestId('shelf')).toHaveText(books.available.shelf);
  await expect(page.getByTestId('author')).toBeVisible();
});
