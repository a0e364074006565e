const { LABELS } = require('../support/constants');

exports.OperationPanel = class OperationPanel {
  constructor(root) {
    this.root = root;
    this.toggle = root.locator('.opblock-summary-control');
    this.tryOutButton = root.getByRole('button', { name: LABELS.tryOut });
    this.executeButton = root.getByRole('button', { name: LABELS.execute });
    this.example = root.locator('.opblock-section-request-body .body-param__example');
    this.editor = root.locator('textarea.body-param__text');
    this.problems = root.locator('.validation-errors');
    this.requestUrl = root.locator('xpath=.//h4[text()="Request URL"]/following-sibling::pre');
    this.code = root.locator('.live-responses-table tbody .response-col_status');
    this.body = root.locator('.live-responses-table .highlight-code pre');
  }

  async send(parameters = {}) {
    for (const [name, value] of Object.entries(parameters)) {
      await this.root.locator(`tr[data-param-name="${name}"] input`).fill(String(value));
    }
    await this.commitAndExecute();
  }

  async sendJson(body) {
    await this.editor.fill(JSON.stringify(body));
    await this.commitAndExecute();
  }

  async commitAndExecute() {
    // Swagger UI debounces its inputs, and takes a value at once on blur.
    await this.toggle.focus();
    await this.executeButton.click();
  }
};
