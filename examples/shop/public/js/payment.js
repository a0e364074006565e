// Stands in for a payment provider's frame: the shop gets a token, never the card number.
const card = document.querySelector('#card');
const status = document.querySelector('#card-status');

function tokenize() {
  const digits = card.value.replaceAll(' ', '');
  const valid = /^\d{16}$/.test(digits);
  if (digits) status.textContent = valid ? `Card ending in ${digits.slice(-4)}` : 'Enter all 16 digits';
  parent.postMessage({ paymentToken: valid ? `tok_${digits.slice(-4)}` : null }, location.origin);
}

card.addEventListener('input', tokenize);
tokenize();
