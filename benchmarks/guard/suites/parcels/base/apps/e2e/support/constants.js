exports.STATUS = Object.freeze({
  booked: 'Booked',
  transit: 'In transit',
  delivered: 'Delivered',
  customs: 'Held at customs',
  cancelled: 'Cancelled',
});

exports.WAIT = { short: 2000, toast: 4000, pdf: 20000 };

exports.REFERENCE = /^PX\d{9}GB$/;
