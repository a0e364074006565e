// Stands in for the DaysOff calendar service.
import { createServer } from 'node:http';

let quota = Number(process.env.CALENDAR_QUOTA ?? 1000);

createServer((req, res) => {
  res.setHeader('Access-Control-Allow-Origin', '*');
  res.setHeader('Content-Type', 'application/json');
  if (req.url === '/health') return res.end('{}');
  if (quota-- <= 0) {
    res.writeHead(429, { 'Retry-After': '3600' });
    return res.end(JSON.stringify({ message: 'Hourly quota used up' }));
  }
  res.end(JSON.stringify({ holidays: ['Freedom Day', 'Labour Day', 'Portugal Day'] }));
}).listen(4331, '127.0.0.1');
