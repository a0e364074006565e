"""Bytes to text, for files from Polish and German banks, which do not name their encoding."""

import codecs

from collector.errors import Refusal

_CODE_PAGES = ("cp1250", "iso8859-2", "cp852", "cp1252")
_LIKELY = frozenset("ąćęłńóśźżĄĆĘŁŃÓŚŹŻäöüßÄÖÜ€\xa0")
_POSSIBLE = frozenset("áàâçéèêëíîïôúûýčďěňřšťůžÁÉÈÍÚČŘŠŽ„”“’–—§°£")


def decode(data: bytes, encoding: str | None = None) -> str:
    """General detectors confuse cp1250 with ISO-8859-2 on a statement's few letters, so these are counted."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    try:
        return data.decode(encoding or "utf-8").removeprefix("\ufeff")
    except (LookupError, UnicodeError) as error:
        if encoding:
            raise Refusal("bad_file", f"It cannot be read as {encoding}: {error}.") from error
    return max((data.decode(page, "replace") for page in _CODE_PAGES), key=_likeliness)


def _likeliness(text: str) -> int:
    return sum(2 if one in _LIKELY else 1 if one in _POSSIBLE else -2 for one in text if not one.isascii())
