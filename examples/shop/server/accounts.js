import { randomBytes, scryptSync, timingSafeEqual } from 'node:crypto';
import { HttpError } from './http.js';

const accounts = new Map();

export function register({ name, email, password }) {
  if (![name, email, password].every((value) => value && typeof value === 'string')) {
    throw new HttpError(422, 'Name, email and password are required');
  }
  if (accounts.has(email)) throw new HttpError(409, 'That email is already registered');
  const salt = randomBytes(16);
  accounts.set(email, { name, salt, hash: scryptSync(password, salt, 32) });
  return { name, email };
}

export function authenticate({ email, password }) {
  const account = accounts.get(email);
  if (!account || !timingSafeEqual(account.hash, scryptSync(String(password), account.salt, 32))) {
    throw new HttpError(401, 'Wrong email or password');
  }
  return { name: account.name, email };
}

register({ name: 'Ada', email: 'ada@example.com', password: 'flat-white-42' });
