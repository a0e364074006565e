import { test as base } from '@playwright/test';
import { DeckPage } from '../pages/deck-page';

export const test = base.extend<{ deck: DeckPage }>({
  deck: async ({ page }, use) => {
    await use(new DeckPage(page));
  },
});

export { expect } from '@playwright/test';

export function requireEnv(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`Expected ${name} to be defined`);
  return value;
}
