"""Writes sheets in which text stays text, within Excel's limits."""

import re
from collections.abc import Iterable, Sequence
from math import ceil
from typing import Any

import msgspec

from truegreen.core.text import printable
from truegreen.review.views.wording import Wording

MOST_ROWS = 1_048_576
LONGEST_CELL = 32_767  # in UTF-16 units
_LINE_HEIGHT, _TALLEST_ROW = 15, 409  # in points
_FILL = 0.88  # of a column's width, since lines break at words

_CELL = {"valign": "top", "text_wrap": True, "border": 1, "border_color": "#D8DDE3"}
_STYLES: dict[str, dict[str, object]] = {
    "": {},
    "title": {"bold": True, "font_size": 15, "border": 0, "text_wrap": False},
    "header": {"bold": True, "font_color": "#FFFFFF", "bg_color": "#32404F", "valign": "vcenter"},
    "label": {"bold": True, "bg_color": "#F6F8FA"},
    "answer": {"bg_color": "#FFF9DB"},
    "red": {"font_color": "#A31621", "bg_color": "#FDE7E7"},
    "amber": {"font_color": "#7A4F00", "bg_color": "#FDEBCF"},
    "blue": {"font_color": "#0B5FC4", "bg_color": "#E3EFFD"},
    "violet": {"font_color": "#6633B8", "bg_color": "#EFE8FB"},
    "green": {"font_color": "#17753A", "bg_color": "#E3F5E8"},
    "grey": {"font_color": "#59636E"},
}
# XlsxWriter escapes a literal _x000D_, but not a second one that shares its underscore. Such a text is
# written in runs that part each sequence.
_CHAINED_ESCAPES = re.compile(r"(?:_x[0-9A-Fa-f]{4}){2}_")
_INSIDE_ESCAPE = re.compile(r"(?<=_x)(?=[0-9A-Fa-f]{4}_)")


class Styled(msgspec.Struct, frozen=True):
    value: str | int | None
    style: str


Cell = str | int | None | Styled


class Column(msgspec.Struct, frozen=True):
    title: str
    width: int
    is_answer: bool = False
    choices: Sequence[str] = ()


class Sheets:
    def __init__(self, book: Any, say: Wording) -> None:
        self.book, self.say = book, say
        self.cut_cells = self.cut_rows = 0
        self._formats: dict[tuple[str, bool, bool], Any] = {}
        self._widths: dict[str, list[int]] = {}

    def add(self, name: str, widths: list[int]) -> Any:
        self._widths[name] = widths
        sheet = self.book.add_worksheet(name)
        sheet.hide_gridlines(2)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.ignore_errors({"number_stored_as_text": f"A1:Z{MOST_ROWS}"})
        for at, width in enumerate(widths):
            sheet.set_column(at, at, width)
        return sheet

    def table(
        self, name: str, columns: list[Column], rows: Iterable[Sequence[Cell]], frozen: int = 1
    ) -> None:
        """The columns for answers come last, and `rows` leave them out."""
        sheet, last = self.add(name, [one.width for one in columns]), 0
        answers = [Styled(None, "answer") for one in columns if one.is_answer]
        self.write(sheet, 0, [Styled(one.title, "header") for one in columns])
        for cells in rows:
            if last + 1 < MOST_ROWS:
                last += 1
                self.write(sheet, last, [*cells, *answers])
            else:
                self.cut_rows += 1
        sheet.freeze_panes(1, frozen)
        sheet.repeat_rows(0)
        sheet.autofilter(0, 0, last, len(columns) - 1)
        for at, column in enumerate(columns):
            if column.choices and last:
                choices = {"validate": "list", "source": [*column.choices], "show_error": False}
                sheet.data_validation(1, at, last, at, choices)

    def write(self, sheet: Any, row: int, cells: Iterable[Cell]) -> None:
        widths, lines = self._widths[sheet.name], 1
        for column, cell in enumerate(cells):
            value, style = (cell.value, cell.style) if isinstance(cell, Styled) else (cell, "")
            if isinstance(value, int):
                sheet.write_number(row, column, value, self._format(style, is_text=False))
                continue
            text = self._fitted(printable(value or ""))
            lines = max(lines, _lines(text, widths[column]))
            look = self._format(style, is_quoted=text.lstrip().startswith(("=", "+", "-", "@", "{", "'")))
            if not text:
                sheet.write_blank(row, column, None, look)
            elif _CHAINED_ESCAPES.search(text):
                sheet.write_rich_string(row, column, *_INSIDE_ESCAPE.split(text), look)
            else:
                sheet.write_string(row, column, text, look)
        # LibreOffice and file previews do not fit a row to its text by themselves.
        if lines > 1:
            sheet.set_row(row, min(lines * _LINE_HEIGHT, _TALLEST_ROW))

    def _format(self, style: str, is_text: bool = True, is_quoted: bool = False) -> Any:
        """The text format and the quote prefix keep a cell text when somebody edits it later."""
        key = style, is_text, is_quoted
        if key not in self._formats:
            kind = {"num_format": "@", "quote_prefix": is_quoted} if is_text else {"align": "center"}
            self._formats[key] = self.book.add_format({**_CELL, **kind, **_STYLES[style]})
        return self._formats[key]

    def _fitted(self, text: str) -> str:
        if len(text) <= LONGEST_CELL // 2 or len(units := text.encode("utf-16-le")) <= 2 * LONGEST_CELL:
            return text
        self.cut_cells += 1
        ending = self.say("cut.cell", len(text))
        return units[: 2 * (LONGEST_CELL - len(ending))].decode("utf-16-le", errors="ignore") + ending


def _lines(text: str, width: int) -> int:
    """An estimate. A Chinese character has three bytes, and takes the room of two letters."""
    return sum(ceil((len(line) + len(line.encode())) / 2 / (width * _FILL)) or 1 for line in text.split("\n"))
