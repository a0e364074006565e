// One project for each recording that projects.json lists. The server tells them apart by user agent.
const path = require('node:path');

const root = process.env.SCENARIO_ROOT;

module.exports = {
  testDir: root,
  globalSetup: require.resolve('./start.js'),
  captureGitInfo: { commit: false, diff: false },
  // Most of a failing test's time is spent waiting.
  workers: 3,
  // Only what is meant to fail has a short timeout, so that a busy machine changes nothing.
  timeout: 60_000,
  expect: { timeout: 1_500 },
  use: {
    baseURL: process.env.SCENARIO_URL,
    viewport: { width: 480, height: 480 },
    trace: { mode: 'retain-on-failure', screenshots: false },
    screenshot: 'only-on-failure',
  },
  projects: require(path.join(root, 'projects.json')).map((name) => ({
    name,
    testDir: path.join(root, name, 'e2e'),
    outputDir: path.join(root, name, 'test-results'),
    use: { userAgent: name },
  })),
};
