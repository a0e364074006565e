import { expect, type Locator, type Page } from '@playwright/test';
import { SEL } from '../support/constants';

const ARROWS = { right: 'next slide', left: 'previous slide', up: 'above slide', down: 'below slide' };

export class DeckPage {
  readonly root: Locator;
  readonly slide: Locator;
  readonly heading: Locator;
  readonly counter: Locator;
  readonly jumpBox: Locator;

  constructor(readonly page: Page) {
    this.root = page.locator(SEL.root);
    this.slide = page.locator(SEL.current);
    this.heading = this.slide.locator('h1, h2').first();
    this.counter = page.locator(SEL.counter);
    this.jumpBox = page.getByPlaceholder('Jump to slide');
  }

  async open(slideId = '', deck = 'review') {
    await this.page.goto(`/${deck}.html${slideId ? '#/' + slideId : ''}`);
    await expect(this.root).toHaveClass(/\bready\b/);
  }

  arrow(direction: keyof typeof ARROWS) {
    return this.page.getByRole('button', { name: ARROWS[direction] });
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async jumpTo(query: string) {
    await this.press('g');
    await this.jumpBox.fill(query);
    await this.jumpBox.press('Enter');
  }

  async search(term: string) {
    await this.press('Control+Shift+F');
    const box = this.page.locator('input.searchinput');
    await box.pressSequentially(term, { timeout: 3000 });
    await box.press('Enter');
  }

  indices() {
    return this.page.evaluate(() => (window as any).Reveal.getIndices());
  }
}
