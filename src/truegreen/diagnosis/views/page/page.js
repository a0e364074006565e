const nav = document.querySelector('nav');
const groups = [...document.querySelectorAll('.group')].map((element) => {
  const about = element.querySelector('h2').textContent + element.querySelector('.summary').textContent;
  const failures = [...element.querySelectorAll('.failure')].map((failure) => ({
    element: failure,
    text: `${about} ${failure.firstElementChild.textContent} ${failure.dataset.commits}`.toLowerCase(),
  }));
  return { element, failures, more: element.querySelector('.more'), unfolded: false };
});

function filter() {
  const wanted = nav.querySelector('input').value.toLowerCase().split(/\s+/).filter(Boolean);
  const classes = [...nav.querySelectorAll('[aria-pressed="true"]')].map((chip) => chip.dataset.class);
  let shown = 0;
  for (const group of groups) {
    const inClass = !classes.length || classes.includes(group.element.dataset.class);
    let matches = 0;
    for (const { element, text } of group.failures) {
      element.hidden = !inClass || !wanted.every((word) => text.includes(word));
      matches += !element.hidden;
    }
    const folded = !group.unfolded && !wanted.length;
    group.element.hidden = !matches;
    group.element.classList.toggle('folded', folded);
    if (group.more) group.more.hidden = !folded;
    shown += matches;
  }
  nav.querySelector('output').value = wanted.length || classes.length ? `${shown} shown` : '';
}

// Equal screenshots are embedded once.
function showPictures(failure) {
  for (const image of failure.querySelectorAll('img[data-same]:not([src])')) {
    image.src = document.getElementById(image.dataset.same).src;
  }
}

document.addEventListener('toggle', ({ target }) => showPictures(target), true);
document.querySelectorAll('.failure[open]').forEach(showPictures);
document.addEventListener('click', ({ target }) => {
  const chip = target.closest('nav .chip');
  chip?.setAttribute('aria-pressed', chip.getAttribute('aria-pressed') !== 'true');
  const unfolded = groups.find((group) => group.more === target);
  if (unfolded) unfolded.unfolded = true;
  if (chip || unfolded) filter();
  target.closest('.picture')?.closest('.column').classList.toggle('zoomed');
});
if (nav) {
  nav.hidden = false;
  nav.addEventListener('input', filter);
  filter();
}
