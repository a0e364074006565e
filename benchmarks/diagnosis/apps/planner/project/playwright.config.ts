import { defineConfig } from '@playwright/test';

const baseURL = 'http://127.0.0.1:4330';
const calendarHost = process.env.CALENDAR_HOST ?? '127.0.0.1';

export default defineConfig({
  testDir: './e2e',
  timeout: 10_000,
  expect: { timeout: 2_000 },
  workers: 1,
  reporter: [['list'], ['json', { outputFile: 'results.json' }]],
  use: {
    baseURL,
    viewport: { width: 1100, height: 720 },
    trace: 'retain-on-failure',
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH || undefined,
      args: [`--host-resolver-rules=MAP *.invalid ~NOTFOUND, MAP api.daysoff.test ${calendarHost}`],
    },
  },
  projects: [{ name: 'chromium', use: { browserName: 'chromium' } }],
  webServer: [
    { command: 'node e2e/support/calendar-stub.mjs', url: 'http://127.0.0.1:4331/health' },
    { command: process.env.E2E_DEV ? 'vite' : 'vite build && vite preview', url: baseURL },
  ],
});
