"""An inspection in few tokens. Page text is always quoted or on a marked line, so it cannot pose as ours."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

import msgspec

from truegreen.core.text import one_line, shorten
from truegreen.webapp.inspection.model import Control, Inspection, Message, Part
from truegreen.webapp.inspection.survey import GROUPS, said_once

_STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_MOST_ON_A_LINE = 12
_TELLING_START = 20
_MOST_OPTIONS = 25
_MOST_LINES = 15  # of each kind of message
_LONGEST_LINE = 300


class _Line(msgspec.Struct, frozen=True):
    """Cut around the words that its locator ends on, where it may share a line with its neighbours."""

    before: str
    words: str = ""
    after: str = ""


def to_text(inspection: Inspection, with_urls: bool = False, in_full: bool = False) -> str:
    status = f" {inspection.http_status}" * (inspection.http_status not in (None, 200))
    lines = [f"{_quoted(shorten(inspection.title, _LONGEST_LINE))} {inspection.url}{status}"]
    lines += _folded(_tree(inspection, with_urls, in_full))
    lines += _happenings(inspection)
    if inspection.screenshot:
        lines.append(f"screenshot: {inspection.screenshot}")
    return "\n".join(lines) + "\n"


def _tree(inspection: Inspection, with_urls: bool, in_full: bool) -> Iterator[_Line]:
    """A line that starts with a dot continues the nearest locator that it is indented under."""
    entries: list[Part | Control] = [*inspection.outline, *inspection.controls]
    parents = {entry.parent for entry in entries}
    names: dict[int | None, str] = {part.id: part.name for part in inspection.outline}
    places: dict[int | None, tuple[int, str]] = {None: (0, "")}  # each parent's depth, and locator in force
    for entry in sorted(entries, key=lambda one: one.id):
        depth, scope = places[entry.parent]
        if entry.role in GROUPS and not entry.locator and entry.name == names.get(entry.parent):
            places[entry.id] = (depth, scope)  # it would only repeat the line above
            continue
        places[entry.id] = (depth + 1, entry.locator or scope)
        locator = entry.locator or ""
        if scope and locator.startswith(f"{scope}.") and not in_full:
            locator = locator.removeprefix(scope)
        if isinstance(entry, Part):
            yield _Line("  " * depth + " ".join(filter(None, _part(entry, locator))))
            continue
        start, notes = "  " * depth + locator, "".join(f" {one}" for one in _notes(entry, with_urls) if one)
        if in_full or entry.id in parents or entry.by in ("css", "position"):
            yield _Line(start + notes)
        else:
            last = list(re.finditer(_STRING, start))[-1]
            yield _Line(start[: last.start()], last[0], start[last.end() :] + notes)


def _folded(lines: Iterable[_Line]) -> Iterator[str]:
    """The call around a name costs more tokens than the name. So a menu spells it once."""
    for (before, after, can_fold), alike in groupby(
        lines, lambda one: (one.before, one.after, bool(one.words))
    ):
        words, step = [one.words for one in alike], _MOST_ON_A_LINE if can_fold else 1
        yield from (before + " | ".join(words[at : at + step]) + after for at in range(0, len(words), step))


def _part(part: Part, locator: str) -> list[str]:
    name = _quoted(part.name) if part.name and not _says(locator, part.name) else ""
    role = f"h{part.level}" if part.level else part.role
    return [locator or role, name, *part.states]


def _notes(control: Control, with_urls: bool) -> list[str]:
    """Only what the locator does not say already."""
    options = [_quoted(option) for option in control.options[:_MOST_OPTIONS]]
    options += [f"{len(control.options) - _MOST_OPTIONS} more"] * (len(control.options) > _MOST_OPTIONS)
    is_named = control.by != "css" and _says(control.locator, control.name)
    return [
        "" if re.search(rf"[rR]ole\(['\"]{re.escape(control.role)}\b", control.locator) else control.role,
        _quoted(control.name) if control.name and not is_named else "",
        control.type,
        *control.states,
        f"= {_quoted(control.value)}" if control.value else "",
        f"of {', '.join(options)}" if options else "",
        f"-> {_quoted(control.url)}" if control.url.strip("#") and (with_urls or not control.name) else "",
    ]


def _says(locator: str, name: str) -> bool:
    """Does it hold the name, or the start of a long one? Escapes and icons do not count."""
    letters = re.sub(r"\W", "", said_once(name))[:_TELLING_START]
    return letters in re.sub(r"\W", "", locator) if letters else name in locator


def _happenings(inspection: Inspection) -> Iterator[str]:
    origin = re.sub(r"(?<=\w)/.*", "", inspection.url) if inspection.url.startswith("http") else ""
    base = f"{origin}/" if origin else inspection.url.rpartition("/")[0] + "/"

    def near(url: str) -> str:
        return shorten(
            url.replace(base, "/" * bool(origin), 1) if url.startswith(base) else url, _LONGEST_LINE
        )

    def line(message: Message, with_place: bool = True) -> str:
        place = f" at {near(message.place)}" if message.place and with_place else ""
        text = _quoted(shorten(one_line(message.text), _LONGEST_LINE))
        return f"{one_line(message.type)} {text}{place}{_times(message.count)}"

    kinds = {
        "dismissed": [line(one) for one in inspection.dialogs],
        "page error": [line(one) for one in inspection.page_errors],
        "failed": [
            f"{one.method} {near(one.url)} {one.status or one.failure}{_times(one.count)}"
            for one in inspection.failed_requests
        ],
        "console": [line(one, one.type == "error") for one in inspection.console],
    }
    for label, lines in kinds.items():
        yield from (f"{label}: {one}" for one in lines[:_MOST_LINES])
        if len(lines) > _MOST_LINES:
            yield f"{label}: {len(lines) - _MOST_LINES} more in --format json"
    has_errors = any(one.type == "error" for one in inspection.console)
    if not (has_errors or inspection.page_errors or inspection.failed_requests):
        yield "no errors"


def _times(count: int) -> str:
    return f" ×{count}" if count > 1 else ""


def _quoted(text: str) -> str:
    return json.dumps(one_line(text), ensure_ascii=False)
