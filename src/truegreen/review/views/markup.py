"""Headings and tables whose text stays text."""

import re
from collections.abc import Iterable

from truegreen.core import markdown
from truegreen.review.views.wording import inline


def escaped(text: str) -> str:
    return markdown.plain(inline(text))


def heading(level: int, text: str) -> str:
    # A heading drops the hashes at its end.
    return f"{'#' * level} " + re.sub(r"(?<= )#+$", r"\\\g<0>", escaped(text))


def bullets(texts: Iterable[str]) -> str:
    return markdown.bullets(map(escaped, texts))


def table(headers: list[str], rows: Iterable[Iterable[str]]) -> str:
    return markdown.table([_cell(one) for one in headers], (map(_cell, row) for row in rows))


def _cell(text: str) -> str:
    # A bar ends a cell even inside a code span, where `plain` would leave it bare.
    return markdown.plain(inline(text).replace("|", "\0")).replace("\0", r"\|")
