const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');
const api = require('./api');
const auth = require('./auth');
const build = require('./build');

const PORT = 4370;
const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.md': 'text/markdown; charset=utf-8',
};

const root = path.join(__dirname, '..');
const assets = build();

function send(res, name, body) {
  res.writeHead(200, { 'Content-Type': TYPES[path.extname(name)] });
  res.end(body);
}

async function handle(req, res) {
  const { pathname } = new URL(req.url, 'http://127.0.0.1');
  if (pathname === '/health') return res.end('ok');
  if (pathname.startsWith('/api/')) return api(req, res, pathname);
  if (pathname === '/session' && req.method === 'POST') return auth.signIn(req, res);
  if (pathname === '/board.html' && !auth.isSignedIn(req)) {
    return res.writeHead(302, { Location: '/login.html' }).end();
  }
  if (assets[pathname]) return send(res, pathname, assets[pathname]);

  const name = path.basename(pathname) || 'review.html';
  const file = path.join(root, name.endsWith('.css') ? 'site' : 'decks', name);
  if (pathname.lastIndexOf('/') === 0 && TYPES[path.extname(name)] && fs.existsSync(file)) {
    return send(res, name, fs.readFileSync(file));
  }
  res.writeHead(404).end('Not found');
}

http
  .createServer((req, res) => {
    handle(req, res).catch((error) => {
      console.error(error);
      res.writeHead(500, { 'Content-Type': 'application/json' });
      res.end(JSON.stringify({ error: error.message }));
    });
  })
  .listen(PORT, '127.0.0.1');
