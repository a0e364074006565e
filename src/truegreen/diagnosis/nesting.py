"""Finds the element that a selector used to match, where an edit added or took away a wrapper."""

import re
from collections.abc import Iterator

from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.changeset import ChangeSet
from truegreen.diagnosis.changes.words import occurrences
from truegreen.diagnosis.successor import Successor
from truegreen.runs.dom.node import Document, Node
from truegreen.runs.dom.query import try_query
from truegreen.runs.dom.selector import Part, terms


def find_moved(page: Document, parts: tuple[Part, ...], changes: ChangeSet) -> Successor | None:
    """The selector spells out a nesting or a position, and an edit added or took away a wrapper."""
    for looser in _loosened(parts):
        targets = try_query(page, looser)
        if not targets:
            continue
        path = [targets[0], *list(targets[0].ancestors())[:4]]
        own = {term.value for term in terms(looser) if not term.is_generic}
        dropped = {term.value for term in terms(parts)} - {term.value for term in terms(looser)}
        for change in reversed(changes.app):
            if change.is_style or any(name in change.lost for name in own):
                continue
            wrapped = next((line for line in change.new if not dropped and _wraps(change, line, path)), None)
            unwrapped = next(
                (line for line in change.old if _unwraps(change, line, dropped, own, path)), None
            )
            if wrapped or unwrapped:
                return Successor(change, unwrapped or "", wrapped or "", None, [], targets)
    return None


def _wraps(change: Change, line: str, path: list[Node]) -> bool:
    for node in path[1:]:
        hooks = [*node.classes, *filter(None, [node.attrs.get("id")])]
        if any(hook in change.gained and occurrences(hook, line) for hook in hooks):
            return True
        inner = [
            value
            for below in path[: path.index(node)]
            for value in (*below.classes, below.attrs.get("id"), f"<{below.tag}")
            if value
        ]
        if (
            node.tag in change.gained
            and occurrences(f"<{node.tag}", line)
            and any(v in change.new_text + change.nearby for v in inner)
        ):
            return True
    return False


def _unwraps(change: Change, line: str, dropped: set[str], own: set[str], path: list[Node]) -> bool:
    still_there = own or {f"<{path[0].tag}"}
    return (
        "<" in line
        and any(name in change.lost and occurrences(name, line) for name in dropped)
        and any(
            name in change.new_text + change.nearby + "\n".join(change.hunk.added) for name in still_there
        )
    )


def _loosened(parts: tuple[Part, ...]) -> Iterator[tuple[Part, ...]]:
    def without_nesting(part: Part) -> Part:
        if part.engine == "css":
            return Part("css", re.sub(r"\s*>\s*(?![^\[(]*[\])])", " ", part.body).strip())
        if part.engine == "xpath":
            return Part("xpath", re.sub(r"(?<!/)/(?![/.])(?![^\[]*\])", "//", part.body))
        return part

    def without_position(part: Part) -> Part:
        pattern = (
            r":(?:nth-[\w-]+\([^)]*\)|(?:first|last|only)-[\w-]+)" if part.engine == "css" else r"\[\d+\]"
        )
        return Part(part.engine, re.sub(pattern, "", part.body)) if part.engine in ("css", "xpath") else part

    flat = tuple(map(without_nesting, parts))
    options = [flat, tuple(map(without_position, flat))]
    for index, part in enumerate(flat):
        steps = re.split(r"\s+(?![^\[(]*[\])])", part.body) if part.engine == "css" else [part.body]
        for gone in range(len(steps) - (index == len(flat) - 1)):
            rest = " ".join(steps[:gone] + steps[gone + 1 :])
            options.append((*flat[:index], *([Part("css", rest)] if rest else []), *flat[index + 1 :]))
    yield from (option for option in dict.fromkeys(options) if option != parts)
