const data = require(process.env.TIMETABLE_FILE || './data/timetable.json');

function ports() {
  return data.ports;
}

async function sailingsFrom(code) {
  const sailings = data.sailings.filter((sailing) => sailing.from === code);
  return sailings.sort((a, b) => a.departs.localeCompare(b.departs));
}

function hasSailing(id) {
  return data.sailings.some((sailing) => sailing.id === id);
}

module.exports = { hasSailing, ports, sailingsFrom };
