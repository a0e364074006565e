const PROVIDER = 'http://api.fxfeed.invalid';

export async function rateFor(currency) {
  const response = await fetch(`${PROVIDER}/v1/latest?base=${currency}`);
  if (!response.ok) throw new Error(`Rate service answered ${response.status}`);
  return (await response.json()).rates.EUR;
}

export function convert(cents, rate, feePercent) {
  return Math.round(cents * rate * (1 + feePercent / 100));
}
