import { test as base } from '@playwright/test';
import { BoardPage } from '../pages/BoardPage';

export const test = base.extend<{ board: BoardPage; freshData: void }>({
  freshData: [
    async ({ request }, use) => {
      await request.post('/api/reset');
      await use();
    },
    { auto: true },
  ],
  board: async ({ page }, use) => {
    const board = new BoardPage(page);
    await board.goto();
    await use(board);
  },
});

export { expect } from '@playwright/test';
