import { expect, test } from '@support/fixtures';
import { seedLoan } from '@support/seed';
import books from './data/books.json';

const FINES = [
  { daysLate: 0, owed: '$0.00' },
  { daysLate: 1, owed: '$0.25' },
  { daysLate: 14, owed: '$3.50' },
  { daysLate: 45, owed: '$5.00' },
];

for (const { daysLate, owed } of FINES) {
  test(`the fine after ${daysLate} days`, async ({ request, loans }) => {
    await seedLoan(request, books.available.id, daysLate);
    await loans.open();
    await expect(loans.balance).toHaveText(owed);
  });
}

test('paying a fine gives a receipt', async ({ page, request, loans }) => {
  await seedLoan(request, books.available.id, 8);
  await loans.open();
  await page.getByRole('button', { name: 'Pay now' }).click();
  await page.getByLabel('Use my library credit').check();
  await page.getByRole('button', { name: 'Confirm payment' }).click();
  await expect(loans.balance).toHaveText('$0.00', { timeout: 10_000 });
  const receipt = await page.getByTestId('receipt').innerText();
  expect(receipt).toMatchSnapshot('receipt.txt');
});
