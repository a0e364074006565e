const fs = require('fs');
const { expect } = require('@playwright/test');
const { WAIT } = require('./constants');

async function dismissCookies(page) {
  try {
    await page.click('#cookie-bar >> text=Accept', { timeout: WAIT.short });
  } catch (e) {
    // already accepted
  }
}

async function expectToast(page, text, { timeout = WAIT.toast, close = true } = {}) {
  const toast = page.getByRole('status');
  await expect(toast).toHaveText(text, { timeout });
  if (close) {
    await page.getByRole('button', { name: 'Dismiss', exact: true }).click();
  }
}

// Clicks something that opens a native dialog, answers it and returns what it said.
async function answerDialog(page, trigger, opts = {}) {
  let message;
  page.once('dialog', async (dialog) => {
    message = dialog.message();
    if (opts.accept === false) await dialog.dismiss();
    else await dialog.accept(opts.text);
  });
  await trigger.click();
  return message;
}

async function download(page, trigger) {
  const [file] = await Promise.all([page.waitForEvent('download', { timeout: WAIT.pdf }), trigger.click()]);
  return { name: file.suggestedFilename(), body: fs.readFileSync(await file.path()) };
}

module.exports = { dismissCookies, expectToast, answerDialog, download };
