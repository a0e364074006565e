import { defineConfig, devices } from '@playwright/test';

const baseURL = 'http://localhost:4310';

export default defineConfig({
  testDir: './e2e',
  snapshotPathTemplate: '{testDir}/baselines/{arg}{ext}',
  timeout: 30_000,
  retries: process.env.CI ? 1 : 0,
  forbidOnly: !!process.env.CI,
  workers: 1,
  reporter: 'list',
  expect: {
    timeout: 5_000,
    toHaveScreenshot: { maxDiffPixels: 2 },
  },
  use: {
    baseURL,
    actionTimeout: 8_000,
    trace: 'retain-on-failure',
  },
  projects: [
    { name: 'api', testMatch: '**/api/*.spec.ts' },
    { name: 'chromium', testIgnore: '**/api/**', use: { ...devices['Desktop Chrome'] } },
    { name: 'firefox', testIgnore: '**/api/**', use: { ...devices['Desktop Firefox'] } },
    { name: 'phone', grep: /@smoke/, use: { ...devices['Pixel 7'] } },
  ],
  webServer: { command: 'npm start', url: baseURL },
});
