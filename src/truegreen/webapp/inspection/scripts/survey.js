// Numbers a frame's nodes in the order in which they are drawn, and describes those that matter.
// Roles are Playwright's own, noted just before. `Node` in survey.py describes the answer.
({ controlRoles, describe, whole }) => {
  const FIELDS = 'input:not([type=hidden]), select, textarea, button, a[href], summary';
  const noted = window[Symbol.for('truegreen')];
  const { roles, chosen } = noted;
  const [nodes, found, pieces] = [[], [], []];
  // A form's fields hide its members of the same name.
  const is = (element, selector) => Element.prototype.matches.call(element, selector);
  const hasModal = [...roles].some(([one]) => is(one, ':modal, [aria-modal=true]'));
  const tidy = (text) => (text ?? '').replace(/\s+/g, ' ').trim();

  const childrenOf = (element) => {
    if (element.localName === 'slot' && element.assignedNodes().length) return element.assignedNodes();
    if (['select', 'textarea', 'iframe', 'noscript'].includes(element.localName)) return [];
    const all = [...(element.shadowRoot ?? element).childNodes];
    return is(element, 'details:not([open])') ? all.filter((one) => one.localName === 'summary') : all;
  };
  const isDrawn = (element, style) => {
    const box = element.getBoundingClientRect();
    return style.visibility === 'visible' && box.width > 1 && box.height > 1;
  };
  const kindOf = (element, style, above) => {
    if (controlRoles.includes(roles.get(element))) return 'control';
    if (is(element, 'input[type=file]')) return 'control';
    if (above.ignored || !isDrawn(element, style)) return '';
    if (is(element, 'iframe, frame')) return 'frame';
    if (noted.closed?.has(element)) return 'closed';
    if (is(element, `${FIELDS}, audio[controls], video[controls]`)) return 'control';
    if (element.isContentEditable && !element.parentElement?.isContentEditable) return 'control';
    if (above.inControl || is(element, 'html, body')) return '';
    // A label is the way to a checkbox that is styled away. Any other label only repeats its field.
    if (is(element, 'label') && element.control) return element.control.checkVisibility() ? '' : 'clickable';
    if (style.cursor === 'pointer' && above.cursor !== 'pointer') return 'clickable';
    return element.onclick || noted.listening?.has(element) ? 'listening' : '';
  };

  const addText = (node, above) => {
    const text = tidy(node.data);
    const last = found.at(-1);
    if (above.shown && text) pieces.push({ id: nodes.length, text, inControl: above.inControl });
    if (!above.shown || above.spoken || !above.inView) return;
    if (last?.kind === 'text' && last.block === above.block) last.text += node.data;
    else if (text) {
      const id = nodes.length;
      found.push({ id, end: id, parent: above.id, kind: 'text', text: node.data, block: above.block });
    }
  };

  const walk = (node, above) => {
    if (node.nodeType === Node.TEXT_NODE) {
      addText(node, above);
      nodes.push(node);
    }
    if (node.nodeType !== Node.ELEMENT_NODE) return;
    const style = getComputedStyle(node);
    const id = nodes.push(node) - 1;
    const role = roles.get(node) ?? '';
    const inView = above.inView || chosen.has(node);
    if (style.display === 'none') {
      // A styled upload button hides its field, and only the field takes files.
      if (is(node, 'input[type=file]')) {
        found.push({ id, end: id, parent: above.id, kind: 'control', role, in_view: inView });
      }
      return;
    }
    const ignored = above.ignored || (hasModal && is(node, '[aria-hidden=true], [inert]'));
    const kind = kindOf(node, style, { ...above, ignored });
    const entry = { id, parent: above.id, kind, role, in_view: inView };
    const at = found.push(entry);
    const isInline = style.display === 'inline' || style.display === 'contents';
    // Plain inline elements are dropped, so that the words around them stay one text.
    const isKept = !isInline || kind || role || node.id || node.dataset?.testid || node.shadowRoot;
    if (!isKept) found.pop();
    const isControl = kind === 'control' || kind === 'clickable';
    const here = {
      id: isKept ? id : above.id,
      block: isInline ? above.block : id,
      cursor: style.cursor,
      shown: style.visibility === 'visible',
      inControl: above.inControl || isControl,
      spoken: above.spoken || kind === 'control' || ['heading', 'alert', 'status'].includes(role),
      ignored,
      inView,
    };
    for (const child of childrenOf(node)) walk(child, here);
    entry.end = nodes.length - 1;
    if (kind !== 'listening' && kind !== 'clickable') return;
    // A listener above other controls, or on an empty toolbar, is a delegate. A mere wrapper adds nothing.
    const inner = found.slice(at).filter((one) => one.kind === 'control' || one.kind === 'clickable');
    const isWrapper = inner.length && inner.every((one) => one.kind === 'control') && !hasOwnText(at, inner);
    const isDelegate = kind === 'listening' && (inner.length || (role && !piecesIn(entry).length));
    entry.kind = isDelegate || isWrapper ? '' : 'clickable';
  };
  const piecesIn = ({ id, end }) => {
    let [low, high] = [0, pieces.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (pieces[middle].id < id) low = middle + 1;
      else high = middle;
    }
    while (pieces[high]?.id <= end) high++;
    return pieces.slice(low, high);
  };
  const hasOwnText = (at, inner) =>
    piecesIn(found[at - 1]).some(({ id }) => !inner.some((one) => one.id <= id && id <= one.end));

  walk(document.documentElement, { id: -1, inView: whole });
  Object.assign(noted, { nodes, numbers: new Map(nodes.map((node, id) => [node, id])) });

  const byId = new Map(found.map((one) => [one.id, one]));
  const wanted = new Set();
  for (let one of found.filter((one) => one.kind || one.role)) {
    for (; one && !wanted.has(one); one = byId.get(one.parent)) wanted.add(one);
  }
  const uses = new Map();
  for (const { text } of pieces) uses.set(text, (uses.get(text) ?? 0) + 1);

  // The words that tell a row from its neighbours: rare ones first, and none that a clock would change.
  const keysOf = (texts) => {
    const weight = (text) =>
      uses.get(text) + (/\d:\d\d|\bago\b|\bnow\b/.test(text) ? 100 : /\p{L}/u.test(text) ? 0 : 1.5);
    const usable = [...new Set(texts.slice(0, 20))].filter((text) => /[\p{L}\d]/u.test(text));
    return usable.sort((a, b) => weight(a) - weight(b)).slice(0, 2);
  };
  // As JSON text: Playwright's own serialisation takes seconds on a large page.
  const described = found
    .filter((one) => wanted.has(one))
    .map((one) => {
      if (one.kind === 'text') return { ...one, text: tidy(one.text) };
      const inner = piecesIn(one);
      const texts = inner.map(({ text }) => text);
      // The buttons that end a message get lines of their own.
      const message = () => texts.slice(0, inner.findLastIndex(({ inControl }) => !inControl) + 1);
      const text = (one.kind ? texts : ['alert', 'status'].includes(one.role) ? message() : []).join(' ');
      return { ...one, text, keys: keysOf(texts), ...describe(nodes[one.id], one.kind, is) };
    });
  const secrets = nodes.filter((one) => one.type === 'password' && one.value).map((one) => one.value);
  return JSON.stringify({ nodes: described, secrets }, function (name) {
    const value = this[name]; // not the second argument: old libraries give every array a toJSON
    return typeof value === 'string' ? value.toWellFormed() : value;
  });
}
