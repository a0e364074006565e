export type Priority = 'low' | 'normal' | 'high';

export interface Task {
  id: number;
  title: string;
  assignee: string | null;
  priority: Priority;
  due: string | null;
  /** In minutes. */
  estimate: number;
  done: boolean;
}

export interface Member {
  id: string;
  name: string;
  capacity: number;
}

export interface Workspace {
  members: Member[];
  features: string[];
}

export interface Filters {
  status: 'all' | 'open' | 'done';
  assignee: string;
  query: string;
  sort: 'due' | 'priority' | 'estimate';
}
