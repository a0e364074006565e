import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { HttpError } from './http.js';

const PUBLIC = fileURLToPath(new URL('../public', import.meta.url));
const OPEN_PAGES = ['/', '/cart', '/login'];
const MEMBER_PAGES = ['/checkout', '/orders'];
const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
};

export async function servePage({ pathname }, session, response) {
  if (MEMBER_PAGES.includes(pathname) && !session.user) {
    response.writeHead(302, { Location: `/login?next=${pathname}` });
    return response.end();
  }
  const file = [...OPEN_PAGES, ...MEMBER_PAGES].includes(pathname) ? 'index.html' : pathname;
  const type = TYPES[extname(file)];
  const content = type && (await readFile(join(PUBLIC, file)).catch(() => null));
  if (!content) throw new HttpError(404, 'Not found');
  response.writeHead(200, { 'Content-Type': type });
  response.end(content);
}
