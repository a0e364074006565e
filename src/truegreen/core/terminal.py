"""The layout that our text views share."""

import re
import shutil
import unicodedata

import click

LABEL_WIDTH = 9

# Chinese may break beside any of its characters, but not before a closing mark or after an opening one.
_CHINESE = "[\u2e80-\u9fff\uf900-\ufaff\uff01-\uff60\U00020000-\U0003ffff]"
_BREAK = (  # compiled on first use: every command would pay for its wide ranges
    rf"(?:(?<={_CHINESE})|(?={_CHINESE}))(?<![（《「『【“‘(\[])(?![，。、；：！？）》」』】”’…,.;:!?)\]%])"
)


def terminal_width() -> int:
    return min(max(shutil.get_terminal_size((110, 0)).columns, 60), 120)


def labelled(label: str, rows: list[str]) -> list[str]:
    margins = [click.style(label.ljust(LABEL_WIDTH), dim=True), *[" " * LABEL_WIDTH] * len(rows)]
    return [f"    {margin}{row}" for margin, row in zip(margins, rows, strict=False)]


def columns(text: str) -> int:
    """How wide a terminal draws it: a Chinese character takes two."""
    if text.isascii():
        return len(text)
    return sum(
        1 + (unicodedata.east_asian_width(one) in "WF") for one in text if not unicodedata.combining(one)
    )


def aligned(rows: list[list[str]], right: tuple[int, ...] = ()) -> list[str]:
    """As a table. Cells may be styled, and the columns in `right` end at one edge."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def padded(at: int, cell: str) -> str:
        room = " " * (widths[at] - _width(cell))
        return room + cell if at in right else cell + room

    return ["  ".join(padded(at, cell) for at, cell in enumerate(row)).rstrip() for row in rows]


def _width(cell: str) -> int:
    return columns(click.unstyle(cell))


def wrapped(text: str, width: int) -> list[str]:
    """At spaces, so that paths and hashes stay whole, and within Chinese, which has none."""
    lines, used = [""], 0
    for word in text.split():
        is_whole = word.isascii() or ("/" in word and columns(word) <= width)
        for at, piece in enumerate([word] if is_whole else filter(None, re.split(_BREAK, word))):
            space = " " * (used > 0 and at == 0)
            if used and used + len(space) + columns(piece) > width:
                lines.append("")
                used, space = 0, ""
            lines[-1] += space + piece
            used += len(space) + columns(piece)
    return lines
