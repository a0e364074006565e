// Stands in for the hosted status page and the harbour office, at about their real speed.
const http = require('node:http');

http
  .createServer((request, response) => {
    const reply = (status, body) => {
      response.writeHead(status, { 'Content-Type': 'application/json', 'Access-Control-Allow-Origin': '*' });
      response.end(JSON.stringify(body));
    };
    if (request.url.startsWith('/tides/')) return setTimeout(reply, 900, 200, { high: '13:52' });
    if (process.env.BEACON_STATUS) return reply(Number(process.env.BEACON_STATUS), { message: 'Try again later' });
    reply(200, { summary: 'All systems operational' });
  })
  .listen(4401, '127.0.0.1');
