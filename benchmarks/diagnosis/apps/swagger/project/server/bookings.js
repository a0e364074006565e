const fs = require('node:fs');
const { ApiError } = require('./http');
const { hasSailing } = require('./timetable');

const bookings = new Map([
  ['SK-1001', { reference: 'SK-1001', sailing: 'S101', passenger: 'Ewan Flett', state: 'confirmed' }],
  ['SK-1002', { reference: 'SK-1002', sailing: 'S201', passenger: 'Isla Rendall', state: 'confirmed' }],
]);

function journal(booking) {
  if (process.env.JOURNAL_FILE) fs.appendFileSync(process.env.JOURNAL_FILE, `${JSON.stringify(booking)}\n`);
}

function create({ sailing, passenger, date }) {
  if (!passenger) throw new ApiError(422, 'A passenger name is required');
  if (!hasSailing(sailing)) throw new ApiError(422, 'That sailing does not exist');
  if (new Date(date) < new Date()) throw new ApiError(422, `The travel date ${date} is in the past`);
  const booking = { reference: `SK-${1001 + bookings.size}`, sailing, passenger, date, state: 'confirmed' };
  journal(booking);
  bookings.set(booking.reference, booking);
  return booking;
}

function find(reference) {
  if (!bookings.has(reference)) throw new ApiError(404, 'No booking has that reference');
  return bookings.get(reference);
}

function cancel(reference) {
  return Object.assign(find(reference), { state: 'cancelled' });
}

module.exports = { cancel, create, find };
