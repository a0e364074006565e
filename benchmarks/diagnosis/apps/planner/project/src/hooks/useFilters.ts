import { useState } from 'react';
import type { Filters } from '../types';

const DEFAULTS: Filters = { status: 'all', assignee: '', query: '', sort: 'due' };

function fromUrl(): Filters {
  return { ...DEFAULTS, ...Object.fromEntries(new URLSearchParams(location.search)) };
}

function toUrl(filters: Filters): string {
  const changed = Object.entries(filters).filter(([key, value]) => value !== DEFAULTS[key as keyof Filters]);
  return changed.length ? `?${new URLSearchParams(changed)}` : location.pathname;
}

export function useFilters() {
  const [filters, setFilters] = useState(fromUrl);

  function update(changes: Partial<Filters>) {
    const next = { ...filters, ...changes };
    setFilters(next);
    history.replaceState(null, '', toUrl(next));
  }

  return [filters, update] as const;
}
