const { test, expect } = require('../support/fixtures');
const BookingWizard = require('../pages/BookingWizard');
const { AUTH_FILE } = require('../support/env');
const { STATUS, REFERENCE } = require('../support/constants');
const { makeRecipient } = require('../support/factories');
const { answerDialog, expectToast } = require('../support/helpers');

test.describe.serial('life of a booking', () => {
  const recipient = makeRecipient();
  let page;
  let reference;

  test.beforeAll(async ({ browser }) => {
    page = await browser.newPage({ storageState: AUTH_FILE });
  });

  test.afterAll(async () => {
    await page.close();
  });

  test('books an insured parcel', async () => {
    test.setTimeout(90000);
    const wizard = new BookingWizard(page);
    await wizard.start();
    await wizard.describeParcel({ kg: 5, insured: true });
    await wizard.address(recipient);
    await expect(wizard.total).toShowPrice(9.7);
    await wizard.pay();
    reference = await page.textContent('[data-qa=reference]');
    expect(reference).toMatch(REFERENCE);
  });

  test('lists it under my parcels', async () => {
    await page.getByRole('link', { name: 'My parcels' }).click();
    const row = page.getByRole('row').filter({ hasText: reference });
    await expect(row).toContainText(recipient.name);
    await expect(row.locator('.badge')).toHaveText(STATUS.booked);
    await row.getByRole('link', { name: 'Manage' }).click();
    await expect(page).toHaveURL(`/account/parcels/${reference}`);
  });

  test('takes a safe place', async () => {
    await answerDialog(page, page.getByRole('button', { name: 'Add safe place' }), { text: 'Blue shed' });
    await expectToast(page, 'Delivery note saved');
    await page.reload();
    await expect(page.getByTestId('safe-place')).toHaveText('Blue shed');
  });

  test('cancels and refunds', async () => {
    const question = await answerDialog(page, page.getByRole('button', { name: 'Cancel booking' }));
    expect(question).toBe(`Cancel ${reference}? You will get £9.70 back.`);
    await expectToast(page, 'Booking cancelled', { close: false });
    await expect(page.locator('.parcel-summary .badge')).toHaveText(STATUS.cancelled);
  });
});
