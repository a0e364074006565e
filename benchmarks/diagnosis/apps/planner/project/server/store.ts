import { appendFileSync } from 'node:fs';
import type { Member, Task } from '../src/types';

export const members: Member[] = [
  { id: 'ana', name: 'Ana Ribeiro', capacity: 600 },
  { id: 'ben', name: 'Ben Okafor', capacity: 480 },
  { id: 'mei', name: 'Mei Tanaka', capacity: 480 },
];

function inDays(days: number): string {
  const date = new Date();
  date.setDate(date.getDate() + days);
  return date.toLocaleDateString('sv-SE');
}

function seed(): Task[] {
  return [
    { id: 1, title: 'Write release notes', assignee: 'ana', priority: 'normal', due: inDays(3), estimate: 90, done: false },
    { id: 2, title: 'Renew TLS certificate', assignee: 'ben', priority: 'high', due: inDays(-2), estimate: 30, done: false },
    { id: 3, title: 'Plan Q3 roadmap', assignee: 'ana', priority: 'high', due: inDays(10), estimate: 240, done: false },
    { id: 4, title: 'Interview designer', assignee: 'mei', priority: 'normal', due: inDays(0), estimate: 60, done: false },
    { id: 5, title: 'Order laptops', assignee: 'ben', priority: 'low', due: inDays(-5), estimate: 45, done: true },
    { id: 6, title: 'Clean up backlog', assignee: null, priority: 'low', due: null, estimate: 105, done: false },
  ];
}

let tasks = seed();
let nextId = 7;

function journal(action: string, id: number) {
  const file = process.env.PLANNER_JOURNAL;
  if (file) appendFileSync(file, `${new Date().toISOString()} ${action} ${id}\n`);
}

export function reset() {
  tasks = seed();
  nextId = 7;
}

export function list(): Task[] {
  return tasks;
}

export function create(input: Partial<Task> & { title: string }): Task {
  const defaults = { assignee: null, priority: 'normal', due: null, estimate: 30, done: false } as const;
  const task: Task = { ...defaults, ...input, id: nextId++ };
  journal('create', task.id);
  tasks.push(task);
  return task;
}

export function update(id: number, changes: Partial<Task>): Task | undefined {
  const task = tasks.find((candidate) => candidate.id === id);
  if (!task) return undefined;
  journal('update', id);
  return Object.assign(task, changes);
}

export function remove(id: number) {
  journal('delete', id);
  tasks = tasks.filter((task) => task.id !== id);
}
