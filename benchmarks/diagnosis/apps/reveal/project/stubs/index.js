// Local stand-ins for the data warehouse (4371) and SlidePulse, our poll vendor (4372).
const http = require('node:http');

const rows = [
  { region: 'Americas', revenue_cents: 61240050, customers: 1412 },
  { region: 'Europe', revenue_cents: 48310025, customers: 1108 },
  { region: 'Asia Pacific', revenue_cents: 18902000, customers: 394 },
];

http
  .createServer((req, res) => {
    res.writeHead(200, { 'Content-Type': 'application/json' });
    res.end(JSON.stringify({ rows }));
  })
  .listen(4371, '127.0.0.1');

http
  .createServer((req, res) => {
    const answer = (body) => {
      res.writeHead(200, { 'Content-Type': 'application/json', 'Access-Control-Allow-Origin': '*' });
      res.end(JSON.stringify(body));
    };
    if (req.method === 'POST') setTimeout(() => answer({ share: 0.42 }), 800);
    else answer({ options: ['Offline mode', 'Dark theme', 'Audit log'] });
  })
  .listen(4372, '127.0.0.1');
