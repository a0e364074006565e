export const { features, messages } = window.LANTERN;

export function t(key, values = {}) {
  return (messages[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export const money = (amount) => `$${amount.toFixed(2)}`;

export async function call(path, body) {
  const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(`/api${path}`, body ? post : {});
  const data = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(data.error ?? t('error.generic'));
  return data;
}
