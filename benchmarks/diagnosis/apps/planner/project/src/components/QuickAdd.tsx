import { type FormEvent, useState } from 'react';
import { t } from '../i18n';

export function QuickAdd({ onAdd }: { onAdd: (title: string) => void }) {
  const [title, setTitle] = useState('');

  function submit(event: FormEvent) {
    event.preventDefault();
    onAdd(title.trim());
    setTitle('');
  }

  return (
    <form className="quick-add" onSubmit={submit}>
      <input
        name="title"
        placeholder={t('quickAdd.placeholder')}
        value={title}
        onChange={(event) => setTitle(event.target.value)}
      />
      <button id="add-task" className="primary" type="submit" disabled={!title.trim()}>
        {t('quickAdd.submit')}
      </button>
    </form>
  );
}
