"""The layout that our text views share."""

import shutil

import click

LABEL_WIDTH = 9


def terminal_width() -> int:
    return min(max(shutil.get_terminal_size((110, 0)).columns, 60), 120)


def labelled(label: str, rows: list[str]) -> list[str]:
    margins = [click.style(label.ljust(LABEL_WIDTH), dim=True), *[" " * LABEL_WIDTH] * len(rows)]
    return [f"    {margin}{row}" for margin, row in zip(margins, rows, strict=False)]


def wrapped(text: str, width: int) -> list[str]:
    """At spaces only, so that paths and hashes stay whole."""
    lines = [""]
    for word in text.split():
        if lines[-1] and len(lines[-1]) + len(word) >= width:
            lines.append("")
        lines[-1] += f" {word}" if lines[-1] else word
    return lines
