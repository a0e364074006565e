"""Colours, margins and tables for text views."""

import click

from truegreen.core.terminal import aligned, terminal_width, wrapped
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
    lines = aligned(rows, right)
    return [click.style(lines[0], dim=True), *lines[1:]]


def joined(lines: list[str], colour: bool) -> str:
    text = "\n".join(lines).strip("\n") + "\n"
    return text if colour else click.unstyle(text)
