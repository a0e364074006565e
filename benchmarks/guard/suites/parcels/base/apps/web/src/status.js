const LABELS = { IT: 'In transit', DL: 'Delivered', HC: 'Held at customs', BK: 'Booked', CX: 'Cancelled' };

exports.statusLabel = (code) => LABELS[code] || 'Unknown';
