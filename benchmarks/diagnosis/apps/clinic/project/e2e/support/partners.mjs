// Stand-ins for the insurer, the postcode service and the card processor.
// The visitor counter has none, so its script is always a 404.
import { createServer } from 'node:http';

const cardForm = (amount) => `<!doctype html><meta charset="utf-8">
<form onsubmit="this.outerHTML = '<p>Payment received</p>'; return false">
  <label>Card number <input name="card"></label>
  <button>Pay £${(amount / 100).toFixed(2)}</button>
</form>`;

createServer((request, response) => {
  const url = new URL(request.url, 'http://partner.invalid');
  const send = (status, type, body) =>
    response.writeHead(status, { 'content-type': type, 'access-control-allow-origin': '*' }).end(body);
  const json = (body) => send(200, 'application/json', JSON.stringify(body));

  if (url.pathname === '/members/HM-204817') json({ cover: 80 });
  else if (url.pathname === '/v2/postcodes/LS61AB') json({ street: '4 Mill Lane', town: 'Leeds' });
  else if (url.pathname === '/card') send(200, 'text/html', cardForm(Number(url.searchParams.get('amount'))));
  else send(404, 'text/plain', 'Not found');
}).listen(4441, '127.0.0.1');
