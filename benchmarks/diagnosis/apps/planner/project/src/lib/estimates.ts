import type { Task } from '../types';

export function remainingMinutes(tasks: Task[]): number {
  return tasks.filter((task) => !task.done).reduce((sum, task) => sum + task.estimate, 0);
}

export function formatMinutes(total: number): string {
  const hours = Math.floor(total / 60);
  const minutes = total % 60;
  if (!hours) return `${minutes}m`;
  return minutes ? `${hours}h ${minutes}m` : `${hours}h`;
}
