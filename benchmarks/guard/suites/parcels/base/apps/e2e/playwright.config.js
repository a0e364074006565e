// @ts-check
const { defineConfig, devices } = require('@playwright/test');
const env = require('./support/env');

const signedIn = { storageState: env.AUTH_FILE };

module.exports = defineConfig({
  testDir: './tests',
  testIgnore: ['**/scratch/**'],
  timeout: 45 * 1000,
  expect: {
    timeout: env.EXPECT_MS,
    toMatchAriaSnapshot: { pathTemplate: '{testDir}/aria/{arg}{ext}' },
  },
  forbidOnly: env.CI,
  retries: env.CI ? 1 : 0,
  workers: env.CI ? 2 : undefined,
  reporter: 'list',
  use: {
    baseURL: env.BASE_URL,
    actionTimeout: 10000,
    locale: 'en-GB',
    trace: 'on-first-retry',
  },
  projects: [
    { name: 'setup', testMatch: /.*\.setup\.js/ },
    {
      name: 'chromium',
      use: { ...devices['Desktop Chrome'], ...signedIn },
      dependencies: ['setup'],
    },
    {
      name: 'phone',
      testMatch: /(tracking|rates)\.spec\.js/,
      use: { ...devices['iPhone 13'], ...signedIn },
      dependencies: ['setup'],
    },
  ],
  webServer: {
    command: 'npm run start --prefix ../web',
    url: env.BASE_URL,
    reuseExistingServer: !env.CI,
  },
});
