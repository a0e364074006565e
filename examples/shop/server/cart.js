import { findProduct } from './catalogue.js';
import { HttpError } from './http.js';
import { coupons, priceCart } from './pricing.js';
import { requireStock } from './stock.js';

export function emptyCart() {
  return { items: new Map(), coupon: null };
}

export function setQuantity(cart, id, quantity) {
  const product = findProduct(id);
  if (!product) throw new HttpError(404, 'No such product');
  if (!Number.isInteger(quantity) || quantity < 0) throw new HttpError(400, 'Not a valid quantity');
  requireStock(product, quantity);
  if (quantity === 0) cart.items.delete(id);
  else cart.items.set(id, quantity);
}

export function applyCoupon(cart, text) {
  const code = String(text).trim().toUpperCase();
  if (!coupons.has(code)) throw new HttpError(422, 'That code is not valid');
  cart.coupon = code;
}

export function describeCart(cart) {
  const lines = [...cart.items].map(([id, quantity]) => ({ ...findProduct(id), quantity }));
  const count = lines.reduce((sum, line) => sum + line.quantity, 0);
  return { lines, count, coupon: cart.coupon, totals: priceCart(lines, cart.coupon) };
}
