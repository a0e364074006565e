"""Small text helpers for what we read and what we print."""

import codecs
import hashlib
import re
from collections.abc import Iterable

_ANSI = re.compile(r"\x1b(?:\[[0-9;?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))")
# Control characters, direction overrides and lone surrogates: all can forge or break output.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_UNSEEN = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164"
    "\ud800-\udfff\ufe00-\ufe0d\ufeff\uffa0\U000e0000-\U000e01ef]"
)


def decode(data: bytes) -> str:
    """Text as tools save it: UTF-8, or UTF-16 after a PowerShell redirection."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if wide else "utf-8-sig", errors="replace")


def strip_ansi(text: str) -> str:
    return _ANSI.sub("", text) if "\x1b" in text else text


def printable(text: str) -> str:
    return text if text.isprintable() else _UNPRINTABLE.sub("", strip_ansi(text))


def encodable(text: str) -> str:
    """A file's name may hold bytes that are no UTF-8."""
    return text if text.isascii() else text.encode(errors="surrogateescape").decode(errors="replace")


def visible(text: str) -> str:
    """Spells out what would not show, where hiding is the point."""
    if text.isascii() and text.isprintable():
        return text
    return _UNSEEN.sub(lambda match: f"<U+{ord(match[0]):04X}>", text)


def one_line(text: str) -> str:
    return " ".join(text.split())


def first_line(text: str) -> str:
    return text.strip().partition("\n")[0].strip()


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[str], most: int = 5) -> str:
    names = list(items)
    return ", ".join(names[:most]) + f" and {len(names) - most:,} more" * (len(names) > most)


def seconds(milliseconds: float) -> str:
    return f"{milliseconds:.0f} ms" if milliseconds < 1000 else f"{milliseconds / 1000:.1f} s"


def path_parts(path: str) -> list[str]:
    """The names in a path that any system may have written."""
    return [part for part in path.replace("\\", "/").split("/") if part not in ("", ".")]


def same_file(one: str, other: str) -> bool:
    """Is one path the end of the other?"""
    a, b = path_parts(one), path_parts(other)
    depth = min(len(a), len(b))
    return depth > 0 and a[-depth:] == b[-depth:]


def digest(*parts: str) -> str:
    """A short name for these texts. Histories and forges store it, so it must never change."""
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:16]
