const form = document.querySelector('.filters');
const rows = [...document.querySelectorAll('.operations tr')];
const texts = rows.map((row) => row.textContent.toLowerCase());

function filter() {
  const words = form.querySelector('input').value.toLowerCase().split(/\s+/);
  const state = form.querySelector('select').value;
  rows.forEach((row, at) => {
    row.hidden = (state && row.dataset.state !== state) || !words.every((word) => texts[at].includes(word));
  });
  for (const section of document.querySelectorAll('section')) {
    section.hidden = !section.querySelector('tr:not([hidden])');
  }
  const shown = rows.filter((row) => !row.hidden).length;
  form.querySelector('[role=status]').textContent = shown < rows.length ? `${shown} of ${rows.length}` : '';
}

form.hidden = false;
form.addEventListener('input', filter);
form.addEventListener('submit', (event) => event.preventDefault());
