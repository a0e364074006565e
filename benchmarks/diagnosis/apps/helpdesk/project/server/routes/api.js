import { Router } from 'express';
import { audit } from '../audit.js';
import { requireLead, requireUser } from '../auth.js';
import { config, t } from '../config.js';
import { lookUpCustomer } from '../directory.js';
import { byUrgency, charge, escalated, isOverdue, targetHours } from '../rules.js';
import { db, staff } from '../store.js';

export const api = Router();

function present(ticket) {
  return {
    ...ticket,
    assignee: staff.find((person) => person.id === ticket.assigneeId)?.name ?? null,
    sla: { hours: targetHours(ticket), overdue: isOverdue(ticket) },
    charge: charge(ticket.minutes),
  };
}

// The shared header asks whether a customer is signed in to the portal. Staff never are.
api.get('/portal/whoami', (req, res) => res.status(401).json({ error: 'No portal account' }));

api.use(requireUser);

api.param('id', (req, res, next, id) => {
  req.ticket = db.tickets.find((ticket) => ticket.id === Number(id));
  req.ticket ? next() : res.status(404).json({ error: 'No such ticket' });
});

api.get('/notifications', (req, res) => res.json({ unread: db.tickets.filter(isOverdue).length }));

api.get('/tickets', async (req, res) => {
  const { status = '', q = '' } = req.query;
  const page = Number(req.query.page ?? 1);
  const size = config.queue.pageSize;
  const matches = db.tickets
    .filter((ticket) => !status || ticket.status === status)
    .filter((ticket) => ticket.subject.toLowerCase().includes(q.toLowerCase()))
    .sort(byUrgency);
  const start = (page - 1) * size;
  const items = matches.slice(start, start + size).map(present);
  res.json({ items, total: matches.length, from: start + 1, to: start + items.length });
});

api.get('/tickets/:id', (req, res) => res.json(present(req.ticket)));

api.get('/tickets/:id/customer', async (req, res) => {
  try {
    res.json(await lookUpCustomer(req.ticket.requester));
  } catch (error) {
    res.status(502).json({ error: error.cause?.message ?? error.message });
  }
});

api.post('/tickets/:id/replies', (req, res) => {
  const { body, internal } = req.body;
  audit(req.user, 'reply', req.ticket);
  req.ticket.replies.push({ author: req.user.name, body, internal });
  if (!internal) req.ticket.status = 'pending';
  res.status(201).json(present(req.ticket));
});

api.post('/tickets/:id/take', (req, res) => {
  req.ticket.assigneeId = req.user.id;
  res.json(present(req.ticket));
});

api.post('/tickets/:id/escalate', (req, res) => {
  req.ticket.priority = escalated(req.ticket.priority);
  res.json(present(req.ticket));
});

api.post('/tickets/:id/resolve', (req, res) => {
  audit(req.user, 'resolve', req.ticket);
  req.ticket.status = 'resolved';
  res.json(present(req.ticket));
});

api.post('/tickets/:id/time', (req, res) => {
  req.ticket.minutes += Number(req.body.minutes);
  res.json(present(req.ticket));
});

api.post('/tickets/:id/follow-up', (req, res) => {
  if (!(Date.parse(req.body.date) > Date.now())) return res.status(422).json({ error: t('ticket.pastDate') });
  req.ticket.followUp = req.body.date;
  res.json(present(req.ticket));
});

api.get('/export', requireLead, (req, res) => {
  res.type('csv').send(db.tickets.map((ticket) => `${ticket.id},${ticket.requester},${ticket.status}`).join('\n'));
});
