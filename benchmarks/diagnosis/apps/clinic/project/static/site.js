const POSTCODE_API = 'http://api.postfinder.invalid/v2/postcodes/';

// A button with data-opens shows the dialog of that id.
document.addEventListener('click', (event) => {
  const opener = event.target.closest('[data-opens]');
  if (opener) document.getElementById(opener.dataset.opens).showModal();
});

// A button with data-needs stays disabled until that box is ticked.
for (const button of document.querySelectorAll('[data-needs]')) {
  const box = document.getElementById(button.dataset.needs);
  box.addEventListener('change', () => {
    button.disabled = !box.checked;
  });
}

async function lookUpAddress() {
  const postcode = document.getElementById('postcode').value.replaceAll(' ', '');
  const problem = document.getElementById('lookup-problem');
  problem.textContent = '';
  try {
    const response = await fetch(POSTCODE_API + encodeURIComponent(postcode));
    if (!response.ok) throw new Error(`status ${response.status}`);
    const { street, town } = await response.json();
    document.getElementById('id_address').value = `${street}, ${town}`;
  } catch {
    problem.textContent = 'We could not find it. Please type it in.';
  }
}

document.getElementById('lookup')?.addEventListener('click', lookUpAddress);
