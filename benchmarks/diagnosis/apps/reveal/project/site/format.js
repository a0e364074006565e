export function money(cents) {
  return '$' + Math.round(cents / 100).toLocaleString('en-US');
}

export function percent(share) {
  return `${Math.round(share * 100)}%`;
}
