// Local stand-ins for the vendors (4421) and the customer directory (4422).
import { createServer } from 'node:http';

const SCRIPTS = {
  '/bubble.js': 'setTimeout(() => window.ChatterboxSettings.theme, 30);',
  '/inkpad-3.min.js': String.raw`window.Inkpad = {
    render: (text) => text.replace(/</g, '&lt;').replace(/\*\*(.+?)\*\*/g, '<strong>$1</strong>'),
  };`,
};

const CUSTOMERS = {
  'oakline.invalid': { company: 'Oakline Joinery', plan: 'Business' },
  'brightmill.invalid': { company: 'Brightmill Foods', plan: 'Starter' },
  'corvid.invalid': { company: 'Corvid Labs', plan: 'Enterprise' },
};

// About what the real directory takes.
const DIRECTORY_LATENCY = 600;

createServer((req, res) => {
  const customer = CUSTOMERS[req.url.split('/')[2]];
  setTimeout(() => res.writeHead(customer ? 200 : 404).end(JSON.stringify(customer ?? {})), DIRECTORY_LATENCY);
}).listen(4422, '127.0.0.1');

createServer((req, res) => {
  if (req.url === '/') return res.end('ok');
  if (SCRIPTS[req.url]) return res.writeHead(200, { 'content-type': 'text/javascript' }).end(SCRIPTS[req.url]);
  res.writeHead(503, { 'access-control-allow-origin': '*' }).end('Service Unavailable');
}).listen(4421, '127.0.0.1');
