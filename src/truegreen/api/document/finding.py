"""The operation that a person means."""

import re
from collections.abc import Sequence

from truegreen.api.document.matching import operations_at
from truegreen.api.document.model import Document, Operation
from truegreen.api.document.showing import shown
from truegreen.core import addresses
from truegreen.core.errors import InputError
from truegreen.core.text import listed, one_line

_MOST_NAMED = 8
_MOST_NEAR = 3


def operation_named(document: Document, text: str) -> Operation:
    """By `GET /pets/{id}`, by a path that fits that, or by its operationId."""
    text = text.strip()
    first, _, rest = one_line(text).partition(" ")
    method, path = (first.upper(), rest) if rest and first.upper() in document.methods else ("", text)
    found = [one for one in document.operations if text and one.id == text]
    at_path = [] if found else _at_path(document, method, path)
    found = found or [one for one in at_path if method in ("", one.method)]
    found = found or [one for one in document.operations if one.id and _bare(one.id) == _bare(text) != ""]
    if len(found) == 1:
        return found[0]
    if found:
        raise InputError(f"{shown(text)} stands for {len(found)} operations. Name one: {_listed(found)}.")
    if at_path:
        raise InputError(f"The document has no {shown(text)}. That path has {_listed(at_path)}.")
    near = _near(document, method, path)
    advice = f"The nearest: {_listed(near)}." if near else "`truegreen api list` shows what it has."
    raise InputError(f"The document has no operation {shown(text)}. {advice}")


def _at_path(document: Document, method: str, path: str) -> list[Operation]:
    if not method and "/" not in path:
        return []
    path = path if addresses.is_url(path) or path.startswith("/") else f"/{path}"
    fitting = [one for one in document.operations if one.path == path] or operations_at(document, path)
    best = next((one for one in fitting if one.method == method), fitting[0] if fitting else None)
    return [one for one in fitting if best and one.path == best.path]


def _bare(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def _near(document: Document, method: str, path: str) -> list[Operation]:
    from rapidfuzz import fuzz

    def likeness(one: Operation) -> float:
        by_path = fuzz.ratio(
            *(re.sub(r"\{[^}]*\}|(?<=/)[0-9]+\b", "{}", it.lower()) for it in (path, one.path))
        )
        return max(by_path, fuzz.ratio(_bare(path), _bare(one.id)) if one.id else 0) + 5 * (
            one.method == method
        )

    ranked = sorted(document.operations, key=likeness, reverse=True)
    return [one for one in ranked[:_MOST_NEAR] if likeness(one) >= 60]


def _listed(operations: Sequence[Operation]) -> str:
    return listed([shown(one.key) for one in operations], _MOST_NAMED)
