"""Laid-out text as cells, and the places where a label's value may stand."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from collector.words import fold

# A label starts its cell, or follows another field or its own translation.
_LABEL_START = r"(?:^|[/|,;·•(] ?|\d\.? |[a-z]\. |- )"
_FILLER = re.compile(r"(?: ?(?:\([^)]*\)|\[[^]]*\]|/ ?[a-z][a-z .]*(?=:|$)))*[\s:.#=*]*")


class Cell(NamedTuple):
    text: str
    folded: str
    line: int
    column: int


class Label(NamedTuple):
    cell: Cell
    rest: str  # of its cell


class Page:
    def __init__(self, text: str) -> None:
        self.text, self.folded = text, fold(text)
        self.lines = [
            [Cell(one[0], fold(one[0]), at, one.start()) for one in re.finditer(r"\S+(?: \S+)*", line)]
            for at, line in enumerate(filter(str.strip, text.splitlines()))
        ]
        self.cells = [cell for line in self.lines for cell in line]

    def labels(self, pattern: str) -> Iterator[Label]:
        """The pattern is matched on folded text."""
        compiled = re.compile(rf"{_LABEL_START}(?:{pattern})(?![a-z])")
        for cell in self.cells:
            if match := compiled.search(cell.folded):
                filler = _FILLER.match(cell.folded, match.end())
                yield Label(cell, cell.text[filler.end() if filler else match.end() :])

    def right_of(self, cell: Cell) -> list[Cell]:
        return [one for one in self.lines[cell.line] if one.column > cell.column]

    def below(self, cell: Cell, lines: int = 2) -> Iterator[Cell]:
        row = self.lines[cell.line]
        for line in self.lines[cell.line + 1 : cell.line + 1 + lines]:
            nearest = min(line, key=lambda one: _distance(one, cell))
            if len(row) == len(line) > 2:
                yield line[row.index(cell)]
            elif (
                _distance(nearest, cell) <= 14 + 8 * (len(line) == 1)
                and min(row, key=lambda one: _distance(one, nearest)) == cell
            ):
                yield nearest

    def values(self, label: Label) -> Iterator[str]:
        """Likeliest first."""
        if label.rest:
            yield label.rest
        else:
            yield from (one.text.lstrip(": ") for one in self.right_of(label.cell)[:1])
            yield from [one.text for one in self.below(label.cell)][:1]


def _distance(one: Cell, other: Cell) -> float:
    """Whether they are set flush left, centred or flush right. A letter takes about 1.6 columns."""
    return min(
        abs(one.column - other.column + share * 1.6 * (len(one.text) - len(other.text)))
        for share in (0, 0.5, 1)
    )
