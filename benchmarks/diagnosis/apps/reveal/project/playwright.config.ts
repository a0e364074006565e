import { defineConfig } from '@playwright/test';

const hostRules = process.env.HOST_RULES || 'MAP *.slidepulse.test 127.0.0.1';

export default defineConfig({
  testDir: './tests',
  timeout: 12_000,
  expect: { timeout: 2_000 },
  workers: 1,
  reporter: [['list'], ['json', { outputFile: 'results.json' }]],
  use: {
    baseURL: 'http://127.0.0.1:4370',
    viewport: { width: 1024, height: 640 },
    trace: 'retain-on-failure',
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH || undefined,
      args: [`--host-resolver-rules=${hostRules}`, '--no-proxy-server'],
    },
  },
  webServer: [
    { command: 'node stubs/index.js', url: 'http://127.0.0.1:4372/health', reuseExistingServer: true },
    { command: 'node server/index.js', url: 'http://127.0.0.1:4370/health' },
  ],
});
