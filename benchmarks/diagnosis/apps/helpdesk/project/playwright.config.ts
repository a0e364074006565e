import { defineConfig } from '@playwright/test';

const local = 'http://127.0.0.1:4420';
const hostRules = [process.env.HOST_RULES, 'MAP *.invalid 127.0.0.1:4421'].filter(Boolean).join(',');

export default defineConfig({
  testDir: 'e2e',
  workers: 1,
  timeout: 15_000,
  expect: { timeout: 2000 },
  reporter: [['list'], ['json', { outputFile: 'results.json' }]],
  use: {
    baseURL: process.env.BASE_URL ?? local,
    actionTimeout: 2500,
    navigationTimeout: 4000,
    trace: 'retain-on-failure',
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH || undefined,
      args: ['--no-proxy-server', `--host-resolver-rules=${hostRules}`],
    },
  },
  webServer: [
    { command: 'node stubs/index.js', url: 'http://127.0.0.1:4421/' },
    { command: 'node server/index.js', url: `${local}/healthz`, env: { NODE_ENV: 'test' } },
  ],
});
