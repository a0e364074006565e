import { Router } from 'express';
import { requireLead, requireUser, signIn } from '../auth.js';
import { config, t } from '../config.js';
import { isOverdue, PRIORITIES } from '../rules.js';
import { addTicket, articles, db, staff } from '../store.js';

export const pages = Router();

const count = (test) => db.tickets.filter(test).length;

pages.get('/login', (req, res) => res.render('login.njk'));

pages.post('/login', (req, res) => {
  const user = staff.find((person) => person.email === req.body.email);
  const refuse = (key) => res.status(401).render('login.njk', { error: t(key) });
  if (!user) return refuse('login.noAccount');
  if (user.password !== req.body.password) return refuse('login.badPassword');
  signIn(res, user);
  res.redirect('/dashboard');
});

pages.post('/logout', (req, res) => res.clearCookie('hd_token').redirect('/login'));

pages.use(requireUser);

pages.get('/', (req, res) => res.redirect('/tickets'));

pages.get('/dashboard', (req, res) => {
  res.render('dashboard.njk', {
    open: count((ticket) => ticket.status === 'open'),
    overdue: count(isOverdue),
    unassigned: count((ticket) => !ticket.assigneeId),
  });
});

pages.get('/tickets', (req, res) => res.render('queue.njk'));

pages.get('/tickets/new', (req, res) => res.render('new.njk', { PRIORITIES, form: { priority: 'normal' } }));

pages.post('/tickets/new', (req, res) => {
  const { subject, requester, priority, category, description } = req.body;
  const min = config.tickets.minSubjectLength;
  const errors = [];
  if (subject.trim().length < min) errors.push(t('new.shortSubject', { min }));
  if (!/^\S+@\S+$/.test(requester)) errors.push(t('new.badEmail'));
  if (errors.length) return res.status(422).render('new.njk', { PRIORITIES, form: req.body, errors });
  const ticket = addTicket({ subject, requester, priority, category, description });
  res.redirect(`/tickets/${ticket.id}`);
});

pages.get('/tickets/:id', (req, res) => res.render('ticket.njk', { id: req.params.id }));

pages.get('/kb', (req, res) => {
  const q = req.query.q ?? '';
  res.render('kb.njk', { q, found: articles.filter((a) => a.title.toLowerCase().includes(q.toLowerCase())) });
});

pages.get('/kb/:slug', (req, res, next) => {
  const article = articles.find((a) => a.slug === req.params.slug);
  article ? res.render('article.njk', { article, voted: 'voted' in req.query }) : next();
});

pages.get('/reports', requireLead, (req, res) => {
  const rows = staff.map((person) => ({
    name: person.name,
    assigned: count((ticket) => ticket.assigneeId === person.id),
    resolved: count((ticket) => ticket.assigneeId === person.id && ticket.status === 'resolved'),
  }));
  res.render('reports.njk', { rows });
});
