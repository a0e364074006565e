"use strict";

const PAGE = 100;
const { phrases, rules, requirements, findings, cases } = JSON.parse(document.getElementById("data").textContent);
const requirementTexts = new Map(requirements);
const dialog = document.querySelector("dialog");
const number = new Intl.NumberFormat(document.documentElement.lang).format;

// Strings become text nodes, so nothing that a case says is ever read as markup.
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

const tag = (kind, text = phrases[`kind.${kind}`]) => make("span", `tag ${kind}`, make("i"), text);

function caseButton(position) {
  const button = make("button", `case ${cases[position].kind}`, make("i"), cases[position].id);
  button.dataset.case = position;
  button.title = cases[position].title;
  return button;
}

function findingRow(finding) {
  const quotes = finding.quotes.map((quote) =>
    make(
      "p",
      "quote",
      "case" in quote ? caseButton(quote.case) : make("b", "", quote.subject),
      quote.excerpt && make("q", "", quote.excerpt),
      make("span", "quiet", quote.place),
    ),
  );
  return make(
    "div",
    "finding",
    make("div", "", tag(finding.kind), make("p", "rule", rules[finding.rule])),
    make("div", "", make("p", "", finding.message), ...quotes),
  );
}

function caseRow(position) {
  const one = cases[position];
  const standing = one.findings.map((at) => findings[at]).filter((finding) => finding.kind !== "pass");
  const kinds = new Map(standing.reverse().map((finding) => [rules[finding.rule].split(" ")[1], finding.kind]));
  const row = make(
    "tr",
    "",
    make("td", "", caseButton(position)),
    make("td", "", one.title),
    make("td", "", one.requirements.join(", ")),
    make("td", "number", number(one.steps.length)),
    make("td", "number", String(one.score ?? "–")),
    make("td", "", ...[...kinds].reverse().map(([name, kind]) => tag(kind, name))),
  );
  row.dataset.case = position;
  return row;
}

function terms(pairs) {
  return make("dl", "", ...pairs.flatMap(([name, text]) => [make("dt", "", name), make("dd", "", text)]));
}

function stepsTable(steps, hasResult) {
  const columns = ["steps", "data", "expected"]
    .map((part, at) => ({ part, at }))
    .filter(({ part, at }) => steps.some((step) => step[at]) || (part === "expected" && !hasResult));
  const heads = columns.map(({ part }) => make("th", "", phrases[`part.${part}`]));
  const body = make("tbody");
  steps.forEach((step, index) => {
    body.append(make("tr", "", make("td", "", String(index + 1)), ...columns.map(({ at }) => make("td", "", step[at]))));
  });
  return make("div", "card", make("table", "", make("thead", "", make("tr", "", make("th"), ...heads)), body));
}

function openCase(position) {
  const one = cases[position];
  const { expected, ...parts } = one.parts;
  const named = Object.entries(parts).map(([part, text]) => [phrases[`part.${part}`], text]);
  const title = make("h2", "", `${one.id} ${one.title}`);
  const score = one.score === null ? phrases["score.none"] : phrases["score.given"].replace("{n}", one.score);
  const titled = (key, content) => [make("h3", "", phrases[key]), content];
  title.id = "case-title";
  dialog.querySelector("article").replaceChildren(
    title,
    make("p", "quiet", [score, one.place].filter(Boolean).join(" · ")),
    terms([...named, ...(one.others ?? [])]),
    one.steps.length ? stepsTable(one.steps, Boolean(expected)) : make("p", "quiet", phrases["page.no_steps"]),
    expected ? terms([[phrases["part.expected"], expected]]) : "",
    ...titled(
      "findings",
      one.findings.length ? make("div", "card", ...one.findings.map((at) => findingRow(findings[at]))) : tag("clean"),
    ),
    ...(one.requirements.length
      ? titled("requirement", terms(one.requirements.map((id) => [id, requirementTexts.get(id)])))
      : []),
  );
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

// One filtered list. `choose` narrows and orders the positions by the section's own menus.
function list(id, { count, kindOf, textOf, choose = (positions) => positions, draw, step = PAGE }) {
  const section = document.getElementById(id);
  if (!section) return null;
  const search = section.querySelector("input");
  const chips = [...section.querySelectorAll(".chip")];
  const menus = Object.fromEntries([...section.querySelectorAll("select")].map((menu) => [menu.name, menu]));
  const more = section.querySelector(".ending .more");
  const texts = [];
  let matching = [];
  let drawn = 0;

  function drawMore() {
    const next = matching.slice(drawn, drawn + step);
    draw(next, drawn === 0, section.querySelector(".rows"));
    drawn += next.length;
    more.hidden = drawn === matching.length;
    section.querySelector("[role=status]").textContent = matching.length
      ? phrases["page.shown"].replace("{shown}", number(drawn)).replace("{total}", number(matching.length))
      : phrases["page.nothing"];
  }

  function update() {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const kinds = chips.filter((chip) => chip.ariaPressed === "true").map((chip) => chip.dataset.kind);
    const positions = [...Array(count).keys()].filter(
      (at) =>
        (!kinds.length || kinds.includes(kindOf(at))) &&
        words.every((word) => (texts[at] ??= textOf(at).toLowerCase()).includes(word)),
    );
    matching = choose(positions, menus);
    drawn = 0;
    drawMore();
  }

  function only({ kind, ...chosen } = {}) {
    search.value = "";
    for (const chip of chips) chip.ariaPressed = String(chip.dataset.kind === kind);
    for (const [name, menu] of Object.entries(menus)) menu.value = chosen[name] ?? "";
    update();
  }

  section.addEventListener("input", update);
  more.addEventListener("click", drawMore);
  for (const chip of chips) {
    chip.addEventListener("click", () => {
      chip.ariaPressed = String(chip.ariaPressed !== "true");
      update();
    });
  }
  update();
  return only;
}

const drawing = (row) => (positions, isFirst, rows) => rows[isFirst ? "replaceChildren" : "append"](...positions.map(row));
const matrix = [...document.querySelectorAll(".matrix tr")];

const lists = {
  coverage: list("coverage", {
    count: matrix.length,
    step: Infinity,
    kindOf: (at) => matrix[at].dataset.status,
    textOf: (at) => `${matrix[at].closest("table").caption?.textContent ?? ""} ${matrix[at].textContent}`,
    draw(positions) {
      const shown = new Set(positions);
      const parts = new Set(positions.map((at) => matrix[at].closest(".part")));
      matrix.forEach((row, at) => (row.hidden = !shown.has(at)));
      for (const part of document.querySelectorAll(".part")) part.hidden = !parts.has(part);
    },
  }),
  findings: list("findings", {
    count: findings.length,
    kindOf: (at) => findings[at].kind,
    textOf(at) {
      const { rule, message, quotes } = findings[at];
      return [rules[rule], message, ...quotes.flatMap((one) => [one.subject, one.place, one.excerpt])].join(" ");
    },
    choose: (positions, { rule }) =>
      positions.filter((at) => findings[at].kind !== "not_checked" && (!rule.value || findings[at].rule === rule.value)),
    draw: drawing((at) => findingRow(findings[at])),
  }),
  cases: list("cases", {
    count: cases.length,
    kindOf: (at) => cases[at].kind,
    textOf(at) {
      const { id, title, place, requirements, steps, parts, others = [] } = cases[at];
      return [id, title, place, requirements, steps, Object.values(parts), others].flat(2).join(" ");
    },
    choose(positions, { requirement, order }) {
      if (requirement.value) {
        const [id, , similar] = requirements[requirement.value];
        const likely = new Set(similar);
        positions = positions.filter((at) => cases[at].requirements.includes(id) || likely.has(at));
      }
      return order.value ? positions.sort((a, b) => (cases[a].score ?? -1) - (cases[b].score ?? -1)) : positions;
    },
    draw: drawing(caseRow),
  }),
};

function showSection(id) {
  const target = document.getElementById(id);
  const current = target?.closest("section") ?? document.querySelector("section");
  for (const section of document.querySelectorAll("section")) section.classList.toggle("current", section === current);
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = String(link.hash === `#${current.id}`);
  if (target?.matches("tr")) {
    if (target.hidden) lists.coverage();
    target.scrollIntoView({ block: "center" });
  }
}

// The address keeps the section for Back and for links, without the jump that a plain anchor makes.
function go(id, filters) {
  if (filters) lists[id](filters);
  if (location.hash !== `#${id}`) history.pushState(null, "", `#${id}`);
  showSection(id);
  const start = document.querySelector(filters ? `#${id} .filters` : `#${id}`);
  const { top } = start.getBoundingClientRect();
  if (top < 0 || top > innerHeight * 0.7) start.scrollIntoView();
}

document.addEventListener("click", (event) => {
  if (event.target === dialog) return dialog.close();
  const control = event.target.closest("nav a, a.tile, [data-case], [data-list], [data-rule], [data-requirement]");
  if (!control) return;
  const { list, only, rule, requirement } = control.dataset;
  if (control.matches("a.tile")) return showSection(control.hash.slice(1));
  event.preventDefault();
  if (control.hash) go(control.hash.slice(1));
  else if (list) go(list, { kind: only });
  else if (rule) go("findings", { rule });
  else if (requirement) go("cases", { requirement });
  else openCase(Number(control.dataset.case));
});
addEventListener("hashchange", () => showSection(location.hash.slice(1)));
document.documentElement.classList.add("ready");
showSection(location.hash.slice(1));
