exports.API_KEY = 'sandbox-demo-key';

exports.OPERATIONS = {
  ports: 'Timetable-listPorts',
  tide: 'Timetable-getTide',
  sailings: 'Timetable-listSailings',
  quote: 'Fares-quoteFare',
  book: 'Bookings-createBooking',
  lookUp: 'Bookings-getBooking',
  cancel: 'Bookings-cancelBooking',
};

exports.LABELS = {
  tryOut: 'Try it out',
  execute: 'Execute',
  filter: 'Filter by tag',
};

exports.FARES = {
  family: '37.20',
  cyclist: '15.40',
};

exports.MESSAGES = {
  unknownReference: 'No booking has that reference',
  noPassenger: 'A passenger name is required',
  required: 'Required field is not provided',
};
