import { money } from './format.js';

function card(id, label, value) {
  return `<div class="kpi"><strong data-testid="${id}">${value}</strong><span>${label}</span></div>`;
}

async function fill(panel, table) {
  const response = await fetch('/api/kpis');
  if (!response.ok) throw new Error(`KPI request failed (${response.status})`);
  const data = await response.json();
  panel.innerHTML =
    card('kpi-revenue', 'Revenue', money(data.revenueCents)) +
    card('kpi-customers', 'Customers', data.customers.toLocaleString('en-US'));
  table.innerHTML = data.regions.map((r) => `<tr><td>${r.name}</td><td>${money(r.revenueCents)}</td></tr>`).join('');
}

export default {
  id: 'kpis',
  init(deck) {
    const panel = document.querySelector('#kpi-panel');
    if (!panel) return;
    fill(panel, document.querySelector('#regions tbody'))
      .catch((error) => {
        console.error(error.message);
        panel.innerHTML = '<p role="alert">Figures are unavailable right now.</p>';
      })
      .then(() => deck.layout());
  },
};
