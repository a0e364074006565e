"""Headings and tables whose text stays text."""

import re
from collections.abc import Iterable

from truegreen.core.markdown import plain
from truegreen.review.views.wording import inline


def escaped(text: str) -> str:
    return plain(inline(text))


def heading(level: int, text: str) -> str:
    # A heading drops the hashes at its end.
    return f"{'#' * level} " + re.sub(r"(?<= )#+$", r"\\\g<0>", escaped(text))


def bullets(texts: Iterable[str]) -> str:
    return "\n".join(f"- {escaped(text)}" for text in texts)


def table(headers: list[str], rows: Iterable[Iterable[str]]) -> str:
    return "\n".join([_row(headers), "|---" * len(headers) + "|", *map(_row, rows)])


def _row(cells: Iterable[str]) -> str:
    # A bar ends a cell even inside a code span, where `plain` would leave it bare.
    texts = (plain(inline(cell).replace("|", "\0")).replace("\0", r"\|") for cell in cells)
    return f"| {' | '.join(texts)} |"


def document(parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"
