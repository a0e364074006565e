const { API_KEY } = require('../support/constants');

exports.AuthDialog = class AuthDialog {
  constructor(page) {
    this.opener = page.locator('.scheme-container').getByRole('button', { name: 'Authorize' });
    this.dialog = page.locator('.modal-ux');
    this.key = this.dialog.locator('#api_key_value');
    this.apply = this.dialog.getByRole('button', { name: 'Apply credentials' });
    this.done = this.dialog.getByText('Close', { exact: true });
  }

  async authorize(key = API_KEY) {
    await this.opener.click();
    await this.key.fill(key);
    await this.apply.click();
    await this.done.click();
  }
};
