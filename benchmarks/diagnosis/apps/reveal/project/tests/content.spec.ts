import { COPY, SEL } from './support/constants';
import { expect, requireEnv, test } from './support/fixtures';

test.describe('quarterly review', () => {
  test('headline figures', async ({ deck, page }) => {
    await deck.open('numbers');
    await expect(page.getByTestId('kpi-revenue')).toHaveText(COPY.revenue);
    await expect(page.getByTestId('kpi-customers')).toContainText('2,914');
  });

  test('says so when there are no numbers', async ({ deck, page }) => {
    await page.route('**/api/kpis', (route) => route.fulfill({ status: 503, json: {} }));
    await deck.open('numbers');
    await expect(page.getByRole('alert')).toContainText('unavailable');
  });

  test('changelog opens in a preview', async ({ deck, page }) => {
    await deck.open('roadmap');
    await page.getByRole('link', { name: 'changelog' }).click();
    const preview = page.frameLocator('.r-overlay-preview iframe');
    await expect(preview.getByRole('listitem').first()).toContainText('shared workspaces');
  });

  test('audience vote', async ({ deck, page }) => {
    await deck.open('vote');
    await page.getByRole('button', { name: 'Dark theme' }).click();
    await expect(page.locator('.poll-result')).toHaveText('42% agree with you');
  });

  test('leave feedback', async ({ deck, page }) => {
    await deck.open('thanks');
    await page.getByLabel('Your feedback').fill('More demos please');
    await page.getByRole('button', { name: 'Send' }).click();
    await expect(page.locator('#feedback output')).toHaveText('Thanks! Responses so far: 1');
  });
});

test.describe('onboarding', () => {
  test('markdown is split into slides', async ({ deck, page }) => {
    await deck.open('', 'onboarding');
    const titles = await page.$$eval('.slides section:not(.stack) > :first-child', (all) => all.map((el) => el.textContent));
    expect(titles).toEqual(['Welcome aboard', 'Your first week', 'Your first month', 'Where to ask']);
  });

  test('notes follow the slide', async ({ deck, page }) => {
    await deck.open('', 'onboarding');
    await expect(page.locator(SEL.notes)).toContainText('introduce themselves');
    await deck.press('n');
    await expect(page.locator(SEL.notes)).toHaveText('No notes on this slide.');
  });
});

test('board deck opens with the passcode', async ({ page }) => {
  await page.goto('/board.html');
  await page.getByLabel('Passcode').fill(requireEnv('BOARD_PASSCODE'));
  await page.getByRole('button', { name: 'Open deck' }).click();
  await expect(page.getByRole('heading', { name: 'Board update' })).toBeVisible();
});
