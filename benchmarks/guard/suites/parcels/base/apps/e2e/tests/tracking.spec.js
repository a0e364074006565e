const { test, expect } = require('../support/fixtures');
const { STATUS } = require('../support/constants');
const { moving, delivered, held } = require('../data/parcels.json');

test.describe('tracking', () => {
  test('shows a parcel on its way @smoke', async ({ page, tracking }) => {
    await tracking.lookUp(moving.reference);
    await tracking.expectStatus(STATUS.transit);
    await expect(page.getByTestId('eta')).toHaveText(`Expected ${moving.eta}`);
    await expect(tracking.events).toHaveCount(moving.events);
  });

  test('lists the journey, newest first', async ({ page, tracking, isMobile }) => {
    await tracking.lookUp(moving.reference);
    if (isMobile) {
      await page.getByRole('button', { name: 'Show journey' }).click();
    }
    await expect(tracking.timeline).toMatchAriaSnapshot({ name: 'journey.aria.yml' });
  });

  test('shows proof of delivery with the postcode', async ({ page, tracking }) => {
    await tracking.lookUp(delivered.reference, { postcode: delivered.postcode });
    await tracking.expectStatus(STATUS.delivered);
    await expect(page.getByText('Signed for by ' + delivered.signedBy)).toBeVisible();
  });

  test('hides the signature from strangers', async ({ page, tracking }) => {
    await tracking.lookUp(delivered.reference);
    await tracking.expectStatus(STATUS.delivered);
    await expect(page.getByAltText('Signature')).toBeHidden();
  });

  test('asks for duty on a held parcel @customs', async ({ page, tracking }) => {
    await tracking.lookUp(held.reference);
    await tracking.expectStatus(STATUS.customs);
    await expect(page.getByTestId('duty')).toShowPrice(held.duty);
    await expect(page.getByRole('region', { name: 'Customs' })).toMatchAriaSnapshot(`
      - heading "Duty to pay" [level=2]
      - link "Why am I charged?"
      - button "Pay duty"
    `);
  });

  test('explains a carrier outage', async ({ page, tracking }) => {
    await page.route('**/api/track/*', (route) => route.fulfill({ status: 503, body: '' }));
    await tracking.lookUp(moving.reference);
    await expect(page.getByRole('alert')).toHaveText('Tracking is unavailable. Try again soon.');
  });

  // The map never settles without tiles.
  test.fixme('follows the van on the map', async ({ page, tracking }) => {
    await tracking.lookUp(moving.reference);
    await expect(page.locator('.map .van')).toBeVisible();
  });
});
