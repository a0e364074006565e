import { MESSAGES } from '@support/constants';
import { expect, test } from '@support/fixtures';
import { seedLoan } from '@support/seed';
import books from './data/books.json';

const { available, lentOut, reference } = books;

test.describe('borrowing', () => {
  test('borrows a book', { tag: '@smoke' }, async ({ page, book, loans }) => {
    await book.show(available.id);
    await book.borrow();
    await book.expectNotice(MESSAGES.borrowed);
    await page.getByRole('link', { name: 'See my loans' }).click();
    await loans.expectDue(available.title, '22 March 2024');
  });

  test('reference books stay in the building', async ({ book }) => {
    await book.show(reference.id);
    await expect(book.availability).toHaveText('Reading room only');
    await expect(book.borrowButton).toBeDisabled();
  });

  test('stops at the loan limit', async ({ request, book }) => {
    for (const id of [21, 22, 23, 24, 25]) await seedLoan(request, id);
    await book.show(available.id);
    await book.borrow();
    await book.expectNotice(MESSAGES.limitReached);
  });

  test('places a hold on a book that is out', async ({ page, book }) => {
    await book.show(lentOut.id);
    await book.placeHold('Harbour Street');
    await expect(page.getByTestId('queue')).toHaveText(/^You are number 2 in line$/);
  });
});

test.describe('a current loan', () => {
  test.beforeEach(async ({ request, loans }) => {
    await seedLoan(request, available.id);
    await loans.open();
  });

  test('is renewed', async ({ loans }) => {
    await loans.renew(available.title);
    await loans.expectDue(available.title, '12 April 2024');
  });

  test('is returned', async ({ loans }) => {
    await loans.giveBack(available.title);
    await loans.expectNotice(MESSAGES.returned);
    await expect(loans.rows).toHaveCount(0);
  });
});
