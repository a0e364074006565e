import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Connect, Plugin } from 'vite';
import * as store from './store';

const features = (process.env.PLANNER_FEATURES ?? 'duplicate,holidays').split(',');

function send(res: ServerResponse, status: number, body?: unknown) {
  res.statusCode = status;
  res.setHeader('Content-Type', 'application/json');
  res.end(body === undefined ? undefined : JSON.stringify(body));
}

async function readBody(req: IncomingMessage) {
  let text = '';
  for await (const chunk of req) text += chunk;
  return text ? JSON.parse(text) : {};
}

async function route(req: IncomingMessage, res: ServerResponse) {
  const [, resource, id] = (req.url ?? '').split('?')[0].split('/');

  switch (`${req.method} ${resource}`) {
    case 'GET workspace':
      return send(res, 200, { members: store.members, features });
    case 'GET tasks':
      return send(res, 200, store.list());
    case 'POST tasks': {
      const input = await readBody(req);
      if (!input.title?.trim()) return send(res, 422, { error: 'Title is required' });
      return send(res, 201, store.create(input));
    }
    case 'PATCH tasks': {
      const task = store.update(Number(id), await readBody(req));
      return task ? send(res, 200, task) : send(res, 404, { error: 'No such task' });
    }
    case 'DELETE tasks':
      store.remove(Number(id));
      return send(res, 204);
    case 'POST reset':
      store.reset();
      return send(res, 204);
    default:
      return send(res, 404, { error: 'Not found' });
  }
}

function mount({ middlewares }: { middlewares: Connect.Server }) {
  middlewares.use('/api', (req, res) => {
    route(req, res).catch((error: Error) => send(res, 500, { error: error.message }));
  });
}

export function plannerApi(): Plugin {
  return { name: 'planner-api', configureServer: mount, configurePreviewServer: mount };
}
