import { api } from '../api.js';
import { summary } from '../components/summary.js';
import { money } from '../format.js';
import { html } from '../html.js';
import { showCartCount, showError } from '../layout.js';

function field(name, label) {
  return html`
    <label for="${name}">${label}</label>
    <input id="${name}" name="${name}" aria-describedby="${name}-error" />
    <p id="${name}-error" class="field-error" data-field="${name}"></p>
  `;
}

function confirmation(order) {
  return html`
    <section class="panel narrow" data-testid="confirmation">
      <h1>Thank you for your order</h1>
      <p>Order <strong>${order.number}</strong> is on its way. We charged ${money(order.total)} to your card.</p>
      <a class="button" href="/orders">View order history</a>
    </section>
  `;
}

export async function checkoutPage(main) {
  const cart = await api('GET', '/cart');
  main.innerHTML = html`
    <h1>Checkout</h1>
    <div class="columns">
      <form class="panel" novalidate>
        ${field('name', 'Full name')}
        ${field('street', 'Street address')}
        ${field('postcode', 'ZIP code')}
        <iframe title="Card payment" src="/payment.html"></iframe>
        <p class="field-error" data-field="payment"></p>
        <button type="submit">Place order</button>
      </form>
      <aside class="panel">${summary(cart)}</aside>
    </div>
  `;
  const form = main.querySelector('form');
  const submit = form.querySelector('[type=submit]');
  let paymentToken = null;

  window.addEventListener('message', ({ origin, data }) => {
    if (origin === location.origin) paymentToken = data.paymentToken;
  });

  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    submit.disabled = true;
    try {
      const order = await api('POST', '/orders', { ...Object.fromEntries(new FormData(form)), paymentToken });
      main.innerHTML = confirmation(order);
      showCartCount(0);
      showError(null);
    } catch (error) {
      for (const slot of form.querySelectorAll('[data-field]')) {
        slot.textContent = error.fields?.[slot.dataset.field] ?? '';
      }
      showError(error);
      submit.disabled = false;
    }
  });
}
