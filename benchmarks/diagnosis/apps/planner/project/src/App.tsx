import { useEffect, useState } from 'react';
import { api } from './api';
import { Board } from './components/Board';
import { TeamPage } from './components/TeamPage';
import { useTasks } from './hooks/useTasks';
import { useToast } from './hooks/useToast';
import { t } from './i18n';
import type { Workspace } from './types';

export function App() {
  const [workspace, setWorkspace] = useState<Workspace | null>(null);
  const [toast, notify] = useToast();
  const store = useTasks(notify);

  useEffect(() => {
    api.workspace().then(setWorkspace);
  }, []);

  return (
    <>
      <header className="top-bar">
        <h1>Team planner</h1>
        <nav>
          <a href="/">{t('nav.tasks')}</a>
          <a href="/team">{t('nav.team')}</a>
        </nav>
      </header>
      <main>
        {!workspace || store.loading ? (
          <p className="loading">Loading…</p>
        ) : location.pathname === '/team' ? (
          <TeamPage workspace={workspace} tasks={store.tasks} />
        ) : (
          <Board workspace={workspace} store={store} />
        )}
      </main>
      {toast && (
        <div className="toast" role="status">
          {toast}
        </div>
      )}
    </>
  );
}
