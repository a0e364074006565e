import { randomUUID } from 'node:crypto';
import { emptyCart } from './cart.js';

const COOKIE = 'shop_session';
const sessions = new Map();

function readCookie(request, name) {
  const pairs = (request.headers.cookie ?? '').split('; ').map((pair) => pair.split('='));
  return pairs.find(([key]) => key === name)?.[1];
}

export function openSession(request, response) {
  const known = sessions.get(readCookie(request, COOKIE));
  if (known) return known;

  const id = randomUUID();
  const session = { user: null, cart: emptyCart() };
  sessions.set(id, session);
  response.setHeader('Set-Cookie', `${COOKIE}=${id}; Path=/; HttpOnly; SameSite=Lax`);
  return session;
}
