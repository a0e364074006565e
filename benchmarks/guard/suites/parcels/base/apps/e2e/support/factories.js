var counter = 0;

function unique(prefix) {
  counter += 1;
  return prefix + '-' + Date.now().toString(36) + counter;
}

function makeRecipient(overrides) {
  return Object.assign(
    {
      name: unique('Ines'),
      street: '14 Tanner Row',
      postcode: 'YO1 6JB',
      phone: '07700 900' + Math.floor(100 + Math.random() * 900),
    },
    overrides,
  );
}

module.exports = { unique, makeRecipient };
