export const TASKS = {
  notes: 'Write release notes',
  cert: 'Renew TLS certificate',
  roadmap: 'Plan Q3 roadmap',
  interview: 'Interview designer',
  laptops: 'Order laptops',
  backlog: 'Clean up backlog',
};

export const SEEDED = 6;

export const MESSAGES = {
  saved: 'Task updated',
  deleted: 'Task deleted',
  empty: 'No tasks match your filters',
};

export const SEL = {
  title: '.task-title',
  addButton: '#add-task',
  assigneeFilter: '#assignee-filter',
  openCount: '#open-count',
};
