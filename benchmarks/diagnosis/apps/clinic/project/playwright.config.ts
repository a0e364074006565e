import { defineConfig } from '@playwright/test';

const local = 'http://127.0.0.1:4440';
const hostRules = process.env.HOST_RULES ?? 'MAP *.invalid 127.0.0.1:4441';

const site = { command: 'sh scripts/serve.sh', url: `${local}/health/`, timeout: 40_000 };
const partners = { command: 'node e2e/support/partners.mjs', port: 4441 };

export default defineConfig({
  testDir: 'e2e',
  timeout: 8_000,
  expect: { timeout: 2_000 },
  workers: 1,
  reporter: [['list'], ['json', { outputFile: 'results.json' }]],
  use: {
    baseURL: process.env.BASE_URL ?? local,
    trace: 'retain-on-failure',
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH,
      args: ['--no-proxy-server', `--host-resolver-rules=${hostRules}`],
    },
  },
  webServer: process.env.BASE_URL ? [partners] : [site, partners],
});
