// Stands in for the exchange-rate provider during development and tests.
import { createServer } from 'node:http';

const toEuro = { USD: 0.9, GBP: 1.2 };
const forced = Number(process.env.FX_STATUS ?? 0);

createServer((req, res) => {
  const url = new URL(req.url, 'http://api.fxfeed.invalid');
  const send = (status, body) => {
    res.writeHead(status, { 'content-type': 'application/json', 'access-control-allow-origin': '*' });
    res.end(JSON.stringify(body));
  };
  if (forced) return send(forced, { error: 'try again later' });
  if (url.pathname !== '/v1/latest') return send(404, { error: 'no such endpoint' });
  const rate = toEuro[url.searchParams.get('base')];
  if (!rate) return send(503, { error: 'no quote available' });
  send(200, { rates: { EUR: rate } });
}).listen(4461, '127.0.0.1');
