import { api } from '../api.js';
import '../components/quantity-stepper.js';
import { summary } from '../components/summary.js';
import { money } from '../format.js';
import { html } from '../html.js';
import { showCartCount, showError } from '../layout.js';

function cartLine(line) {
  return html`
    <li class="cart-line" data-id="${line.id}">
      <strong>${line.name}</strong>
      <quantity-stepper value="${line.quantity}"></quantity-stepper>
      <span class="price">${money(line.price * line.quantity)}</span>
      <button class="link remove" aria-label="Remove ${line.name}">Remove</button>
    </li>
  `;
}

function cartView(cart) {
  if (!cart.lines.length) return html`<p class="empty">Your cart is empty.</p>`;
  return html`
    <div class="columns">
      <ul class="panel">${cart.lines.map(cartLine)}</ul>
      <aside class="panel">
        ${summary(cart)}
        <form class="coupon">
          <input name="code" aria-label="Coupon code" placeholder="Coupon code" />
          <button class="secondary">Apply</button>
        </form>
        <a class="button" href="/checkout">Go to checkout</a>
      </aside>
    </div>
  `;
}

export async function cartPage(main) {
  function render(cart) {
    main.innerHTML = html`<h1>Your cart</h1>${cartView(cart)}`;
    showCartCount(cart.count);
    showError(null);
  }

  function setQuantity(control, quantity) {
    const { id } = control.closest('[data-id]').dataset;
    api('PUT', '/cart/items', { id, quantity }).then(render, showError);
  }

  main.addEventListener('step', (event) => setQuantity(event.target, event.detail));
  main.addEventListener('click', ({ target }) => {
    if (target.matches('.remove')) setQuantity(target, 0);
  });
  main.addEventListener('submit', (event) => {
    event.preventDefault();
    api('POST', '/cart/coupon', { code: event.target.elements.code.value }).then(render, showError);
  });
  render(await api('GET', '/cart'));
}
