const { FARES, OPERATIONS } = require('./support/constants');
const { expect, test } = require('./support/fixtures');

test('quotes a family', async ({ portal }) => {
  const quote = await portal.tryOut(OPERATIONS.quote);
  await quote.send({ adults: 2, children: 2 });
  await expect(quote.body).toContainText(`"total": "${FARES.family}"`);
});

test('quotes a cyclist', async ({ portal }) => {
  const quote = await portal.tryOut(OPERATIONS.quote);
  await quote.send({ adults: 1, bicycles: 1 });
  await expect(quote.body).toContainText(`"total": "${FARES.cyclist}"`);
});
