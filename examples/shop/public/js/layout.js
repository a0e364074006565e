import { api } from './api.js';
import { html } from './html.js';

function accountLinks(user) {
  if (!user) return html`<a href="/login">Sign in</a>`;
  return html`
    <span class="greeting">Hello, ${user.name}</span>
    <button id="sign-out" class="link">Sign out</button>
  `;
}

export function renderLayout(root, { user, cartCount }) {
  root.innerHTML = html`
    <header class="site-header">
      <a class="brand" href="/"><img src="/logo.svg" alt="" />Fernhill Coffee</a>
      <nav aria-label="Main">
        <a href="/orders">Orders</a>
        <a href="/cart">Cart <span class="badge" data-testid="cart-count">${cartCount}</span></a>
        ${accountLinks(user)}
      </nav>
    </header>
    <p id="notice" role="alert" hidden></p>
    <main></main>
    <footer class="muted">Roasted on Mondays, shipped on Tuesdays.</footer>
  `;
  root.querySelector('#sign-out')?.addEventListener('click', async () => {
    await api('DELETE', '/session');
    location.assign('/');
  });
  return root.querySelector('main');
}

export function showCartCount(count) {
  document.querySelector('.badge').textContent = count;
}

export function showError(error) {
  const notice = document.querySelector('#notice');
  notice.textContent = error?.message ?? '';
  notice.hidden = !error;
}
