const fs = require('node:fs');
const path = require('node:path');
const { json } = require('node:stream/consumers');

const WAREHOUSE_URL = process.env.WAREHOUSE_URL || 'http://127.0.0.1:4371';
const FEEDBACK_LOG = path.join(__dirname, '..', 'var', 'feedback.jsonl');

let responses = 0;

function reply(res, status, body) {
  res.writeHead(status, { 'Content-Type': 'application/json' });
  res.end(JSON.stringify(body));
}

async function kpis(req, res) {
  let upstream;
  try {
    upstream = await fetch(`${WAREHOUSE_URL}/query?quarter=Q3`, { signal: AbortSignal.timeout(1500) });
  } catch (error) {
    const status = error.name === 'TimeoutError' ? 504 : 502;
    return reply(res, status, { error: `warehouse: ${error.cause?.message || error.message}` });
  }
  if (!upstream.ok) return reply(res, 502, { error: `warehouse answered ${upstream.status}` });

  const { rows } = await upstream.json();
  reply(res, 200, {
    revenueCents: rows.reduce((sum, row) => sum + row.revenue_cents, 0),
    customers: rows.reduce((sum, row) => sum + row.customers, 0),
    regions: rows.map((row) => ({ name: row.region, revenueCents: row.revenue_cents })),
  });
}

async function feedback(req, res) {
  const { comment } = await json(req);
  if (!comment) return reply(res, 400, { error: 'A comment is required' });
  fs.mkdirSync(path.dirname(FEEDBACK_LOG), { recursive: true });
  fs.appendFileSync(FEEDBACK_LOG, JSON.stringify({ comment }) + '\n');
  responses += 1;
  reply(res, 201, { responses });
}

const routes = {
  'GET /api/kpis': kpis,
  'POST /api/feedback': feedback,
};

module.exports = async (req, res, pathname) => {
  const route = routes[`${req.method} ${pathname}`];
  return route ? route(req, res) : reply(res, 404, { error: 'No such endpoint' });
};
