import { percent } from './format.js';

const VENDOR = 'http://api.slidepulse.test:4372/v1/polls';

async function vote(box, choice) {
  const result = box.querySelector('.poll-result');
  result.textContent = 'Counting…';
  const response = await fetch(`${VENDOR}/${box.dataset.poll}/votes`, { method: 'POST', body: choice });
  const { share } = await response.json();
  result.textContent = `${percent(share)} agree with you`;
}

async function load(box) {
  const response = await fetch(`${VENDOR}/${box.dataset.poll}`);
  const { options = [] } = await response.json();
  for (const choice of options) {
    const button = document.createElement('button');
    button.textContent = choice;
    button.addEventListener('click', () => vote(box, choice));
    box.querySelector('.poll-options').append(button);
  }
}

export default {
  id: 'poll',
  init() {
    document.querySelectorAll('[data-poll]').forEach((box) => {
      load(box).catch((error) => console.warn('Poll not loaded:', error.message));
    });
  },
};
