export function money(cents) {
  return `$${(cents / 100).toFixed(2)}`;
}

export function longDate(iso) {
  return new Date(iso).toLocaleDateString('en-US', { dateStyle: 'long' });
}

export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
