const COLLECTOR = 'https://collect.pagestats.invalid/v1/events';

export function track(event: string) {
  const body = JSON.stringify({ event, path: location.pathname });
  fetch(COLLECTOR, { method: 'POST', mode: 'no-cors', body }).catch((error) => {
    console.error('[telemetry] could not send event', event, String(error));
  });
}

/** Workspaces on the paid plan can set their own accent colour. */
export async function loadBranding() {
  const response = await fetch('/api/branding');
  if (!response.ok) return;
  const { accent } = await response.json();
  document.documentElement.style.setProperty('--accent', accent);
}
