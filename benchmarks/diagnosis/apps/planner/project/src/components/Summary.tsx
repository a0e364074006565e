import { isOverdue } from '../lib/dates';
import { formatMinutes, remainingMinutes } from '../lib/estimates';
import type { Task } from '../types';

export function Summary({ tasks }: { tasks: Task[] }) {
  const open = tasks.filter((task) => !task.done);
  const overdue = tasks.filter(isOverdue);

  return (
    <section className="summary" aria-label="Summary">
      <span id="open-count">{open.length} tasks left</span>
      {overdue.length > 0 && <span className="pill">{overdue.length} overdue</span>}
      <span>
        Remaining work: <strong data-testid="total-estimate">{formatMinutes(remainingMinutes(tasks))}</strong>
      </span>
    </section>
  );
}
