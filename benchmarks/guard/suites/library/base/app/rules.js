exports.LOAN_DAYS = 21;
exports.MAX_LOANS = 5;

// 25 cents a day, capped at five dollars.
exports.fineCents = (daysLate) => Math.min(Math.max(daysLate, 0) * 25, 500);
