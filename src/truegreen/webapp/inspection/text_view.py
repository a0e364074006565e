"""An inspection in few tokens. Page text is always quoted or on a marked line, so it cannot pose as ours."""

import json
import re
from collections.abc import Iterator

from truegreen.core.text import one_line, shorten
from truegreen.webapp.inspection.model import Control, Inspection, Message, Part

_MOST_OPTIONS = 25
_MOST_LINES = 15  # of each kind of message
_LONGEST_LINE = 300


def to_text(inspection: Inspection, with_urls: bool) -> str:
    status = f" {inspection.http_status}" * (inspection.http_status not in (None, 200))
    lines = [f"{_quoted(shorten(inspection.title, _LONGEST_LINE))} {inspection.url}{status}"]
    lines += _tree(inspection, with_urls)
    lines += _happenings(inspection)
    if inspection.screenshot:
        lines.append(f"screenshot: {inspection.screenshot}")
    return "\n".join(lines) + "\n"


def _tree(inspection: Inspection, with_urls: bool) -> Iterator[str]:
    """A line that starts with a dot continues the nearest locator that it is indented under."""
    entries: list[Part | Control] = [*inspection.outline, *inspection.controls]
    places: dict[int | None, tuple[int, str]] = {None: (0, "")}  # each parent's depth, and locator in force
    for entry in sorted(entries, key=lambda one: one.id):
        depth, scope = places[entry.parent]
        places[entry.id] = (depth + 1, entry.locator or scope)
        locator = entry.locator or ""
        if scope and locator.startswith(f"{scope}."):
            locator = locator.removeprefix(scope)
        words = _control(entry, locator, with_urls) if isinstance(entry, Control) else _part(entry, locator)
        yield "  " * depth + " ".join(filter(None, words))


def _part(part: Part, locator: str) -> list[str]:
    name = _quoted(part.name) if part.name and not _says(locator, part.name) else ""
    role = f"h{part.level}" if part.level else part.role
    return [locator or role, name, *part.states]


def _control(control: Control, locator: str, with_urls: bool) -> list[str]:
    """Only what the locator does not say already."""
    options = [_quoted(option) for option in control.options[:_MOST_OPTIONS]]
    options += [f"{len(control.options) - _MOST_OPTIONS} more"] * (len(control.options) > _MOST_OPTIONS)
    is_named = control.by in ("role", "label", "text") and _says(locator, control.name[:20])
    return [
        locator,
        "" if re.search(rf"[rR]ole\(['\"]{re.escape(control.role)}\b", locator) else control.role,
        _quoted(control.name) if control.name and not (is_named or _says(locator, control.name)) else "",
        control.type,
        *control.states,
        f"= {_quoted(control.value)}" if control.value else "",
        f"of {', '.join(options)}" if options else "",
        f"-> {_quoted(control.url)}" if control.url and (with_urls or not control.name) else "",
    ]


def _says(locator: str, name: str) -> bool:
    return _letters(name) in _letters(locator) if locator else False


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text)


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
