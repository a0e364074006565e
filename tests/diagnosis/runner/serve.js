// Serves every scenario's app: its canned answers first, then the routes of its server.js, then public/.
const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');

const TYPES = { '.html': 'text/html; charset=utf-8', '.js': 'text/javascript', '.css': 'text/css' };

function replies(response) {
  const send = (status, headers, body) =>
    response.writeHead(status, { 'access-control-allow-origin': '*', ...headers }).end(body);
  return {
    send,
    json: (value, status = 200) => send(status, { 'content-type': 'application/json' }, JSON.stringify(value)),
    html: (page, status = 200) => send(status, { 'content-type': TYPES['.html'] }, page),
    redirect: (location) => send(302, { location }),
  };
}

async function answer(app, request, reply) {
  const url = new URL(request.url, `http://${request.headers.host}`);
  const route = `${request.method} ${url.hostname.endsWith('.invalid') ? url.hostname : ''}${url.pathname}`;
  const canned = require(path.join(app, 'answers.json'))[route];
  if (canned && canned.times-- > 0) {
    if (canned.status === 'drop') request.socket.destroy();
    else if (canned.status !== 'hang') reply.html(canned.body, canned.status);
    return;
  }
  const handler = require(path.join(app, 'server.js'))[route];
  if (handler) return handler(Object.assign(request, { query: url.searchParams }), reply);
  const file = path.join(app, 'public', url.pathname === '/' ? 'index.html' : url.pathname);
  if (!fs.existsSync(file)) return reply.html('Not found', 404);
  reply.send(200, { 'content-type': TYPES[path.extname(file)] }, fs.readFileSync(file));
}

exports.serve = (root) =>
  new Promise((resolve) => {
    const server = http.createServer((request, response) => {
      const reply = replies(response);
      answer(path.join(root, request.headers['user-agent'] ?? ''), request, reply).catch((error) =>
        reply.json({ error: String(error) }, 500),
      );
    });
    server.listen(0, '127.0.0.1', () => resolve(server));
  });
