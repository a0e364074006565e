const bookings = require('./bookings');
const { quote } = require('./fares');
const { ApiError, readJson } = require('./http');
const { nextHighWater } = require('./tides');
const timetable = require('./timetable');

const SANDBOX_KEY = 'sandbox-demo-key';

function requireKey(request) {
  if (request.headers['x-api-key'] !== SANDBOX_KEY) throw new ApiError(401, 'An API key is required');
}

async function route(request, url) {
  const [resource, id, detail] = url.pathname.split('/').slice(2);
  const query = Object.fromEntries(url.searchParams);

  if (resource === 'ports' && detail === 'tide') return [200, await nextHighWater(id)];
  if (resource === 'ports') return [200, timetable.ports()];
  if (resource === 'sailings') return [200, await timetable.sailingsFrom(query.from)];
  if (resource === 'fares' && id === 'quote') return [200, quote(query)];
  if (resource === 'bookings') {
    requireKey(request);
    if (request.method === 'POST') return [201, bookings.create(await readJson(request))];
    if (request.method === 'DELETE') return [200, bookings.cancel(id)];
    return [200, bookings.find(id)];
  }
  throw new ApiError(404, 'No such endpoint');
}

module.exports = { route };
