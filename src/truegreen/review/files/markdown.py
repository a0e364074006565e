"""Markdown as a flat run of events."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

import pyromark


class Event(NamedTuple):
    kind: str  # Start, End, Text, Code, InlineHtml, SoftBreak and so on
    tag: str  # of what starts or ends
    value: Any  # a text, or the details of a tag
    start: int  # in bytes
    end: int


class Markdown:
    def __init__(self, text: str) -> None:
        self.source = text.encode(errors="replace")
        self._line_starts = [0, *(found.end() for found in re.finditer(b"\n", self.source))]

    def events(self, options: pyromark.Options) -> Iterator[Event]:
        events: Any = pyromark.events_with_range(self.source.decode(), options=options)
        for event, span in events:
            kind, value = _tagged(event)
            tag, value = _tagged(value) if kind in ("Start", "End") else ("", value)
            yield Event(kind, tag, value, span["start"], span["end"])

    def line_of(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def column_of(self, offset: int) -> int:
        return offset - self._line_starts[self.line_of(offset) - 1]


def _tagged(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))
