import { expect, test } from './support/fixtures';

test('API creates and validates tasks', async ({ request }) => {
  const created = await request.post('/api/tasks', { data: { title: 'Call the bank' } });
  expect(created.status()).toBe(201);
  expect(await created.json()).toMatchObject({ title: 'Call the bank', priority: 'normal', done: false });

  const refused = await request.post('/api/tasks', { data: { title: ' ' } });
  expect(refused.status()).toBe(422);
});
