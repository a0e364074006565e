import { SEEDED } from './support/constants';
import { expect, signInByApi, test } from './support/fixtures';

test.beforeEach(({ request }) => signInByApi(request));

test('technicians cannot export', async ({ request }) => {
  const response = await request.get('/api/export');
  expect(response.status()).toBe(403);
});

test('the list counts every ticket', async ({ request }) => {
  const response = await request.get('/api/tickets');
  await expect(response).toBeOK();
  expect(await response.json()).toMatchObject({ total: SEEDED, from: 1 });
});
