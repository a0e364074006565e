import { useEffect, useReducer } from 'react';
import { api } from '../api';
import { t } from '../i18n';
import { initialState, tasksReducer } from '../state/tasksReducer';
import { track } from '../telemetry';
import type { Task } from '../types';

export function useTasks(notify: (message: string) => void) {
  const [state, dispatch] = useReducer(tasksReducer, initialState);

  function fail(error: unknown) {
    console.error(error);
    notify(t('toast.failed'));
  }

  useEffect(() => {
    api.tasks().then((tasks) => dispatch({ type: 'loaded', tasks }), fail);
  }, []);

  function add(draft: Partial<Task>) {
    track('task_added');
    return api.create(draft).then((task) => dispatch({ type: 'added', task }), fail);
  }

  function toggle(task: Task) {
    const changes = { done: !task.done };
    dispatch({ type: 'changed', id: task.id, changes });
    return api.update(task.id, changes).catch(fail);
  }

  function save(id: number, changes: Partial<Task>) {
    return api.update(id, changes).then((saved) => {
      dispatch({ type: 'changed', id, changes: saved });
      notify(t('toast.saved'));
    }, fail);
  }

  function remove(id: number) {
    return api.remove(id).then(() => {
      dispatch({ type: 'removed', id });
      notify(t('toast.deleted'));
    }, fail);
  }

  return { ...state, add, toggle, save, remove };
}
