import { money } from '../format.js';
import { html } from '../html.js';

export function summary({ totals, coupon }) {
  const discount = html`
    <dt>Discount (${coupon})</dt>
    <dd data-testid="discount">-${money(totals.discount)}</dd>
  `;
  return html`
    <h2>Summary</h2>
    <dl class="summary">
      <dt>Subtotal</dt>
      <dd data-testid="subtotal">${money(totals.subtotal)}</dd>
      ${totals.discount ? discount : ''}
      <dt>Shipping</dt>
      <dd data-testid="shipping">${totals.shipping ? money(totals.shipping) : 'Free'}</dd>
      <dt>Tax</dt>
      <dd data-testid="tax">${money(totals.tax)}</dd>
      <dt class="total">Total</dt>
      <dd class="total" data-testid="total">${money(totals.total)}</dd>
    </dl>
  `;
}
