const { test, expect } = require('../support/fixtures');
const helpers = require('../support/helpers');
const parcels = require('../data/parcels.json');

test.describe('documents', function () {
  test.beforeEach(async function ({ page }) {
    await page.goto('/account/parcels/' + parcels.moving.reference);
    await page.waitForLoadState('networkidle');
    const survey = page.locator('#survey-close');
    if (await survey.isVisible()) {
      await survey.click();
    }
  });

  test('downloads the label', async function ({ page }) {
    test.slow();
    const label = await helpers.download(page, page.getByRole('link', { name: 'Download label' }));
    expect(label.name).toBe(`label-${parcels.moving.reference}.pdf`);
    expect(label.body.subarray(0, 4).toString()).toBe('%PDF');
    expect(label.body.length).toBeGreaterThan(10000);
  });

  test('opens the receipt in a new window', async function ({ page }) {
    const opened = page.waitForEvent('popup');
    await page.getByRole('button', { name: 'View receipt' }).click();
    const receipt = await opened;
    await expect(receipt).toHaveTitle(/Receipt/);
    await expect(receipt.locator('tfoot td')).toHaveText(['Net £6.00', 'VAT £1.20', 'Total £7.20']);
    await receipt.close();
  });

  test('exports the scans', async function ({ page }) {
    test.skip(!!process.env.E2E_READ_ONLY, 'an export writes to the audit log');
    await page.getByRole('button', { name: 'More' }).click();
    const csv = await helpers.download(page, page.getByRole('menuitem', { name: 'Export scans' }));
    const lines = csv.body.toString().trim().split('\n');
    expect(lines[0]).toBe('time,place,event');
    expect(lines).toHaveLength(parcels.moving.events + 1);
  });
});
