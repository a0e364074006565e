const { defineConfig } = require('@playwright/test');

const hosts = ['MAP status.beacon.invalid 127.0.0.1:4401', 'MAP stats.tally.invalid ~NOTFOUND'];

module.exports = defineConfig({
  testDir: 'e2e',
  timeout: 30_000,
  expect: { timeout: 2000 },
  workers: 1,
  reporter: [['list'], ['json', { outputFile: 'results.json' }]],
  use: {
    baseURL: process.env.PORTAL_URL || 'http://127.0.0.1:4400',
    actionTimeout: 2500,
    trace: 'retain-on-failure',
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH || undefined,
      args: ['--no-proxy-server', `--host-resolver-rules=${hosts.join(',')}`],
    },
  },
  webServer: [
    { command: 'node e2e/support/partners.js', port: 4401 },
    { command: 'node server/index.js', port: 4400 },
  ],
});
