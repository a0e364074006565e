"""Playwright's selectors: their parts, and the terms that each part asks for."""

import re
from functools import lru_cache
from typing import Literal

import msgspec

from truegreen.core.text import one_line

TermKind = Literal["id", "class", "testid", "attribute", "tag", "role", "text"]

_STRING = r"""(?<!\\)(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')"""
_REGEX = r"/(?:[^/\\]|\\.)++/[a-z]*"
_VALUE = rf"r?(?:{_STRING})|{_REGEX}|re\.compile\(r?(?:{_STRING})[^)]*\)"
_NESTING = ("has", "has-not", "and", "or", "chain")
_TEXT_ATTRIBUTES = ("placeholder", "title", "alt", "aria-label", "value")


class UnsupportedSelector(Exception):
    """We cannot evaluate this selector, which is not the same as finding nothing."""


class Part(msgspec.Struct, frozen=True):
    engine: str  # without the internal: prefix
    body: str


class Term(msgspec.Struct, frozen=True):
    """One thing that a selector asks for. Users see `text` terms; the others are hooks in the markup."""

    kind: TermKind
    value: str
    part: int
    pattern: bool = False  # the literal pieces of a regular expression

    @property
    def is_generic(self) -> bool:
        """It says what kind of element is meant, and not which one."""
        return self.kind in ("tag", "role")


class TextMatch(msgspec.Struct, frozen=True):
    value: str
    mode: Literal["exact", "contains", "pattern"]
    flags: str = ""

    def matches(self, text: str) -> bool:
        if self.mode == "exact":
            return one_line(text) == one_line(self.value)
        if self.mode == "contains":
            return one_line(self.value).lower() in one_line(text).lower()
        try:
            return re.search(self.value, one_line(text)[:2_000], re.I if "i" in self.flags else 0) is not None
        except re.error as error:
            raise UnsupportedSelector(self.value) from error

    @property
    def literal(self) -> str:
        return pattern_text(self.value) if self.mode == "pattern" else self.value


def pattern_text(pattern: str) -> str:
    """The plain text in a regular expression."""
    plain = re.sub(
        r"\\[dwsbDWSB][+*?]?|\[[^\]]{0,200}\][+*?]?|\{\d*,?\d*\}|(?<!\\)(?:\.[*+]\??|\(\?:|[\^$()|*+?])",
        " ",
        pattern,
    )
    return one_line(re.sub(r"\\(.)", r"\1", plain))


def unquote(quoted: str) -> str:
    try:
        return msgspec.json.decode(quoted, type=str)
    except ValueError:
        return re.sub(r"\\(.)", r"\1", quoted[1:-1])


def text_match(body: str) -> TextMatch:
    if pattern := re.fullmatch(r"/(.+)/([a-z]*)", body, re.DOTALL):
        return TextMatch(pattern[1], "pattern", pattern[2])
    if quoted := re.fullmatch(rf"({_STRING})([is]?)", body, re.DOTALL):
        return TextMatch(unquote(quoted[1]), "contains" if quoted[2] == "i" else "exact")
    return TextMatch(body, "contains")


def attributes(body: str) -> dict[str, str]:
    """The `[name=value]` list of a role, test id or attribute part."""
    return dict(re.findall(rf"\[([\w,-]+)(?:=((?:{_STRING})[is]?|{_REGEX}|[^\]]*))?\]", body))


@lru_cache(maxsize=1024)
def parse(selector: str) -> tuple[Part, ...]:
    pieces = [""]
    for token in re.findall(rf"(?s)\\.|(?<!\w)(?:{_STRING})|>>|\w+|.", selector):
        if token == ">>":
            pieces.append("")
        else:
            pieces[-1] += token
    parts = (_part(piece.strip()) for piece in pieces if piece.strip())
    return tuple(part for part in parts if part.engine != "describe")


def _part(text: str) -> Part:
    if named := re.match(r"(?:internal:)?([\w-]+)\s*=(.*)", text, re.DOTALL):
        engine, body = named[1], named[2].strip()
        if engine == "id" or engine.startswith("data-test"):
            return Part("css", f'[{engine}="{body.strip(chr(34))}"]')
        return Part(engine, body)
    if text.lstrip("(").startswith(("//", "..")):
        return Part("xpath", text)
    return Part("text" if text[0] in "\"'" else "css", text)


def nested(part: Part) -> tuple[Part, ...] | None:
    return parse(unquote(part.body)) if part.engine in _NESTING else None


@lru_cache(maxsize=1024)
def terms(parts: tuple[Part, ...]) -> tuple[Term, ...]:
    found: list[Term] = []
    for index, part in enumerate(parts):
        if part.engine in ("has-not", "has-not-text"):
            continue
        if (inner := nested(part)) is not None:
            found += [msgspec.structs.replace(term, part=index) for term in terms(inner)]
        elif part.engine in ("text", "has-text", "label"):
            found.append(_term("text", part.body, index))
        elif part.engine == "role":
            found.append(Term("role", part.body.partition("[")[0], index))
            found += [_term("text", name, index) for name in [attributes(part.body).get("name")] if name]
        elif part.engine in ("testid", "attr"):
            kind: TermKind = "testid" if part.engine == "testid" else "text"
            found += [_term(kind, value, index) for value in attributes(part.body).values()]
        elif part.engine == "css":
            found += _css_terms(part.body, index)
        elif part.engine == "xpath":
            found += _xpath_terms(part.body, index)
    return tuple(term for term in dict.fromkeys(found) if term.value)


def _term(kind: TermKind, body: str, part: int) -> Term:
    match = text_match(body)
    return Term(kind, one_line(match.literal), part, match.mode == "pattern")


def attribute_kind(name: str) -> TermKind:
    if name in ("id", "class"):
        return "id" if name == "id" else "class"
    if re.match(r"data-(?:test|qa|cy|e2e|pw|automation)", name):
        return "testid"
    return "text" if name in _TEXT_ATTRIBUTES else "attribute"


def _css_terms(css: str, part: int) -> list[Term]:
    css = re.sub(r":not\((?:[^()]|\([^()]*\))*\)|:nth-[\w-]+\([^)]*\)", "", css)
    found = [
        Term("text", unquote(text), part)
        for text in re.findall(rf":(?:has-)?text(?:-is)?\(\s*({_STRING})", css)
    ]
    for name, value in re.findall(rf"\[\s*([\w-]+)\s*(?:[~|^$*]?=\s*({_STRING}|[^\]\s]+))?[^\]]*\]", css):
        text = unquote(value) if value[:1] in ("'", '"') else value
        found.append(Term(attribute_kind(name) if text else "attribute", text or name, part))
    bare = re.sub(rf"{_STRING}|\[[^\]]*\]|(?<!\\):[\w-]+", "", css)
    kinds: dict[str, TermKind] = {"#": "id", ".": "class", "": "tag"}
    for sign, name in re.findall(r"([#.]?)((?:[\w-]|\\.)+)", bare):
        found.append(Term(kinds[sign], name.replace("\\", ""), part))
    return found


def _xpath_terms(xpath: str, part: int) -> list[Term]:
    found = []
    for name, quoted in re.findall(rf"(?:@([\w-]+)[^=@\]]*?)?[=,]\s*({_STRING})", xpath):
        kind = attribute_kind(name) if name else "text"
        values = unquote(quoted).split() if kind == "class" else [unquote(quoted).strip()]
        found += [Term(kind, value, part) for value in values]
    tags = re.findall(r"(?:/|::)([a-z][\w-]*)(?![\w-]*[(:])", re.sub(_STRING, "", xpath))
    return found + [Term("tag", tag, part) for tag in tags]


def from_locator(locator: str) -> str:
    """The selector for a locator as errors print it, in JavaScript or Python. For runs with no trace."""
    return " >> ".join(filter(None, (_piece(call, arguments) for call, arguments in _calls(locator))))


def _calls(locator: str) -> list[tuple[str, str]]:
    """Each call of the chain, spelled alike for both languages, with the text of its arguments."""
    calls: list[tuple[str, str]] = []
    depth = start = 0
    for token in re.finditer(rf"{_VALUE}|\w+|[()]", locator):
        if token[0] == "(":
            start = start if depth else token.end()
            depth += 1
        elif token[0] == ")" and depth:
            depth -= 1
            if calls and not depth:
                calls[-1] = calls[-1][0], locator[start : token.start()]
        elif not depth:
            calls.append((token[0].replace("_", "").lower(), ""))
    return calls


def _piece(call: str, arguments: str) -> str:
    if call in ("first", "last", "nth"):
        return f"nth={arguments or (0 if call == 'first' else -1)}"
    if call == "contentframe":
        return "internal:control=enter-frame"
    option = re.match(r"[{ ]*(\w+)[:=] ?", arguments) if call == "filter" else None
    if option:
        call, arguments = option[1].replace("_", "").lower(), arguments[option.end() :]
    if call == "visible":
        return f"visible={str('false' not in arguments.lower()).lower()}"
    if call in ("has", "hasnot", "and", "or") or (call == "locator" and re.match(r"\w+\(", arguments)):
        engine = {"hasnot": "has-not", "locator": "chain"}.get(call, call)
        return f"internal:{engine}={msgspec.json.encode(from_locator(arguments)).decode()}"
    values = re.findall(_VALUE, arguments)
    if not values:
        return ""
    exact = re.search(r"exact[:=] ?[tT]rue", arguments) is not None
    first = _selector_text(values[0], exact or call == "getbytestid")
    if call in ("locator", "framelocator"):
        return unquote(values[0]) + ("" if call == "locator" else " >> internal:control=enter-frame")
    if call == "getbyrole":
        named = f"[name={_selector_text(values[1], exact)}]" if values[1:] else ""
        level = re.search(r"\blevel[:=] ?(\d)", re.sub(_VALUE, "", arguments))
        return f"internal:role={unquote(values[0])}{f'[level={level[1]}]' if level else ''}{named}"
    if call == "getbytestid":
        return f"internal:testid=[data-testid={first}]"
    if call in ("getbyplaceholder", "getbytitle", "getbyalttext"):
        return f"internal:attr=[{call[5:].removesuffix('text')}={first}]"
    engines = {
        "getbytext": "text",
        "getbylabel": "label",
        "hastext": "has-text",
        "hasnottext": "has-not-text",
    }
    return f"internal:{engines[call]}={first}" if call in engines else ""


def _selector_text(value: str, exact: bool) -> str:
    if value.startswith("/"):
        return value
    if compiled := re.match(rf"re\.compile\(r?({_STRING})", value):
        return f"/{compiled[1][1:-1]}/{'i' if 'IGNORECASE' in value else ''}"
    return msgspec.json.encode(unquote(value.removeprefix("r"))).decode() + ("s" if exact else "i")
