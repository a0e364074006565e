import { randomUUID } from 'node:crypto';

const signedIn = new Map();

export function signIn(res, user) {
  const token = randomUUID();
  signedIn.set(token, user);
  res.cookie('hd_token', token, { httpOnly: true });
}

export function identify(req, res, next) {
  const token = /hd_token=([\w-]+)/.exec(req.headers.cookie ?? '')?.[1];
  req.user = res.locals.user = signedIn.get(token);
  next();
}

export function requireUser(req, res, next) {
  if (req.user) return next();
  if (req.originalUrl.startsWith('/api/')) return res.status(401).json({ error: 'Not signed in' });
  res.redirect('/login');
}

export function requireLead(req, res, next) {
  if (req.user.role !== 'lead') return res.status(403).send('Team leads only');
  next();
}
