const http = require('http');
const { quote } = require('./src/rates');
const { statusLabel } = require('./src/status');

http
  .createServer((req, res) => {
    const url = new URL(req.url, 'http://localhost');
    const q = url.searchParams;
    if (url.pathname === '/api/quote') return res.end(quote(q.get('zone'), Number(q.get('kg')), q.get('service')));
    if (url.pathname === '/api/status') return res.end(statusLabel(q.get('code')));
    res.end('<h1>Parcels</h1>');
  })
  .listen(process.env.PORT || 4300);
