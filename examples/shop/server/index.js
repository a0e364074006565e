import { createServer } from 'node:http';
import { HttpError, readJson, sendJson } from './http.js';
import { servePage } from './pages.js';
import { routes } from './routes.js';
import { openSession } from './sessions.js';

const port = Number(process.env.PORT || 4310);

async function handle(request, response) {
  const url = new URL(request.url, 'http://127.0.0.1');
  const session = openSession(request, response);
  if (!url.pathname.startsWith('/api/')) return servePage(url, session, response);

  const route = routes[`${request.method} ${url.pathname}`];
  if (!route) throw new HttpError(404, 'Not found');
  const body = await readJson(request);
  sendJson(response, 200, await route({ query: url.searchParams, body, session }));
}

const server = createServer((request, response) => {
  handle(request, response).catch((error) => {
    if (error instanceof HttpError) {
      return sendJson(response, error.status, { error: error.message, fields: error.fields });
    }
    console.error(error);
    sendJson(response, 500, { error: 'Internal server error' });
  });
});

server.listen(port, '127.0.0.1', () => console.log(`Fernhill Coffee is at http://127.0.0.1:${port}`));
