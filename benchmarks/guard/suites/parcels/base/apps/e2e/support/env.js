const path = require('path');

module.exports = {
  CI: !!process.env.CI,
  BASE_URL: process.env.BASE_URL || 'http://localhost:4300',
  EXPECT_MS: Number(process.env.E2E_EXPECT_MS || 6000),
  AUTH_FILE: path.join(__dirname, '..', '.auth', 'customer.json'),
  customer: {
    email: process.env.E2E_USER || 'marta@example.test',
    password: process.env.E2E_PASSWORD || 'local-only',
  },
};
