const base = require('@playwright/test');
const { PortalPage } = require('../pages/portal-page');

exports.expect = base.expect;
exports.test = base.test.extend({
  portal: async ({ page }, use) => {
    const portal = new PortalPage(page);
    await portal.open();
    await use(portal);
  },
});
