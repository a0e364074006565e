import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { routes } from './routes.js';
import { sessionOf, signIn } from './sessions.js';

const PORT = 4460;
const types = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

async function api(req, res, path) {
  const body = req.method === 'POST' ? await json(req) : {};
  if (path === '/api/session') {
    const cookie = req.method === 'POST' ? signIn(body.email, body.password) : 'sid=; Path=/; Max-Age=0';
    if (!cookie) return [401, { error: 'Wrong email or password' }];
    res.setHeader('set-cookie', cookie);
    return [200, {}];
  }
  const session = sessionOf(req);
  if (!session) return [401, { error: 'Please sign in' }];
  const route = routes[`${req.method} ${path.replace(/\d+/, ':id')}`];
  if (!route) return [404, { error: 'Not found' }];
  return route({ session, body, id: Number(/\d+/.exec(path)?.[0]) });
}

function serveFile(res, path) {
  const file = join('dist', extname(path) ? path : 'index.html');
  if (!existsSync(file)) return res.writeHead(404).end();
  res.writeHead(200, { 'content-type': types[extname(file)] }).end(readFileSync(file));
}

createServer(async (req, res) => {
  const { pathname } = new URL(req.url, 'http://localhost');
  if (!pathname.startsWith('/api/')) return serveFile(res, pathname);
  const [status, body] = await api(req, res, pathname).catch((error) => {
    console.error(error.message);
    return [500, { error: error.message }];
  });
  res.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}).listen(PORT, '127.0.0.1');
