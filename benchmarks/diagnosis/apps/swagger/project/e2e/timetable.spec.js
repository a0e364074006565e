const { MESSAGES, OPERATIONS } = require('./support/constants');
const { expect, test } = require('./support/fixtures');

test('lists the ports', async ({ portal }) => {
  const ports = await portal.tryOut(OPERATIONS.ports);
  await ports.send();
  await expect(ports.code).toHaveText('200');
  await expect(ports.body).toContainText('Torrisker');
});

test('finds sailings, earliest first', async ({ portal }) => {
  const sailings = await portal.tryOut(OPERATIONS.sailings);
  await sailings.send({ from: 'ARD' });
  await expect(sailings.requestUrl).toContainText('/api/sailings?from=ARD');
  await expect(sailings.code).toHaveText('200');
  const found = JSON.parse(await sailings.body.innerText());
  expect(found.map((sailing) => sailing.departs)).toEqual(['07:15', '11:30', '16:45']);
});

test('asks for the port of departure', async ({ portal }) => {
  const sailings = await portal.tryOut(OPERATIONS.sailings);
  await sailings.send();
  await expect(sailings.problems).toContainText(MESSAGES.required);
});

test('gives the next high water', async ({ portal }) => {
  const tide = await portal.tryOut(OPERATIONS.tide);
  await tide.send({ code: 'HOL' });
  await expect(tide.body).toContainText('13:52', { timeout: 3000 });
});
