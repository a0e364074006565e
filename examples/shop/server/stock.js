import { HttpError } from './http.js';

const levels = { house: 500, guji: 120, huila: 120, decaf: 80, nyeri: 2, geisha: 0 };

export function stockOf(id) {
  return levels[id] ?? 0;
}

export function requireStock(product, quantity) {
  const left = stockOf(product.id);
  if (quantity > left) throw new HttpError(409, `Only ${left} of ${product.name} left`);
}

export function takeStock(lines) {
  for (const line of lines) requireStock(line, line.quantity);
  for (const line of lines) levels[line.id] -= line.quantity;
}
