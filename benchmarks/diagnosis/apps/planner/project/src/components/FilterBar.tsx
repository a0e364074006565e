import { t } from '../i18n';
import type { Filters, Member } from '../types';

const STATUSES = ['all', 'open', 'done'] as const;

interface Props {
  filters: Filters;
  members: Member[];
  onChange: (changes: Partial<Filters>) => void;
}

export function FilterBar({ filters, members, onChange }: Props) {
  return (
    <div className="filter-bar">
      <div className="tabs">
        {STATUSES.map((status) => (
          <button
            key={status}
            className={filters.status === status ? 'tab active' : 'tab'}
            onClick={() => onChange({ status })}
          >
            {t(`filter.${status}`)}
          </button>
        ))}
      </div>
      <input
        type="search"
        placeholder={t('filter.search')}
        value={filters.query}
        onChange={(event) => onChange({ query: event.target.value })}
      />
      <select
        id="assignee-filter"
        aria-label="Filter by person"
        value={filters.assignee}
        onChange={(event) => onChange({ assignee: event.target.value })}
      >
        <option value="">Everyone</option>
        {members.map((member) => (
          <option key={member.id} value={member.id}>
            {member.name}
          </option>
        ))}
      </select>
      <select
        aria-label="Sort by"
        value={filters.sort}
        onChange={(event) => onChange({ sort: event.target.value as Filters['sort'] })}
      >
        <option value="due">Due date</option>
        <option value="priority">Priority</option>
        <option value="estimate">Largest first</option>
      </select>
    </div>
  );
}
