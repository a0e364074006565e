import { defineConfig } from '@playwright/test';

const hosts = process.env.HOST_RULES ?? 'MAP api.fxfeed.invalid 127.0.0.1:4461';

export default defineConfig({
  testDir: 'tests',
  timeout: 15_000,
  workers: 1,
  expect: { timeout: 1500 },
  reporter: [['list'], ['json', { outputFile: 'results.json' }]],
  use: {
    baseURL: process.env.BASE_URL ?? 'http://127.0.0.1:4460',
    actionTimeout: 1500,
    trace: 'retain-on-failure',
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH,
      args: ['--no-proxy-server', `--host-resolver-rules=${hosts}, MAP *.invalid ~NOTFOUND`],
    },
  },
  webServer: process.env.BASE_URL
    ? undefined
    : [
        { command: 'node dev/fx-sandbox.js', port: 4461 },
        { command: 'npm run -s build && node server/main.js', port: 4460 },
      ],
});
