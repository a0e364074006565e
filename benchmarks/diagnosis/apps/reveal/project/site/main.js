import Reveal from '../js/index.js';
import Markdown from '../plugin/markdown/plugin.js';
import Search from '../plugin/search/plugin.js';
import Feedback from './feedback.js';
import Kpis from './kpis.js';
import Poll from './poll.js';

window.Reveal = Reveal;

const footer = document.createElement('footer');
footer.className = 'deck-footer';
footer.textContent = `© ${new Date().getFullYear()} Larkspur Labs`;
document.body.append(footer);

Reveal.initialize({
  hash: true,
  slideNumber: 'c/t',
  transition: 'none',
  controlsTutorial: false,
  plugins: [Markdown, Search, Kpis, Poll, Feedback],
  ...window.deckOptions,
});
