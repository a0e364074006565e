export default {
  id: 'feedback',
  init() {
    const form = document.querySelector('#feedback');
    form?.addEventListener('submit', async (event) => {
      event.preventDefault();
      const response = await fetch('/api/feedback', {
        method: 'POST',
        headers: { 'Content-Type': 'application/json' },
        body: JSON.stringify({ comment: form.elements.comment.value }),
      });
      const { responses } = await response.json();
      form.querySelector('output').textContent = response.ok
        ? `Thanks! Responses so far: ${responses}`
        : 'Sorry, that did not go through.';
    });
  },
};
