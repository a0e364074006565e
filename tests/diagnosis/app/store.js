const STATIONS = [
  { name: 'Harbour', free: 14, docks: 20 },
  { name: 'Castle', free: 6, docks: 12 },
];
let taken = 0;

function load(rows) {
  return new Promise((resolve) => {
    resolve(rows);
  });
}

exports.stations = () => load(STATIONS);

exports.takeBike = async () => {
  taken += 1;
  return { number: 40 + taken };
};

exports.reset = () => {
  taken = 0;
};
