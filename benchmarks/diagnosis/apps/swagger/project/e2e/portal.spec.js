const { OPERATIONS } = require('./support/constants');
const { expect, test } = require('./support/fixtures');

test('introduces the API', async ({ portal }) => {
  await expect(portal.title).toContainText('Skerry Ferries API');
  await expect(portal.tags).toHaveText(['Timetable', 'Fares', 'Bookings']);
});

test('states the sandbox quota', async ({ portal }) => {
  await expect(portal.quota).toHaveText('Sandbox quota: 600 requests per hour');
});

test('reports the service status', async ({ portal }) => {
  await expect(portal.status).toHaveText('All systems operational');
});

test('links to the spec', async ({ portal }) => {
  await expect(portal.specLink).toHaveAttribute('href', 'openapi.yaml');
});

test('filters by tag in any case', async ({ portal }) => {
  await portal.filter.fill('fares');
  await expect(portal.tags).toHaveText(['Fares']);
});

test('lists the schemas', async ({ portal }) => {
  await expect(portal.schemas).toBeVisible();
  await expect(portal.schemas.getByText('Quote', { exact: true })).toBeVisible();
});

test('puts the open operation in the address', async ({ portal, page }) => {
  await page.getByText('Quote a fare').click();
  await expect(page).toHaveURL(/#\/Fares\/quoteFare$/);
});

test('shows an example booking', async ({ portal }) => {
  const book = await portal.expand(OPERATIONS.book);
  await expect(book.example).toContainText('Morag Sinclair');
});
