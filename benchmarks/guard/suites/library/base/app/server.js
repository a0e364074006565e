const http = require('node:http');
const { LOAN_DAYS, MAX_LOANS } = require('./rules');

http
  .createServer((req, res) => {
    if (req.url === '/api/policy') {
      res.setHeader('content-type', 'application/json');
      return res.end(JSON.stringify({ loanDays: LOAN_DAYS, maxLoans: MAX_LOANS }));
    }
    res.setHeader('content-type', 'text/html');
    res.end('<!doctype html><title>Shelfmark</title><main id="root"></main>');
  })
  .listen(4310, 'localhost');
