import { api } from '../api.js';
import { html } from '../html.js';
import { showError } from '../layout.js';

function destination() {
  const next = new URLSearchParams(location.search).get('next') ?? '';
  return /^\/[a-z]+$/.test(next) ? next : '/';
}

export async function loginPage(main) {
  main.innerHTML = html`
    <form class="panel narrow">
      <h1>Sign in</h1>
      <label for="email">Email</label>
      <input id="email" name="email" type="email" autocomplete="username" required />
      <label for="password">Password</label>
      <input id="password" name="password" type="password" autocomplete="current-password" required />
      <button id="login-submit">Sign in</button>
    </form>
  `;
  main.querySelector('form').addEventListener('submit', (event) => {
    event.preventDefault();
    const credentials = Object.fromEntries(new FormData(event.target));
    api('POST', '/session', credentials).then(() => location.assign(destination()), showError);
  });
}
