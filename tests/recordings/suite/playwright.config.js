module.exports = {
  testDir: 'e2e',
  timeout: 6000,
  expect: { timeout: 700 },
  workers: 1,
  fullyParallel: true,
  reporter: [
    ['json', { outputFile: 'results.json' }],
    ['junit', { outputFile: 'junit.xml' }],
    ['html', { open: 'never' }],
    ['blob'],
  ],
  use: {
    baseURL: 'http://127.0.0.1:4390',
    viewport: { width: 360, height: 300 },
    trace: { mode: 'retain-on-failure', screenshots: false },
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: process.env.CHROMIUM_PATH },
  },
  projects: [{ name: 'chromium' }],
  webServer: { command: 'node server.mjs', port: 4390, env: { API_KEY: 'env-5f4e3d2c1b' } },
};
