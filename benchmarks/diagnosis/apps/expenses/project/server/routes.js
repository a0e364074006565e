import { audit } from './audit.js';
import { policy, violation } from './policy.js';

const profile = ({ name, role }) => ({ name, role });

function move(session, id, status) {
  const expense = session.expenses.find((e) => e.id === id);
  if (!expense) return [404, { error: 'No such expense' }];
  audit(session.user, status, expense);
  expense.status = status;
  return [200, expense];
}

function decide(session, id, status) {
  if (session.user.role !== 'approver') return [403, { error: 'Approvers only' }];
  return move(session, id, status);
}

export const routes = {
  'GET /api/me': ({ session }) => [200, profile(session.user)],
  'GET /api/policy': () => [200, policy],
  'GET /api/expenses': ({ session }) => [200, session.expenses],
  'POST /api/expenses': ({ session, body }) => {
    const error = violation(body);
    if (error) return [422, { error }];
    const expense = { ...body, id: session.expenses.length + 100, date: new Date().toISOString().slice(0, 10), status: 'draft' };
    audit(session.user, 'create', expense);
    session.expenses.unshift(expense);
    return [201, expense];
  },
  'DELETE /api/expenses/:id': ({ session, id }) => {
    session.expenses = session.expenses.filter((e) => e.id !== id);
    return [200, {}];
  },
  'POST /api/expenses/:id/submit': ({ session, id }) => move(session, id, 'submitted'),
  'POST /api/expenses/:id/approve': ({ session, id }) => decide(session, id, 'approved'),
  'POST /api/expenses/:id/reject': ({ session, id }) => decide(session, id, 'rejected'),
};
