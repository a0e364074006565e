"""A document as headings, lines and tables: all that matters for finding cases in it."""

from typing import NamedTuple

from truegreen.review.files.grid import Sheet


class Heading(NamedTuple):
    text: str
    line: int
    level: int


class Line(NamedTuple):
    text: str  # a list item starts with its indentation and its mark
    line: int
    bold: str = ""  # the bold words that it starts with


class Code(NamedTuple):
    text: str
    line: int


class Tabular(NamedTuple):
    sheet: Sheet
    lines: list[int]  # of each row


Block = Heading | Line | Code | Tabular
