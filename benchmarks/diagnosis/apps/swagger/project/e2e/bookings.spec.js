const { MESSAGES, OPERATIONS } = require('./support/constants');
const { expect, test } = require('./support/fixtures');

test('refuses a visitor without a key', async ({ portal }) => {
  const lookUp = await portal.tryOut(OPERATIONS.lookUp);
  await lookUp.send({ reference: 'SK-1001' });
  await expect(lookUp.code).toContainText('401');
});

test.describe('with a key', () => {
  test.beforeEach(async ({ portal }) => {
    await portal.auth.authorize();
  });

  test('makes a booking', async ({ portal }) => {
    const book = await portal.tryOut(OPERATIONS.book);
    await book.sendJson({ sailing: 'S102', passenger: 'Anna Leask', date: '2099-06-01' });
    await expect(book.code).toHaveText('201');
    await expect(book.body).toContainText('Anna Leask');
  });

  test('needs a passenger name', async ({ portal }) => {
    const book = await portal.tryOut(OPERATIONS.book);
    await book.sendJson({ sailing: 'S102', passenger: '' });
    await expect(book.body).toContainText(MESSAGES.noPassenger);
  });

  test('looks up a booking', async ({ portal }) => {
    const lookUp = await portal.tryOut(OPERATIONS.lookUp);
    await lookUp.send({ reference: 'SK-1001' });
    await expect(lookUp.code).toHaveText('200');
    await expect(lookUp.body).toContainText('"state": "confirmed"');
  });

  test('explains an unknown reference', async ({ portal }) => {
    const lookUp = await portal.tryOut(OPERATIONS.lookUp);
    await lookUp.send({ reference: 'SK-0000' });
    await expect(lookUp.body).toContainText(MESSAGES.unknownReference);
  });

  test('cancels a booking', async ({ portal }) => {
    const cancel = await portal.tryOut(OPERATIONS.cancel);
    await cancel.send({ reference: 'SK-1002' });
    await expect(cancel.body).toContainText('"state": "cancelled"');
  });
});
