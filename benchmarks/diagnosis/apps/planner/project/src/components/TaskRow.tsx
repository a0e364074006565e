import { dueLabel, isOverdue } from '../lib/dates';
import { formatMinutes } from '../lib/estimates';
import type { Member, Task } from '../types';
import styles from './TaskRow.module.css';

interface Props {
  task: Task;
  owner?: Member;
  onToggle: () => void;
  onEdit: () => void;
  onDuplicate?: () => void;
  onDelete: () => void;
}

export function TaskRow({ task, owner, onToggle, onEdit, onDuplicate, onDelete }: Props) {
  const classes = [styles.row, task.done && 'is-done', isOverdue(task) && 'is-overdue'];

  return (
    <li className={classes.filter(Boolean).join(' ')} data-testid="task-row">
      <input type="checkbox" aria-label={`Complete ${task.title}`} checked={task.done} onChange={onToggle} />
      <span className="task-title">{task.title}</span>
      <span className={`badge badge-${task.priority}`}>{task.priority}</span>
      <span className={styles.owner}>{owner?.name ?? 'Unassigned'}</span>
      <span className="due">{dueLabel(task.due)}</span>
      <span data-testid="estimate">{formatMinutes(task.estimate)}</span>
      <div className={styles.actions}>
        <button onClick={onEdit}>Edit</button>
        {onDuplicate && <button onClick={onDuplicate}>Duplicate</button>}
        <button className={styles.danger} onClick={onDelete}>
          Delete
        </button>
      </div>
    </li>
  );
}
