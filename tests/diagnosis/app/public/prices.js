const HOURLY_RATE = 7.5;

function priceFor(hours) {
  return hours * HOURLY_RATE;
}

function money(amount) {
  return `$${amount.toFixed(2)}`;
}
