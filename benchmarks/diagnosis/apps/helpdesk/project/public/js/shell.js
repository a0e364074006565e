import { call } from './common.js';

fetch('http://collect.tallyho.invalid/v1/pageview', { method: 'POST', body: location.pathname }).catch(() => {
  console.warn('pageview was not recorded');
});

call('/portal/whoami').catch((error) => console.error('portal:', error.message));

const bell = document.querySelector('#bell');

async function poll() {
  try {
    bell.textContent = (await call('/notifications')).unread;
  } catch {
    bell.textContent = '?';
  }
  setTimeout(poll, window.LANTERN.pollSeconds * 1000);
}

if (bell) poll();
