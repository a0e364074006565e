// Prices are in pence.
const ADULT = 1240;
const CHILD_SHARE = 0.5;
const BICYCLE = 300;

function quote({ adults = 0, children = 0, bicycles = 0 }) {
  const people = adults * ADULT + children * Math.round(ADULT * CHILD_SHARE);
  const total = people + bicycles * BICYCLE;
  return { total: (total / 100).toFixed(2), currency: 'GBP' };
}

module.exports = { quote };
