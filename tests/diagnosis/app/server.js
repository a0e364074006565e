const store = require('./store.js');

function isSignedIn(request) {
  return (request.headers.cookie ?? '').includes('session=');
}

module.exports = {
  'GET /api/stations': async (request, reply) => {
    reply.json(await store.stations());
  },

  'POST /api/bookings': async (request, reply) => {
    const bike = await store.takeBike();
    reply.json({ bike });
  },

  'POST /api/reset': (request, reply) => {
    store.reset();
    reply.json({});
  },

  'POST /login': (request, reply) => {
    reply.send(302, { 'set-cookie': 'session=rider', location: '/account' });
  },

  'GET /account': (request, reply) => {
    if (!isSignedIn(request)) return reply.redirect('/login.html');
    reply.html('<title>Account</title><h1>Your rides</h1>');
  },
};
