import { appendFileSync } from 'node:fs';

const file = process.env.AUDIT_LOG ?? 'audit.log';

export function audit(user, action, ticket) {
  appendFileSync(file, `${new Date().toISOString()} ${user.email} ${action} ${ticket.id}\n`);
}
