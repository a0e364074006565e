import { expect, test } from './fixtures';

test('shows the first page and the total', async ({ expenses }) => {
  await expect(expenses.rows).toHaveCount(6);
  await expect(expenses.total).toHaveText('€1,415.04');
});

test('shows amount and state of a claim', async ({ expenses }) => {
  await expect(expenses.row('Cafe Lumen').locator('td.amount')).toHaveText('€18.75');
  await expect(expenses.row('Cafe Lumen').locator('.badge')).toHaveText('Submitted');
});

test('shows the day of purchase', async ({ expenses }) => {
  await expect(expenses.row('Nordic Rail').locator('.date')).toHaveText('2025-03-03');
});

test('turns to the next page', async ({ expenses, page }) => {
  await page.locator('button.next-page').click();
  await expect(expenses.rows.locator('.merchant')).toHaveText(['City Cabs', 'Harbour Inn']);
});

test('searches by merchant', async ({ expenses }) => {
  await expenses.search.fill('hotel');
  await expect(expenses.rows).toHaveCount(1);
});

test('says when nothing matches', async ({ expenses, page }) => {
  await expenses.search.fill('zeppelin');
  await expect(page.getByText('No expenses match these filters')).toBeVisible();
});

test('filters by status', async ({ expenses, page }) => {
  await page.getByLabel('Status').selectOption({ label: 'Approved' });
  await expect(expenses.rows).toHaveCount(2);
});

test('filters by type', async ({ expenses, page }) => {
  await page.getByTestId('category-filter').selectOption('Meals');
  await expect(expenses.total).toHaveText('€72.95');
});

test('exports the list', async ({ expenses, page }) => {
  await expect(expenses.rows.first()).toBeVisible();
  await expect(page.getByRole('link', { name: 'Export CSV' })).toHaveAttribute('href', /Nordic%20Rail/);
});

test('submits a draft', async ({ expenses }) => {
  await expenses.row('Paper & Co').getByRole('button', { name: 'Submit' }).click();
  await expect(expenses.toast).toHaveText('Sent for approval');
  await expect(expenses.row('Paper & Co')).toContainText('Submitted');
});

test('deletes a draft', async ({ expenses }) => {
  await expenses.row('Paper & Co').getByRole('button', { name: 'Delete' }).click();
  await expect(expenses.toast).toHaveText('Draft deleted');
  await expect(expenses.row('Paper & Co')).toHaveCount(0);
});
