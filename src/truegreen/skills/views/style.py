"""What the text views of skills share."""

import click

from truegreen.core.terminal import columns, terminal_width, wrapped
from truegreen.core.text import visible

_COLOURS = {
    "red": "block failed blocked refused changed missing".split(),
    "yellow": ["review", "waiting", "incomplete", "not run", "shadow"],
    "green": "pass passed intact stable installed updated removed".split(),
}


def marked(word: str, text: str | None = None) -> str:
    colour = next((colour for colour, words in _COLOURS.items() if word in words), None)
    return click.style(word if text is None else text, fg=colour, bold=True)


def indented(text: str, margin: int = 4) -> list[str]:
    return [" " * margin + line for line in wrapped(visible(text), terminal_width() - margin)]


def table(rows: list[list[str]], right: tuple[int, ...] = ()) -> list[str]:
    """The first row is the heading."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def padded(at: int, cell: str) -> str:
        room = " " * (widths[at] - _width(cell))
        return room + cell if at in right else cell + room

    lines = ["  ".join(padded(at, cell) for at, cell in enumerate(row)).rstrip() for row in rows]
    return [click.style(lines[0], dim=True), *lines[1:]]


def _width(cell: str) -> int:
    return columns(click.unstyle(cell))


def joined(lines: list[str], colour: bool) -> str:
    text = "\n".join(lines).strip("\n") + "\n"
    return text if colour else click.unstyle(text)
