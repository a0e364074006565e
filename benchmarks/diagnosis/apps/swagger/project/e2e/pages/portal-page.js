const { LABELS } = require('../support/constants');
const { AuthDialog } = require('./auth-dialog');
const { OperationPanel } = require('./operation-panel');

exports.PortalPage = class PortalPage {
  constructor(page) {
    this.page = page;
    this.title = page.locator('.info .title');
    this.quota = page.locator('p.quota-note');
    this.status = page.getByRole('status');
    this.tags = page.locator('h3.opblock-tag > a');
    this.filter = page.getByPlaceholder(LABELS.filter);
    this.schemas = page.locator('section.models');
    this.specLink = page.locator('xpath=//header/nav/a[1]');
    this.auth = new AuthDialog(page);
  }

  async open() {
    await this.page.goto('/');
    await this.title.waitFor({ timeout: 6000 });
  }

  async expand(id) {
    const panel = new OperationPanel(this.page.locator(`#operations-${id}`));
    await panel.toggle.click();
    return panel;
  }

  async tryOut(id) {
    const panel = await this.expand(id);
    await panel.tryOutButton.click();
    return panel;
  }
};
