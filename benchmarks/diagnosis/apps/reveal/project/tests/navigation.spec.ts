import { SEL, TOTAL_SLIDES } from './support/constants';
import { expect, test } from './support/fixtures';

test.describe('navigation', () => {
  test('arrow keys move between slides', async ({ deck, page }) => {
    await deck.open();
    await expect(page).toHaveTitle('Q3 Product Review');
    await deck.press('ArrowRight');
    await expect(deck.heading).toHaveText('Agenda');
    await expect(page).toHaveURL(/#\/agenda$/);
    await deck.press('ArrowLeft');
    await expect(deck.heading).toHaveText('Q3 Product Review');
  });

  test('on-screen arrows', async ({ deck, page }) => {
    await deck.open();
    await expect(page.locator('.controls .navigate-left')).toBeDisabled();
    await deck.arrow('right').click();
    await expect(deck.heading).toHaveText('Agenda');
    await expect(deck.arrow('left')).toBeEnabled();
  });

  test('walks down a vertical stack', async ({ deck }) => {
    await deck.open('numbers');
    await deck.arrow('down').click({ timeout: 3000 });
    await deck.press('ArrowDown');
    await expect(deck.heading).toHaveText('Retention');
    expect(await deck.indices()).toMatchObject({ h: 3, v: 2 });
  });

  test('counter shows the position', async ({ deck }) => {
    await deck.open('agenda');
    await expect(deck.counter).toBeVisible();
    await expect(deck.counter).toHaveText(`2 / ${TOTAL_SLIDES}`);
  });

  test('a shared link opens its slide', async ({ page }) => {
    await page.goto('/review.html#/by-region');
    await expect(page.getByRole('heading', { name: 'Revenue by region' })).toBeVisible();
    await expect(page.locator('#regions tbody tr')).toHaveCount(3);
  });

  test('bullets appear one at a time', async ({ deck }) => {
    await deck.open('highlights');
    const shown = deck.slide.locator('.fragment.visible');
    await expect(shown).toHaveCount(0);
    await deck.press('Space', 'Space');
    await expect(shown).toHaveText(['Shared workspaces shipped', 'Sync is twice as fast']);
    await expect(deck.slide.getByText('Support backlog cleared')).toBeHidden();
  });

  test('progress fills up', async ({ deck, page }) => {
    await deck.open('thanks');
    await expect(page.locator(SEL.progressFill)).toHaveAttribute('style', /scaleX\(1\)/);
    expect(await page.evaluate('Reveal.getProgress()')).toBeCloseTo(1);
  });
});
