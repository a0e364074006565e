// One look at whether a frame is still being built. `Pulse` in settling.py describes the answer.
() => {
  const WAITING_WORDS = /^(?:loading|(?:loading|please wait)\b.{0,40}(?:\.\.\.|…))$/i;
  const noted = (window[Symbol.for('truegreen')] ??= {});
  const shapes = (noted.shapes ??= new Set());
  const contents = (noted.contents ??= new Set());
  const [shapesBefore, contentsBefore] = [shapes.size, contents.size];
  let [content, busy, empty] = [0, '', true];

  const is = (element, selector) => Element.prototype.matches.call(element, selector); // as in survey.js
  const mixed = (hash, text) => {
    for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
    return hash;
  };
  const spins = (element) =>
    /spin|load|skeleton/i.test(element.getAttribute('class') ?? '') &&
    element
      .getAnimations({ subtree: true })
      .some((one) => one.playState === 'running' && one.effect.getTiming().iterations === Infinity);
  const signOfWork = (element) => {
    if (element.getAttribute('aria-busy') === 'true') return 'an element with aria-busy';
    if (is(element, 'progress:indeterminate, [role=progressbar]:not([aria-valuenow])')) {
      return 'a progress bar';
    }
    return spins(element) ? 'a spinner' : '';
  };
  const isSeen = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    element.getBoundingClientRect().height > 0;

  const walk = (parent, above) => {
    for (const node of [...(parent.shadowRoot?.childNodes ?? []), ...parent.childNodes]) {
      if (node.nodeType === Node.TEXT_NODE) {
        const text = node.data.trim();
        if (!text) continue;
        empty = false;
        shapes.add(mixed(above, '#text'));
        content = mixed(content, text.replace(/\d+/g, '0')); // a clock says nothing new
        if (!busy && WAITING_WORDS.test(text) && isSeen(parent)) busy = `the text “${text}”`;
      } else if (node.nodeType === Node.ELEMENT_NODE) {
        if (!node.checkVisibility() && getComputedStyle(node).display !== 'contents') continue;
        const shape = mixed(above, node.localName);
        shapes.add(shape);
        content = mixed(content, node.localName);
        empty &&= !is(node, 'input, button, select, textarea, img, svg, canvas, video, iframe');
        const sign = busy ? '' : signOfWork(node);
        if (sign && isSeen(node)) busy = sign;
        walk(node, shape);
      }
    }
  };
  if (document.body) walk(document.body, 0);
  contents.add(content);

  return {
    new_shape: shapes.size > shapesBefore,
    new_content: contents.size > contentsBefore,
    busy: document.readyState === 'loading' ? 'a document that is not loaded' : busy,
    empty: empty && document.scripts.length > 0,
    workers: noted.workers ?? [],
    timer: [...(noted.timers?.values() ?? [])].some((due) => due > performance.now()),
  };
}
