import { expect, type APIRequestContext } from '@playwright/test';

export async function resetLibrary(request: APIRequestContext) {
  const response = await request.post('/api/dev/reset', { data: { today: '2024-03-01' } });
  await expect(response).toBeOK();
}

export async function seedLoan(request: APIRequestContext, bookId: number, daysLate = 0) {
  const response = await request.post('/api/dev/loans', { data: { bookId, daysLate } });
  expect(response.status()).toBe(201);
}
