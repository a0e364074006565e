import { COPY, SEL } from './support/constants';
import { expect, test } from './support/fixtures';

test.beforeEach(async ({ deck }) => {
  await deck.open();
});

test('pick a slide from the overview', async ({ deck, page }) => {
  await deck.press('Escape');
  await expect(deck.root).toHaveClass(/\boverview\b/);
  await page.locator('section#highlights').click();
  await expect.poll(() => page.evaluate('Reveal.isOverview()')).toBe(false);
  expect((await deck.indices()).h).toBe(2);
});

test('help lists the shortcuts', async ({ deck, page }) => {
  const help = page.locator(SEL.help);
  await deck.press('F1');
  await expect(help.locator('.title')).toHaveText(COPY.helpTitle);
  await expect(help.getByRole('row', { name: /Slide overview/ })).toBeVisible();
  await help.locator(SEL.closeOverlay).click({ timeout: 3000 });
  await expect(help).not.toBeAttached();
});

test('black out and come back', async ({ deck, page }) => {
  await deck.press('b');
  await expect(page.locator('.pause-overlay')).toHaveCSS('visibility', 'visible');
  await page.getByRole('button', { name: COPY.resume }).click();
  expect(await page.evaluate('Reveal.isPaused()')).toBeFalsy();
});

test('jump by number', async ({ deck }) => {
  await deck.jumpTo('7');
  await expect(deck.heading).toHaveText('Roadmap');
  await expect(deck.jumpBox).toHaveCount(0);
});

test('search finds a word', async ({ deck, page }) => {
  await deck.search('churn');
  await expect(deck.heading).toHaveText('Retention');
  await expect(page.locator('#retention em')).toHaveText(/churn/i);
});
