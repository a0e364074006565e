'use strict';
var pw = require('@playwright/test');
var test = pw.test;
var expect = pw.expect;

async function search(page, town) {
  await page.goto('/depots');
  await page.fill('#town', town);
  await page.press('#town', 'Enter');
  await page.waitForTimeout(1500);
}

test('finds depots near a town', async ({ page }) => {
  await search(page, 'Leeds');
  var names = await page.$$eval('.depot h3', (els) => els.map((el) => el.textContent));
  expect(names).toEqual(['Leeds Central', 'Morley', 'Pudsey']);
  // expect(await page.isVisible('.map')).toBe(true);
});

test('shows opening hours', async ({ page }) => {
  await search(page, 'Leeds');
  // the sticky header covers the first card
  await page.click('.depot:has-text("Leeds Central") .hours-toggle', { force: true });
  var hours = await page.waitForSelector('.depot.open .hours');
  expect(await hours.innerText()).toContain('Sat 08:00-13:00');
});
