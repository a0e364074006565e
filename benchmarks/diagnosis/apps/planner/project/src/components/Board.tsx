import { useState } from 'react';
import { useFilters } from '../hooks/useFilters';
import type { useTasks } from '../hooks/useTasks';
import { t } from '../i18n';
import { visibleTasks } from '../lib/select';
import type { Task, Workspace } from '../types';
import { FilterBar } from './FilterBar';
import { QuickAdd } from './QuickAdd';
import { Summary } from './Summary';
import { TaskDialog } from './TaskDialog';
import { TaskRow } from './TaskRow';

interface Props {
  workspace: Workspace;
  store: ReturnType<typeof useTasks>;
}

export function Board({ workspace, store }: Props) {
  const [filters, setFilters] = useFilters();
  const [editing, setEditing] = useState<Task | null>(null);
  const shown = visibleTasks(store.tasks, filters);
  const canDuplicate = workspace.features.includes('duplicate');

  function duplicate(task: Task) {
    store.add({ ...task, title: `${task.title} (copy)`, done: false });
  }

  return (
    <>
      <QuickAdd onAdd={(title) => store.add({ title })} />
      <FilterBar filters={filters} members={workspace.members} onChange={setFilters} />
      <ul className="task-list">
        {shown.map((task) => (
          <TaskRow
            key={task.id}
            task={task}
            owner={workspace.members.find((member) => member.id === task.assignee)}
            onToggle={() => store.toggle(task)}
            onEdit={() => setEditing(task)}
            onDuplicate={canDuplicate ? () => duplicate(task) : undefined}
            onDelete={() => store.remove(task.id)}
          />
        ))}
      </ul>
      {shown.length === 0 && <p className="empty">{t('list.empty')}</p>}
      <Summary tasks={store.tasks} />
      {editing && (
        <TaskDialog
          task={editing}
          members={workspace.members}
          onSave={(changes) => store.save(editing.id, changes)}
          onClose={() => setEditing(null)}
        />
      )}
    </>
  );
}
