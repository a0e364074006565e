const { test, expect } = require('../support/fixtures');
const { readCsv } = require('../support/csv');

test.beforeEach(async ({ page }) => {
  await page.goto('/prices');
});

readCsv('rates.csv').forEach(({ zone, kg, service, price }) => {
  test(`quotes ${kg} kg ${service} to ${zone}`, async ({ page }) => {
    await page.getByLabel('Destination').selectOption(zone);
    await page.getByLabel('Weight').fill(kg);
    await page.getByRole('radio', { name: service }).check();
    await page.getByRole('button', { name: 'Get a price' }).click();
    await expect(page.getByTestId('quote')).toShowPrice(price);
  });
});

test('refuses a parcel that is too heavy', async ({ page }) => {
  await page.getByLabel('Weight').fill('30.1');
  await page.getByRole('button', { name: 'Get a price' }).click();
  await expect(page.locator('#weight-error')).toHaveText('The most we carry is 30 kg');
});

test('refuses a parcel that weighs nothing', async ({ page }) => {
  await page.getByLabel('Weight').fill('0');
  await page.getByRole('button', { name: 'Get a price' }).click();
  await expect(page.locator('#weight-error')).toHaveText('Enter a weight above 0 kg');
});
