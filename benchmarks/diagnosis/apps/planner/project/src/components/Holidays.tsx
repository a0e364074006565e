import { useEffect, useState } from 'react';

const CALENDAR_URL = import.meta.env.VITE_CALENDAR_URL ?? 'http://api.daysoff.test:4331';

export function Holidays() {
  const [names, setNames] = useState<string[]>([]);
  const [failed, setFailed] = useState(false);

  useEffect(() => {
    fetch(`${CALENDAR_URL}/v2/holidays?country=PT`)
      .then((response) => (response.ok ? response.json() : Promise.reject(new Error(response.statusText))))
      .then((body) => setNames(body.holidays))
      .catch(() => setFailed(true));
  }, []);

  return (
    <aside className="holidays">
      <h3>Public holidays</h3>
      {failed && <p>The calendar could not be loaded.</p>}
      <ul>
        {names.map((name) => (
          <li key={name}>{name}</li>
        ))}
      </ul>
    </aside>
  );
}
