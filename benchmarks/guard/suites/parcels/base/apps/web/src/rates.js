const BASE = { UK: 3.2, EU: 9.5, World: 18 };
const PER_KG = { UK: 0.8, EU: 2.1, World: 4.5 };

exports.quote = function (zone, kg, service) {
  const price = BASE[zone] + PER_KG[zone] * kg;
  return '£' + (service === 'Express' ? price * 1.5 : price).toFixed(2);
};
