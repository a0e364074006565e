const fs = require('fs');
const path = require('path');

// Good enough for our files: no quoted commas.
function readCsv(name) {
  const text = fs.readFileSync(path.join(__dirname, '..', 'data', name), 'utf8');
  const [head, ...lines] = text.trim().split(/\r?\n/);
  const keys = head.split(',');
  return lines.map((line) => Object.fromEntries(line.split(',').map((cell, i) => [keys[i], cell])));
}

module.exports = { readCsv };
