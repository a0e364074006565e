// All amounts are in cents.
const TAX_RATE = 0.08;
const SHIPPING_FEE = 495;
const FREE_SHIPPING_FROM = 5000;

export const coupons = new Map([['WELCOME10', { percent: 10 }]]);

export function priceCart(lines, couponCode) {
  const subtotal = lines.reduce((sum, line) => sum + line.price * line.quantity, 0);
  const percent = coupons.get(couponCode)?.percent ?? 0;
  const discount = Math.round((subtotal * percent) / 100);
  const goods = subtotal - discount;
  const shipping = goods === 0 || goods >= FREE_SHIPPING_FROM ? 0 : SHIPPING_FEE;
  const tax = Math.round(goods * TAX_RATE);
  return { subtotal, discount, shipping, tax, total: goods + shipping + tax };
}
