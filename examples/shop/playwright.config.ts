import { defineConfig } from '@playwright/test';

const localURL = `http://127.0.0.1:${process.env.PORT || 4310}`;

export default defineConfig({
  testDir: './e2e',
  timeout: 15_000,
  expect: { timeout: 2_000 },
  workers: 1,
  reporter: [['list'], ['json', { outputFile: 'results.json' }], ['html', { open: 'never' }]],
  use: {
    baseURL: process.env.BASE_URL || localURL,
    trace: 'retain-on-failure',
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH || undefined,
    },
  },
  projects: [{ name: 'chromium', use: { browserName: 'chromium' } }],
  webServer: process.env.BASE_URL
    ? undefined
    : { command: 'node server/index.js', url: `${localURL}/api/health`, timeout: 20_000 },
});
