import { randomUUID } from 'node:crypto';
import { seedExpenses, users } from './seed.js';

const LIFETIME_MS = 30 * 60 * 1000;
const sessions = new Map();

// Each sign-in works on its own copy of the demo ledger.
export function signIn(email, password) {
  const user = users.find((u) => u.email === email && u.password === password);
  if (!user) return null;
  const id = randomUUID();
  sessions.set(id, { user, expenses: seedExpenses(), expires: Date.now() + LIFETIME_MS });
  return `sid=${id}; Path=/; HttpOnly; SameSite=Lax`;
}

export function sessionOf(req) {
  const id = /sid=([\w-]+)/.exec(req.headers.cookie ?? '')?.[1];
  const session = sessions.get(id);
  return session && session.expires > Date.now() ? session : null;
}
