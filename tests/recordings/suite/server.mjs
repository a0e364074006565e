// One page with a frame, a shadow root, a login form and an API that fails in three ways.
import { createServer } from 'node:http';

const page = `<!doctype html><title>Kiosk</title><link rel="stylesheet" href="/style.css">
<h1>Kiosk</h1><p data-testid="total">Total: $12</p>
<label>Password <input type="password" id="pw"></label>
<button id="save" onclick="save()">Save</button><p id="saved"></p>
<button id="crash" onclick="window.cart.items.push(1)">Crash</button>
<button class="gone">Archive</button>
<ul><li>Tea</li><li>Tea</li></ul>
<div style="position:relative"><button id="under">Under</button><div id="banner"></div></div>
<star-rating></star-rating><iframe id="card" src="/frame"></iframe>
<script>
customElements.define('star-rating', class extends HTMLElement {
  connectedCallback() { this.attachShadow({ mode: 'open' }).innerHTML = '<b class="stars">4 stars</b>'; }
});
async function save() {
  fetch('/api/never');
  const headers = { authorization: 'Bearer bearer-0f9a8b7c6d5e' };
  const reply = await fetch('/api/save?token=query-1a2b3c4d5e', { method: 'POST', headers, body: pw.value });
  if (reply.ok) saved.textContent = 'Saved'; else console.error('save failed for', pw.value, document.cookie);
}
</script>`;

const replies = {
  '/': [200, 'text/html', page],
  '/frame': [200, 'text/html', '<button>Pay</button>'],
  '/style.css': [200, 'text/css', '.gone{display:none}#banner{position:absolute;inset:0}'],
  '/api/save': [500, 'application/json', '{"error":"TypeError: order.lines is not iterable"}'],
};

createServer((request, response) => {
  const path = request.url.split('?')[0];
  if (path === '/api/never') return;
  const [status, type, body] = replies[path] ?? [404, 'text/plain', 'Not found'];
  response.writeHead(status, { 'content-type': type, 'set-cookie': 'sid=cookie-9e8d7c6b5a' }).end(body);
}).listen(4390, '127.0.0.1');
