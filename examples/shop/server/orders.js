import { describeCart } from './cart.js';
import { HttpError } from './http.js';
import { takeStock } from './stock.js';

const orders = [];

function validate({ name, street, postcode, paymentToken }) {
  const fields = {};
  if (!String(name ?? '').trim()) fields.name = 'Enter your full name';
  if (!String(street ?? '').trim()) fields.street = 'Enter your street address';
  if (!/^\d{5}$/.test(postcode)) fields.postcode = 'Enter a 5-digit ZIP code';
  if (!paymentToken) fields.payment = 'Enter a valid card number';
  if (Object.keys(fields).length) throw new HttpError(422, 'Check the highlighted fields', fields);
}

export function placeOrder(user, cart, details) {
  validate(details);
  const { lines, totals } = describeCart(cart);
  if (!lines.length) throw new HttpError(409, 'Your cart is empty');
  takeStock(lines);
  const order = {
    number: `FH-${1001 + orders.length}`,
    email: user.email,
    placedAt: new Date().toISOString(),
    lines,
    total: totals.total,
  };
  orders.push(order);
  return order;
}

export function ordersOf(user) {
  return orders.filter((order) => order.email === user.email).reverse();
}
