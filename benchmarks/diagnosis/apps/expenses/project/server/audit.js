import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';

const file = process.env.AUDIT_LOG ?? 'var/audit.log';

export function audit(user, action, expense) {
  mkdirSync(dirname(file), { recursive: true });
  appendFileSync(file, `${new Date().toISOString()} ${user.email} ${action} ${expense.id}\n`);
}
