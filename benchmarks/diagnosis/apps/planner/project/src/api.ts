import type { Task, Workspace } from './types';

async function call<T>(method: string, path: string, body?: unknown): Promise<T> {
  const response = await fetch(`/api${path}`, {
    method,
    headers: { 'Content-Type': 'application/json' },
    body: body === undefined ? undefined : JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${method} ${path} failed with ${response.status}`);
  return response.status === 204 ? (undefined as T) : response.json();
}

export const api = {
  workspace: () => call<Workspace>('GET', '/workspace'),
  tasks: () => call<Task[]>('GET', '/tasks'),
  create: (task: Partial<Task>) => call<Task>('POST', '/tasks', task),
  update: (id: number, changes: Partial<Task>) => call<Task>('PATCH', `/tasks/${id}`, changes),
  remove: (id: number) => call<void>('DELETE', `/tasks/${id}`),
};
