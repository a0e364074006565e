import { type FormEvent, useState } from 'react';
import { t } from '../i18n';
import type { Member, Task } from '../types';
import { Modal } from './Modal';

interface Props {
  task: Task;
  members: Member[];
  onSave: (changes: Partial<Task>) => Promise<unknown>;
  onClose: () => void;
}

export function TaskDialog({ task, members, onSave, onClose }: Props) {
  const [draft, setDraft] = useState(task);
  const [error, setError] = useState('');
  const set = (changes: Partial<Task>) => setDraft({ ...draft, ...changes });

  async function submit(event: FormEvent) {
    event.preventDefault();
    if (!draft.title.trim()) return setError(t('dialog.titleRequired'));
    await onSave(draft);
    onClose();
  }

  return (
    <Modal heading={t('dialog.heading')} onClose={onClose}>
      <form className="task-form" onSubmit={submit}>
        <label>
          Title
          <input value={draft.title} onChange={(event) => set({ title: event.target.value })} />
        </label>
        {error && <p className="field-error">{error}</p>}
        <label>
          Assignee
          <select value={draft.assignee ?? ''} onChange={(event) => set({ assignee: event.target.value || null })}>
            <option value="">Nobody</option>
            {members.map((member) => (
              <option key={member.id} value={member.id}>
                {member.name}
              </option>
            ))}
          </select>
        </label>
        <label>
          Due date
          <input type="date" value={draft.due ?? ''} onChange={(event) => set({ due: event.target.value || null })} />
        </label>
        <label>
          Estimate (minutes)
          <input
            type="number"
            value={draft.estimate}
            onChange={(event) => set({ estimate: Number(event.target.value) })}
          />
        </label>
        <div className="form-actions">
          <button type="button" onClick={onClose}>
            {t('dialog.cancel')}
          </button>
          <button className="primary" type="submit">
            {t('dialog.save')}
          </button>
        </div>
      </form>
    </Modal>
  );
}
