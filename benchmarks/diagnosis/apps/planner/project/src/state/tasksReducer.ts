import type { Task } from '../types';

export interface State {
  tasks: Task[];
  loading: boolean;
}

export type Action =
  | { type: 'loaded'; tasks: Task[] }
  | { type: 'added'; task: Task }
  | { type: 'changed'; id: number; changes: Partial<Task> }
  | { type: 'removed'; id: number };

export const initialState: State = { tasks: [], loading: true };

export function tasksReducer(state: State, action: Action): State {
  switch (action.type) {
    case 'loaded':
      return { tasks: action.tasks, loading: false };
    case 'added':
      return { ...state, tasks: [...state.tasks, action.task] };
    case 'changed':
      return {
        ...state,
        tasks: state.tasks.map((task) => (task.id === action.id ? { ...task, ...action.changes } : task)),
      };
    case 'removed':
      return { ...state, tasks: state.tasks.filter((task) => task.id !== action.id) };
  }
}
