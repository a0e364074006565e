import { readFileSync } from 'node:fs';

export const policy = JSON.parse(readFileSync('config/policy.json', 'utf8'));

export function violation(expense) {
  if (!expense.merchant) return 'Merchant is required';
  if (!(expense.cents > 0)) return 'Enter an amount above zero';
  const limit = policy.limits[expense.category];
  if (expense.cents > limit * 100) return `${expense.category} is limited to €${limit} per claim`;
  return null;
}
