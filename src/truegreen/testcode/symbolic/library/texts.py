"""Methods of strings, numbers and patterns."""

from __future__ import annotations

import re
from collections.abc import Callable
from string import Formatter
from typing import TYPE_CHECKING, Any

from truegreen.testcode import terms
from truegreen.testcode.addresses import pieces_of
from truegreen.testcode.patterns import compiled
from truegreen.testcode.symbolic import members
from truegreen.testcode.symbolic.values import Arguments, Items, Unknown, Value, plain, wrapped
from truegreen.testcode.terms import LARGEST, Term

if TYPE_CHECKING:
    from truegreen.testcode.symbolic.machine import Machine

_AS_IN_PYTHON = frozenset(
    "lower upper title capitalize casefold strip lstrip rstrip startswith endswith replace split rsplit "
    "splitlines partition rpartition removeprefix removesuffix zfill ljust rjust isdigit find count".split()
)
_TRIMS = (("lstrip", "'/'"), ("removeprefix", "'/'"), ("replace", "/^/+/", "''"), ("replace", "/^//", "''"))
_OF_JAVASCRIPT: dict[str, Callable[..., Any]] = {
    "toLowerCase": str.lower,
    "toUpperCase": str.upper,
    "trim": str.strip,
    "trimStart": str.lstrip,
    "trimEnd": str.rstrip,
    "startsWith": str.startswith,
    "endsWith": str.endswith,
    "indexOf": str.find,
    "includes": str.__contains__,
    "repeat": str.__mul__,
    "at": str.__getitem__,
    "charAt": str.__getitem__,
    "padStart": lambda text, width, fill=" ": text.rjust(width, fill),
    "padEnd": lambda text, width, fill=" ": text.ljust(width, fill),
    "slice": lambda text, *bounds: text[slice(*(*bounds, None)[:3])],
    "substring": lambda text, start, end=None: text[start:end],
    "toFixed": lambda number, digits=0: f"{number:.{min(digits, 20)}f}",
}


def _without_first_slash(path: Term, name: str, given: list[str]) -> Term | None:
    """As clients do before they join a path to a server. It keeps its pieces, which tell its endpoint."""
    if (name, *given) not in _TRIMS or not (pieces := pieces_of(path)):
        return None
    start = (terms.string_of(pieces[0]) or "").lstrip("/")
    is_known = start or pieces[0].text == "'/'"
    return terms.joined([terms.const(start, pieces[0].site), *pieces[1:]], path.site) if is_known else None


def of_text(machine: Machine, receiver: Term, name: str, given: Arguments) -> Value:
    if receiver.text == "undefined":  # as in options?.names.map(...)
        return receiver
    if name in ("toString", "encode", "decode"):
        return terms.joined([receiver], receiver.site)
    if any(name == one[0] for one in _TRIMS):  # freezing a callback would run it
        texts = [machine.freeze(one).text for one in given.values]
        if trimmed := _without_first_slash(receiver, name, texts):
            return trimmed
    if receiver.op == "pattern" and name in ("test", "search"):
        return terms.const(bool(_regular(receiver).search(plain(given.get(0)))), given.site)
    text = plain(receiver)
    if name == "format":
        return _filled(machine, receiver, given)
    if name == "concat":
        return terms.joined([receiver, *map(machine.freeze, given.values)], given.site)
    if name == "join" and isinstance(many := members.iterable(machine, given.get(0)), Items):
        return interleaved(machine, many, receiver)
    if not machine.frame.is_python and name in ("split", "replace", "replaceAll"):
        return wrapped(_cut(text, name, machine.freeze(given.get(0)), given), receiver.site)
    values = [plain(value) for value in given.values]
    if any(isinstance(value, int) and value * len(str(text)) > LARGEST for value in values):
        raise Unknown
    if machine.frame.is_python and name in _AS_IN_PYTHON:
        result = getattr(text, name)(*values, **{key: plain(value) for key, value in given.named.items()})
    else:
        result = _OF_JAVASCRIPT[name](text, *values)
    if isinstance(result, str) and receiver.site and receiver.site.line:
        return terms.const(result, receiver.site, (receiver, *map(machine.freeze, given.values)))
    return wrapped(result, receiver.site)


def interleaved(machine: Machine, many: Items, separator: Term) -> Term:
    if not many.is_exact:
        raise Unknown
    return terms.joined(
        [piece for item in many.items for piece in (separator, machine.freeze(item))][1:], many.site
    )


def _regular(pattern: Term) -> re.Pattern[str]:
    if (expression := compiled(pattern)) is None:
        raise Unknown
    return expression


def _cut(text: str, name: str, needle: Term, given: Arguments) -> object:
    is_pattern = needle.op == "pattern"
    if name == "split":
        return _regular(needle).split(text) if is_pattern else text.split(plain(needle))
    replacement = plain(given.get(1))
    if not is_pattern:
        return text.replace(plain(needle), replacement, -1 if name == "replaceAll" else 1)

    def fill(found: re.Match[str]) -> str:
        return re.sub(r"\$(&|\d)", lambda group: found[int(group[1].replace("&", "0"))] or "", replacement)

    # A pattern's term keeps no g flag, and tests hardly ever replace without one.
    return _regular(needle).sub(fill, text)


def formatted(value: Term, how: str) -> Term:
    if re.search(r"\d{4}", how):
        raise Unknown
    return terms.const(format(plain(value), how), value.site, (value, terms.const(how))) if how else value


def _filled(machine: Machine, template: Term, given: Arguments) -> Term:
    pieces, position = [], 0
    for literal, name, how, _ in Formatter().parse(template.value):
        pieces.append(terms.const(literal, template.site))
        if name is not None:
            value = given.named[name] if name and not name.isdigit() else given.values[int(name or position)]
            pieces.append(formatted(machine.freeze(value), how or ""))
            position += 1
    return terms.joined(pieces, template.site)
