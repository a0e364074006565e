"""Writes Markdown. `plain`, `code` and `block` keep other people's text as text; the others take Markdown."""

import re
from collections.abc import Iterable, Sequence

from truegreen.core.text import one_line

# A forge turns these into links and notifications whatever is escaped. Only a code span stops it.
_LINKED = r"@|://|www\.|#\d|:\w+:"
_MARKUP = r"[\\`*\[\]<>|~&]|(?<![^\W_])_|_(?![^\W_])|\$(?!\d)"


def plain(text: str) -> str:
    pieces = [
        code(word) if re.search(_LINKED, word) else re.sub(_MARKUP, r"\\\g<0>", word) for word in text.split()
    ]
    return re.sub(r"^(\d*)([-+#=.)])", r"\1\\\2", " ".join(pieces))


def code(text: str) -> str:
    text = one_line(text)
    ticks = _ticks(text, 1)
    padding = " " if "`" in text or not text else ""
    return f"{ticks}{padding}{text}{padding}{ticks}"


def block(text: str, language: str = "") -> str:
    ticks = _ticks(text, 3)
    return f"{ticks}{language}\n{text}\n{ticks}"


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items if item)


def table(headers: Sequence[str], rows: Iterable[Iterable[str]]) -> str:
    head, *body = (f"| {' | '.join(cells)} |" for cells in (headers, *rows))
    return "\n".join([head, "|---" * len(headers) + "|", *body])


def document(parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"


def warning_list(warnings: Iterable[str]) -> str:
    """They are text, and escaped here."""
    return bullets(f"**Warning:** {plain(warning)}" for warning in warnings)


def _ticks(text: str, at_least: int) -> str:
    return "`" * max([at_least, *(len(run) + 1 for run in re.findall(r"`+", text))])
