"""The ways in which a locator could ask for an element, the most telling first."""

import re
from collections.abc import Iterator

import msgspec

from truegreen.core.redaction import MASK, Redactor
from truegreen.webapp.inspection.chains import Call, Chain, call
from truegreen.webapp.inspection.model import Basis
from truegreen.webapp.inspection.survey import GLYPHS, ITEMS, Node, said_once

_LONGEST_WORDS = 50
_LONGEST_HOOK = 80
# Counters, hashes, and what React, Radix and CSS-in-JS make up: none survives the next build.
_GENERATED = r"\d{2}|\d$|[^\w-]|^[^A-Za-z]|^(?:css|sc|jsx|svelte|ng|radix)-|[a-z]\d[a-zA-Z]|__\w{5}$"
_STATE_OR_STYLE = (
    r"^(?:is|has|tw|[mp][trblxy]?|[wh]|d|bg|text|col|items|justify|gap|border|rounded|font|cursor)(?:-|$)"
    r"|^(?:inline-)?(?:flex|grid|block)(?:-(?:row|col|column|wrap|grow|none|auto))?$"
    r"|(?:^|-)(?:active|current|selected|open|show|focus(?:ed)?|hover|disabled|odd|even)$"
)


class Candidate(msgspec.Struct, frozen=True):
    by: Basis
    chain: Chain


class Candidates:
    def __init__(self, redactor: Redactor) -> None:
        self._redactor = redactor

    def as_seen(self, node: Node) -> Iterator[Candidate]:
        """By what a user sees, or by a test id."""
        is_named = node.role and node.role not in ITEMS and self._words(node.name)
        if is_named:
            for words, exact in self._spellings(node.name):
                yield Candidate("role", (call("get_by_role", node.role, name=words, **exact),))
        else:
            yield from self._by("label", "get_by_label", node.label)
            yield from self._by("label", "get_by_placeholder", node.attributes.get("placeholder", ""))
        if self._is_plain(test_id := node.attributes.get("data-testid", "")):
            yield Candidate("test-id", (call("get_by_test_id", test_id),))
        if node.role in ITEMS:
            yield from self.by_role_and_text(node)
        elif node.is_control and not is_named:
            if not node.value:
                yield from self.by_role_and_text(node)
                yield from self._by("text", "get_by_text", node.text)
            yield from self._by("label", "get_by_title", node.attributes.get("title", ""))

    def by_role_and_text(self, node: Node) -> Iterator[Candidate]:
        if node.role:
            yield from self._by_keys("role", call("get_by_role", node.role), node)

    def by_role_alone(self, node: Node) -> Iterator[Candidate]:
        if node.role and "hidden" not in node.states:
            yield Candidate("role", (call("get_by_role", node.role),))

    def by_hook(self, node: Node) -> Iterator[Candidate]:
        """By an attribute that the app itself relies on."""
        given = {name: value for name, value in node.attributes.items() if self._is_plain(value)}
        if re.match(r"\w+://[^/]*:\d", given.get("href", "")):
            del given["href"]  # the port differs from run to run
        tests = [name for name in given if name.startswith("data-") and name != "data-testid"]
        selectors = [_attribute(name, given[name]) for name in tests if re.fullmatch(r"[\w-]+", name)]
        if "id" in given and not re.search(_GENERATED, given["id"]):
            selectors.append(f"#{given['id']}")
        names = ("title", "name", "src") if node.kind == "frame" else ("name", "for", "href")
        selectors += [_tag(node) + _attribute(name, given[name]) for name in names if name in given]
        if "name" in given and "value" in given:
            selectors.append(_attribute("name", given["name"]) + _attribute("value", given["value"]))
        return (Candidate("css", (call("locator", selector),)) for selector in selectors)

    def by_markup(self, node: Node) -> Iterator[Candidate]:
        """By tag and class, and by those with the text inside."""
        classes = self._lasting(node.attributes.get("class", ""))
        # For a button without words, its icon's class is all that says what it does.
        for icon in self._lasting(node.icon)[::-1][:2] if not self._words(node.name or node.text) else ():
            yield Candidate("css", (call("locator", f"{_tag(node)}:has(.{icon})"),))
        selectors = [f".{name}" for name in dict.fromkeys(classes[:1] + classes[::-1][:2])]
        if node.type:
            selectors.append(f"input[type={node.type}]")
        elif node.tag not in ("div", "span", "html", "body"):
            selectors.append(_tag(node))
        yield from (Candidate("css", (call("locator", selector),)) for selector in selectors)
        for selector in selectors[:1] if not node.value else ():
            yield from self._by_keys("text", call("locator", selector), node)

    def any_of_its_kind(self, node: Node) -> Candidate:
        return Candidate("css", (call("locator", _tag(node)),))

    def _by(self, basis: Basis, method: str, text: str) -> Iterator[Candidate]:
        for words, exact in self._spellings(text):
            yield Candidate(basis, (call(method, words, **exact),))

    def _by_keys(self, basis: Basis, kind: Call, node: Node) -> Iterator[Candidate]:
        for key in node.keys:
            for words, exact in self._spellings(key):
                if exact:
                    inner = call("get_by_text", words, exact=True)
                    yield Candidate(basis, (kind, call("filter", has=inner)))
                elif kind.argument == "row":
                    yield Candidate(basis, (call("get_by_role", "row", name=words),))
                else:
                    yield Candidate(basis, (kind, call("filter", has_text=words)))

    def _spellings(self, text: str) -> Iterator[tuple[str, dict[str, bool]]]:
        """The shortest first: a part of the text, then all of it, then all of it and nothing more."""
        words = self._words(text)
        if uncounted := re.fullmatch(r"(.*[^\W\d].*?)\s*\(\d+\+?\)", words):  # "Inbox (3)" will not stay so
            yield uncounted[1], {}
        if words and not text.isdigit():  # page 3 would not stay the only one beside page 13
            yield words, {}
        if words and len(text) <= 3 * _LONGEST_WORDS and self._redactor.mask(text) == text:
            yield text, {"exact": True}

    def _words(self, text: str) -> str:
        """The longest stretch with no secret and no icon, cut at a space."""
        stretches = re.split(f"{re.escape(MASK)}|{GLYPHS}", self._redactor.mask(said_once(text)))
        words = max(map(str.strip, stretches), key=len)
        if len(words) > _LONGEST_WORDS:
            words = words[:_LONGEST_WORDS].rsplit(" ", 1)[0]
        # What stood before a secret, such as `token=`, would have the quote after it taken for one.
        return words.rstrip("=:") if words != text else words

    def _lasting(self, classes: str) -> list[str]:
        passing = f"{_GENERATED}|{_STATE_OR_STYLE}"
        return [name for name in classes.split() if self._is_plain(name) and not re.search(passing, name)]

    def _is_plain(self, value: str) -> bool:
        return 0 < len(value) <= _LONGEST_HOOK and value.isprintable() and self._redactor.mask(value) == value


def _tag(node: Node) -> str:
    return node.tag if re.fullmatch(r"[\w-]+", node.tag) else "*"


def _attribute(name: str, value: str) -> str:
    escaped = re.sub(r'["\\]', r"\\\g<0>", value)
    return f'[{name}="{escaped}"]'
