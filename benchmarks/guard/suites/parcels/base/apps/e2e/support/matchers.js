const { expect: baseExpect } = require('@playwright/test');

exports.expect = baseExpect.extend({
  async toShowPrice(locator, pounds, { tolerance = 0.005 } = {}) {
    await locator.waitFor();
    const text = await locator.innerText();
    const actual = parseFloat(text.replace(/[^\d.]/g, ''));
    const pass = text.startsWith('£') && Math.abs(actual - Number(pounds)) <= tolerance;
    return {
      name: 'toShowPrice',
      pass,
      message: () => `expected £${pounds}, got ${text}`,
    };
  },
});
