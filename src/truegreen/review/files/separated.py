"""CSV, with any of the usual separators and line ends."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from truegreen.core import limits
from truegreen.core.errors import InputError

_SEPARATORS = ",;\t|，"
_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n|\r|\n)', re.I)
_FIRST_LINE_END = re.compile(r'(?:[^"\r\n]++|"[^"]*+")*+(\r\n|\r|\n)')
_BREAK_IN_CELL = "\ue0fe"


def read_separated(text: str, path: str) -> list[list[str]]:
    """A `sep=` line is no row, as in Excel."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.DOCUMENT_BYTES))
    hint = _HINT.match(text)
    text = _with_plain_line_ends(text[hint.end() :] if hint else text)
    separator = hint[1] if hint and hint[1] != '"' else max(_SEPARATORS, key=lambda one: _fit(text, one))
    rows = _rows(io.StringIO(text, newline="\n").readlines(), separator, path, bool(hint))
    if _BREAK_IN_CELL in text:
        return [[cell.replace(_BREAK_IN_CELL, "\n") for cell in row] for row in rows]
    return rows


def _with_plain_line_ends(text: str) -> str:
    """Unless rows end with a bare CR, one breaks a line inside a cell, even a cell with no quotes."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")
    first = _FIRST_LINE_END.match(text)
    return text.rstrip("\r").replace("\r", "\n" if first and first[1] == "\r" else _BREAK_IN_CELL)


def _fit(text: str, separator: str) -> float:
    """The right separator gives a row of short, clean headers, and rows of one width."""
    reader = csv.reader(io.StringIO(text[:100_000], newline="\n"), delimiter=separator, skipinitialspace=True)
    rows = list(islice(filter(None, reader), 200))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0
    # One cell that is full of some sign is no header.
    peers = [
        row
        for at, row in enumerate(rows[:30])
        if not at or len(row) <= 2 * max(map(len, rows[:at] + rows[at + 1 :]))
    ]
    headers = max(
        sum(0 < len(cell) <= 60 and not re.search('[,;\t|"]', cell) for cell in row) for row in peers
    )
    is_rare = separator in "|，"
    return float((headers + 1) ** 0.5 * (0.5 + max(widths.values()) / len(rows)) * (0.8 if is_rare else 1))


def _rows(lines: list[str], separator: str, path: str, has_hint: bool) -> list[list[str]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ", strict=True)
    rows = []
    while (start := reader.line_num) < len(lines):
        try:
            rows.append(next(reader))
        except csv.Error as error:
            # Within one line a stray quote is harmless. Across lines it would swallow whole rows.
            if reader.line_num > start + 1 or "end of data" in str(error):
                raise InputError(
                    f"{path} is damaged or cut off: a quote in the row that starts at line "
                    f"{start + 1 + has_hint} is not closed. Close it, or export the file again."
                ) from error
            rows.append(next(csv.reader([lines[start].rstrip("\n")], delimiter=separator)))
    return rows
