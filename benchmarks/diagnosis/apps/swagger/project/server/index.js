const fs = require('node:fs/promises');
const http = require('node:http');
const path = require('node:path');
const { route } = require('./api');
const { ApiError, sendJson } = require('./http');

const PUBLIC = path.join(__dirname, '../public');
const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript; charset=utf-8',
  '.yaml': 'application/yaml',
};

async function serveFile(pathname, response) {
  const file = path.join(PUBLIC, pathname === '/' ? 'index.html' : pathname);
  const body = await fs.readFile(file).catch(() => null);
  if (!body) throw new ApiError(404, 'Not found');
  response.setHeader('Content-Type', TYPES[path.extname(file)] || 'application/octet-stream');
  response.end(body);
}

const server = http.createServer(async (request, response) => {
  try {
    const url = new URL(request.url, 'http://127.0.0.1');
    if (!url.pathname.startsWith('/api/')) return await serveFile(url.pathname, response);
    const [status, body] = await route(request, url);
    sendJson(response, status, body);
  } catch (error) {
    if (!error.status) console.error(error);
    sendJson(response, error.status || 500, { error: error.message });
  }
});

server.listen(4400, '127.0.0.1');
