import { config } from './config.js';

export const PRIORITIES = ['urgent', 'high', 'normal', 'low'];

export const targetHours = (ticket) => config.sla[ticket.priority];

export function isOverdue(ticket) {
  const hours = (Date.now() - ticket.createdAt) / 3600000;
  return ticket.status === 'open' && hours > targetHours(ticket);
}

export function byUrgency(a, b) {
  return PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority) || a.createdAt - b.createdAt;
}

export function escalated(priority) {
  return PRIORITIES[Math.max(0, PRIORITIES.indexOf(priority) - 1)];
}

export function charge(minutes) {
  const { hourlyRate, blockMinutes } = config.billing;
  const billed = Math.ceil(minutes / blockMinutes) * blockMinutes;
  return (billed / 60) * hourlyRate;
}
