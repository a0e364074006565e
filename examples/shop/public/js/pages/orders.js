import { api } from '../api.js';
import { longDate, money } from '../format.js';
import { html } from '../html.js';

function orderRow(order) {
  return html`
    <tr>
      <td>${order.number}</td>
      <td>${longDate(order.placedAt)}</td>
      <td>${order.lines.map((line) => `${line.quantity} × ${line.name}`).join(', ')}</td>
      <td class="price">${money(order.total)}</td>
    </tr>
  `;
}

export async function ordersPage(main) {
  const orders = await api('GET', '/orders');
  const table = html`
    <table class="panel orders">
      <thead><tr><th>Order</th><th>Placed</th><th>Items</th><th>Total</th></tr></thead>
      <tbody>${orders.map(orderRow)}</tbody>
    </table>
  `;
  main.innerHTML = html`
    <h1>Order history</h1>
    ${orders.length ? table : html`<p class="empty">You have no orders yet.</p>`}
  `;
}
