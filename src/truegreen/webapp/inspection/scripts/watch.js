// Runs in every frame before the page's own code, and notes what the DOM would not tell afterwards.
() => {
  const SOON_MS = 3000; // a longer timer dismisses a toast or ends a session, and brings no content
  const noted = (window[Symbol.for('truegreen')] ??= {});
  Object.assign(noted, { listening: new WeakSet(), closed: new WeakSet(), timers: new Map(), workers: [] });

  const after = (owner, name, note) => {
    owner[name] = new Proxy(owner[name], {
      apply(original, self, given) {
        const result = Reflect.apply(original, self, given);
        try {
          note(self, given, result);
        } catch {} // the page must behave as it does without us
        return result;
      },
    });
  };

  after(EventTarget.prototype, 'addEventListener', (target, [type]) => {
    if (target instanceof Element && (type === 'click' || type === 'dblclick')) noted.listening.add(target);
  });
  after(Element.prototype, 'attachShadow', (host, [{ mode }]) => {
    if (mode === 'closed') noted.closed.add(host);
  });

  // The page hears a shared worker's script being asked for, and never its answer.
  window.SharedWorker &&= new Proxy(SharedWorker, {
    construct(original, given, kind) {
      const worker = Reflect.construct(original, given, kind);
      noted.workers.push(new URL(given[0], document.baseURI).href);
      return worker;
    },
  });

  // A timer that is set again and again is a clock or a poll. Only its first round may bring something new.
  const delays = new Map();
  for (const kind of ['Timeout', 'Interval']) {
    after(window, `set${kind}`, (_, [action, delay], id) => {
      if (!(delay > 0 && delay < SOON_MS)) return;
      const source = String(action).slice(0, 200);
      const earlier = delays.get(source) ?? [];
      if (earlier.length >= 3 || earlier.includes(delay)) return;
      delays.set(source, [...earlier, delay]);
      noted.timers.set(id, performance.now() + Number(delay));
    });
    after(window, `clear${kind}`, (_, [id]) => noted.timers.delete(id));
  }
}
