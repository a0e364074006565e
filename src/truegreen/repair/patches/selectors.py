"""Other selectors for the elements that a stale one used to find."""

import re
from collections.abc import Iterator
from itertools import islice, product

import msgspec

from truegreen.repair.patches.literals import Swap, rebased, swaps_between
from truegreen.repair.patches.style import Argument, Style
from truegreen.runs.dom import selector
from truegreen.runs.dom.aria import labels_of, name_of, role_of
from truegreen.runs.dom.matching import Matching
from truegreen.runs.dom.node import Node
from truegreen.runs.dom.selector import Part, Term

Parts = tuple[Part, ...]
_MOST_COMBINATIONS = 300
_LONGEST_NAME = 60
_NAMED = frozenset(
    "button link textbox searchbox checkbox radio combobox listbox spinbutton slider switch tab "
    "menuitem option heading dialog region navigation form table group img".split()
)
_LANDMARKS = frozenset(
    "main navigation banner contentinfo complementary dialog form table search alert status tablist".split()
)
_PLACES = ("form", "header", "footer")  # landmarks to a reader, even where they have no role
_STATE = (
    r"(?i)^(?:is|has)-|--|(?:^|[-_])(?:(?:in)?active|current|open|on|off|done|show|visible|hidden|(?:in)?valid"
    r"|error|success|warning|danger|info|ok|new|due|overdue|(?:un)?(?:paid|read)|low|high|\w+ed|\w+ing)$"
)
_GENERATED = re.compile(r"\d{3}|^[^A-Za-z]|[^\w-]|(?:^|[_-])(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{5,}(?:$|[_-])")


class Finder(msgspec.Struct, frozen=True):
    """One call of a locator's chain."""

    method: str
    value: Argument
    options: dict[str, Argument] = {}

    def written(self, style: Style) -> str:
        return style.call(self.method, self.value, **self.options)

    def parts(self, test_id: str) -> Parts:
        options = (f"{key}: {msgspec.json.encode(one).decode()}" for key, one in self.options.items())
        given = ", ".join([msgspec.json.encode(self.value).decode(), *options])
        text = selector.from_locator(f"{self.method}({given})")
        return selector.parse(
            text.replace("[data-testid=", f"[{test_id}=") if self.method == "getByTestId" else text
        )


def as_users_find(node: Node, test_id: str, by_its_text: bool) -> Iterator[Finder]:
    """By role, label and test id. A locator must not ask for the very text that the test is to check."""
    role, name = role_of(node), name_of(node)
    if node.tag in ("input", "select", "textarea"):
        for label in labels_of(node)[:1]:
            yield from (Finder("getByLabel", label, exact) for exact in _loose_then_exact())
    if (
        role in _NAMED
        and 0 < len(name) <= _LONGEST_NAME
        and (by_its_text or name != node.text)
        and not re.search(r"\d", name)
    ):
        yield from (Finder("getByRole", role, {"name": name} | exact) for exact in _loose_then_exact())
    if node.attrs.get(test_id):
        yield Finder("getByTestId", node.attrs[test_id])
    if role in _LANDMARKS:
        yield Finder("getByRole", role)
    if role == "heading" and re.fullmatch(r"h[1-6]", node.tag):
        yield Finder("getByRole", role, {"level": int(node.tag[1])})


def sounds_like_a_state(name: str) -> bool:
    return re.search(_STATE, name) is not None


def asks_for_a_state(parts: Parts) -> bool:
    """As `.tab.active` and `li.done` do. A class that stands alone is the element's name."""
    compounds = (one for part in parts if part.engine == "css" for one in re.split(r"[\s>+~,]+", part.body))
    return any(
        sounds_like_a_state(name) for one in compounds for name in re.findall(r"(?<=[\w\]-])\.([\w-]+)", one)
    )


def _loose_then_exact() -> list[dict[str, Argument]]:
    return [{}, {"exact": True}]


def hooks_of(node: Node) -> list[str]:
    """As CSS. What a build made up would not last."""
    names = [f"#{name}" for name in [node.attrs.get("id", "")] if name and not _GENERATED.search(name)]
    names += [
        f'[{key}="{value}"]'
        for key, value in node.attrs.items()
        if (key == "name" or selector.attribute_kind(key) == "testid") and re.fullmatch(r"[\w .:-]+", value)
    ]
    names += [f".{name}" for name in node.classes[:3] if not _GENERATED.search(name)]
    # A CSS module keeps the written name before its hash.
    stems = (
        re.match(r"[A-Za-z_-]*[A-Za-z]{3}[_-]+", name) for name in node.classes[:3] if _GENERATED.search(name)
    )
    return names + [f'[class*="{stem[0]}"]' for stem in stems if stem]


def by_markup(node: Node) -> Iterator[Finder]:
    yield from (Finder("locator", hook) for hook in (*hooks_of(node), *[node.tag] * (node.tag in _PLACES)))


def renamings(parts: Parts, used: list[Node], matching: Matching) -> Iterator[tuple[Parts, list[Swap]]]:
    """The same selector with new names in it, the fewest changes first."""
    around = [
        one
        for node in used[:20]
        for above in (node, *node.ancestors())
        for one in _with_near_ones(above, node)
    ]
    pairs = [(node, matching.partner[node]) for node in dict.fromkeys(around) if node in matching.partner]
    options = [
        [
            None,
            *((term, new) for new in dict.fromkeys(new for pair in pairs for new in _new_names(term, *pair))),
        ]
        for term in selector.terms(parts)
    ]
    chosen = [[one for one in choice if one] for choice in islice(product(*options), _MOST_COMBINATIONS)]
    for changes in sorted(chosen, key=len):
        renamed, swaps = list(parts), []
        for term, new in changes:
            body = renamed[term.part].body
            quoted = (msgspec.json.encode(text).decode()[1:-1] for text in (term.value, new))
            was, now = quoted if term.kind == "text" else (term.value, new)
            word = rf"(?<![\w-]){re.escape(was)}(?![\w-])"
            renamed[term.part] = Part(renamed[term.part].engine, re.sub(word, now.replace("\\", r"\\"), body))
            swaps += swaps_between(term.value, new, whole=True) if term.kind == "text" else [(was, now)]
        if changes:
            yield tuple(renamed), swaps
        yield from ((other, swaps + more) for other, more in _reshapings(tuple(renamed)) if len(changes) < 2)


def _with_near_ones(above: Node, target: Node) -> list[Node]:
    """A filter or a sibling axis names elements beside the way to the target."""
    is_near = above is target or above in list(target.ancestors())[:3]
    return [above, *(above.descendants()[:60] if is_near else ())]


def _new_names(term: Term, old: Node, new: Node) -> Iterator[str]:
    value = term.value
    if term.kind == "class" and value in old.classes and value not in new.classes:
        gained = [name for name in new.classes if name not in old.classes]
        yield from (name for name in gained if not _GENERATED.search(name))
    elif term.kind in ("tag", "role"):
        was, now = (node.tag if term.kind == "tag" else role_of(node) for node in (old, new))
        yield from [now] * (was == value and now not in ("", was))
    elif term.kind == "text":
        texts = [(name_of(old), name_of(new)), *[(old.text, new.text)] * bool(old.own_text)]
        texts += [(old.attrs.get(key, ""), new.attrs.get(key, "")) for key in ("placeholder", "title", "alt")]
        for was, now in texts:
            if value.lower() in was.lower() and value.lower() not in now.lower() and now:
                yield rebased(value, was, now)
    elif term.kind != "class":
        changed = (new.attrs.get(key, "") for key, was in old.attrs.items() if was == value)
        yield from (now for now in changed if now != value and re.fullmatch(r"[\w ./:?=&#-]+", now))


def _reshapings(parts: Parts) -> Iterator[tuple[Parts, list[Swap]]]:
    """Room for a new wrapper, or another position."""
    for at, part in enumerate(parts):
        body, bodies = part.body, []
        if part.engine in ("css", "xpath"):
            steps, looser = (r"\s*>\s*", " ") if part.engine == "css" else (r"(?<=[\w\]*.])/(?=[\w*])", "//")
            bodies += [body[: one.start()] + looser + body[one.end() :] for one in re.finditer(steps, body)]
            bodies.append(re.sub(steps, looser, body))
        places = r"(?<=child\()\d+|(?<=type\()\d+|(?<=\[)\d+(?=\])" if part.engine != "nth" else r"^\d+$"
        for one in re.finditer(places, body) if part.engine in ("css", "xpath", "nth") else ():
            numbers = (int(one[0]) + shift for shift in (1, -1, 2, -2, 3))
            bodies += [
                f"{body[: one.start()]}{number}{body[one.end() :]}" for number in numbers if number >= 0
            ]
        for other in dict.fromkeys(bodies):
            if other != body:
                yield (*parts[:at], Part(part.engine, other), *parts[at + 1 :]), swaps_between(body, other)


def other_css(part: Part, node: Node) -> Iterator[str]:
    """For a selector that is a constant, and so must stay a selector."""
    above = [
        hook
        for one in list(node.ancestors())[:6]
        for hook in (*hooks_of(one), *[one.tag] * (one.tag in _PLACES or role_of(one) in _LANDMARKS))
    ]
    if part.engine == "css" and "," not in part.body:
        yield from (f"{hook} {part.body}" for hook in above)
    yield from hooks_of(node)
    yield from (f"{hook} {own}" for hook in above for own in (*hooks_of(node), node.tag))
