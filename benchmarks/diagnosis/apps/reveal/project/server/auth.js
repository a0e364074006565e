const { randomUUID } = require('node:crypto');
const { text } = require('node:stream/consumers');

const tickets = new Set();

exports.signIn = async (req, res) => {
  const passcode = new URLSearchParams(await text(req)).get('passcode');
  if (!passcode || passcode !== process.env.BOARD_PASSCODE) {
    return res.writeHead(303, { Location: '/login.html?denied' }).end();
  }
  const ticket = randomUUID();
  tickets.add(ticket);
  res.writeHead(303, { 'Set-Cookie': `ticket=${ticket}; Path=/; HttpOnly`, Location: '/board.html' }).end();
};

exports.isSignedIn = (req) => tickets.has(/ticket=([\w-]+)/.exec(req.headers.cookie || '')?.[1]);
