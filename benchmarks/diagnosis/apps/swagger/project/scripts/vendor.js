// Copies Swagger UI into public/vendor, where we keep it under version control and patch it.
const fs = require('node:fs');
const path = require('node:path');

const from = path.dirname(require.resolve('swagger-ui-dist/package.json'));
const to = path.join(__dirname, '../public/vendor');

fs.mkdirSync(to, { recursive: true });
for (const name of ['swagger-ui-bundle.js', 'swagger-ui.css', 'LICENSE', 'NOTICE']) {
  fs.copyFileSync(path.join(from, name), path.join(to, name));
}
