import type { Filters, Task } from '../types';

const RANK = { high: 0, normal: 1, low: 2 };
const NO_DATE = '9999-12-31';

const comparators: Record<Filters['sort'], (a: Task, b: Task) => number> = {
  due: (a, b) => (a.due ?? NO_DATE).localeCompare(b.due ?? NO_DATE),
  priority: (a, b) => RANK[a.priority] - RANK[b.priority],
  estimate: (a, b) => b.estimate - a.estimate,
};

function matchesStatus(task: Task, status: Filters['status']) {
  if (status === 'all') return true;
  return task.done === (status === 'done');
}

function matchesQuery(task: Task, query: string) {
  return task.title.toLowerCase().includes(query.trim().toLowerCase());
}

export function visibleTasks(tasks: Task[], filters: Filters): Task[] {
  return tasks
    .filter((task) => matchesStatus(task, filters.status))
    .filter((task) => !filters.assignee || task.assignee === filters.assignee)
    .filter((task) => matchesQuery(task, filters.query))
    .sort(comparators[filters.sort]);
}
