import { expect, test } from './fixtures';

test('adds an expense', async ({ expenses }) => {
  await expenses.startExpense('Noodle Bar', 'Meals', '23.40');
  await expenses.save();
  await expect(expenses.toast).toHaveText('Expense saved');
  await expect(expenses.row('Noodle Bar')).toContainText('€23.40');
});

test('refuses a meal over the limit', async ({ expenses }) => {
  await expenses.startExpense('Le Grand', 'Meals', '70');
  await expenses.save();
  await expect(expenses.dialog.getByRole('alert')).toHaveText('Meals is limited to €60 per claim');
});

test('accepts a night at exactly the limit', async ({ expenses }) => {
  await expenses.startExpense('Park Lodge', 'Lodging', '180');
  await expenses.save();
  await expect(expenses.row('Park Lodge')).toBeVisible();
});

test('converts dollars', async ({ expenses, page }) => {
  await expenses.startExpense('Desk Depot', 'Supplies', '100');
  await page.getByLabel('Currency').selectOption('USD');
  await expect(page.getByTestId('converted')).toHaveText('You get back €91.80');
});

test('saves a claim in pounds', async ({ expenses, page }) => {
  await expenses.startExpense('Thames Link', 'Travel', '50');
  await page.getByLabel('Currency').selectOption('GBP');
  await expenses.save();
  await expect(expenses.row('Thames Link')).toContainText('€61.20');
});

test('cancels without saving', async ({ expenses }) => {
  await expenses.startExpense('Noodle Bar', 'Meals', '12');
  await expenses.dialog.getByRole('button', { name: 'Cancel' }).click();
  await expect(expenses.dialog).toBeHidden();
  await expect(expenses.row('Noodle Bar')).toHaveCount(0);
});
