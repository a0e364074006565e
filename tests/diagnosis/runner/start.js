// Starts the server and one browser. Playwright would launch a new browser after every failure.
const { chromium } = require('@playwright/test');
const { serve } = require('./serve.js');

module.exports = async () => {
  const server = await serve(process.env.SCENARIO_ROOT);
  const address = `127.0.0.1:${server.address().port}`;
  const browser = await chromium.launchServer({
    host: '127.0.0.1',
    executablePath: process.env.CHROMIUM_PATH || undefined,
    args: [
      '--no-proxy-server',
      `--host-resolver-rules=MAP nowhere.invalid ~NOTFOUND, MAP *.invalid ${address}, ` +
        'MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
  process.env.SCENARIO_URL = `http://${address}`;
  process.env.PW_TEST_CONNECT_WS_ENDPOINT = browser.wsEndpoint();
  return async () => {
    await browser.close();
    server.closeAllConnections();
    server.close();
  };
};
