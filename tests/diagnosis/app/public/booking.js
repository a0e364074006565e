const hours = document.getElementById('hours');

function showTotal() {
  document.getElementById('total').textContent = money(priceFor(Number(hours.value)));
}

async function book() {
  const response = await fetch('/api/bookings', { method: 'POST' });
  if (!response.ok) return;
  const booking = await response.json();
  document.getElementById('status').textContent = `Bike ${booking.bike.number} is yours`;
}

showTotal();
hours.addEventListener('input', showTotal);
document.querySelector('.booking button').addEventListener('click', book);
