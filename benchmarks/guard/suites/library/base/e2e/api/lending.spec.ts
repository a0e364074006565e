import { expect, test } from '@playwright/test';
import { LOAN_DAYS, MAX_LOANS } from '@support/constants';
import { resetLibrary } from '@support/seed';
import books from '../data/books.json';

test.beforeEach(async ({ request }) => {
  await resetLibrary(request);
});

test('publishes the lending policy', async ({ request }) => {
  const response = await request.get('/api/policy');
  expect(response.status()).toBe(200);
  expect(await response.json()).toEqual({ loanDays: LOAN_DAYS, maxLoans: MAX_LOANS });
});

test('refuses a loan without a session', async ({ request }) => {
  const response = await request.post('/api/loans', { data: { bookId: books.available.id } });
  expect(response.status()).toBe(401);
});

test('an unknown book is not found', async ({ request }) => {
  const response = await request.get('/api/books/9999');
  expect(response.status()).toBe(404);
});

test('estimates the wait for a book that is out', async ({ request }) => {
  const response = await request.get(`/api/books/${books.lentOut.id}/wait`);
  const { days } = await response.json();
  expect(days).toBeGreaterThan(0);
  expect(days).toBeLessThanOrEqual(42);
});
