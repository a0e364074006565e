import type { Task } from '../types';

const DAY = 86_400_000;

export function daysUntil(due: string): number {
  const today = new Date().setHours(0, 0, 0, 0);
  return Math.round((new Date(`${due}T00:00`).getTime() - today) / DAY);
}

export function isOverdue(task: Task): boolean {
  return !task.done && task.due !== null && daysUntil(task.due) < 0;
}

export function dueLabel(due: string | null): string {
  if (!due) return 'No due date';
  const days = daysUntil(due);
  if (days === 0) return 'Due today';
  const span = `${Math.abs(days)} ${Math.abs(days) === 1 ? 'day' : 'days'}`;
  return days > 0 ? `Due in ${span}` : `${span} ago`;
}
