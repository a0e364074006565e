"""Where the sentences of a paragraph start."""

import re
from collections.abc import Iterator

_BOUNDARY = re.compile(r"[。！？]+[”’」）)]?\s?|[.!?][\"”’)\]]? (?=\S)|[“”„「」（）()\"]")
_ABBREVIATION = re.compile(
    r"(?:^|[\s(])(?:e\.g|i\.e|vs|cf|approx|incl|excl|max|no|nr|mr|mrs|ms|dr|fig|sec|np|tj|tzn|tzw|m\.in|ok|ust|art|pkt"
    r"|godz|maks|zob|por|ul|ww|wg|ds|dot|tel|poz|sp|rys|tab|św|prof|u\.s|dz\.u)$",
    re.IGNORECASE,
)
# These end a sentence as often as not, so a capital must follow.
_BEFORE_A_NUMBER = re.compile(r"\b(?:min|r|tys|zł|etc|itp|itd|[ap]\.m)$")
_LONGEST_QUOTATION = 200


def sentences_of(text: str) -> Iterator[tuple[int, str]]:
    """Each sentence with its offset. A full stop inside brackets or quotation marks ends none."""
    start = 0
    opened = None
    for found in _BOUNDARY.finditer(text):
        mark = found[0]
        is_opening_quote = mark == '"' and text[found.start() - 1 : found.start()] in ("", " ")
        if is_opening_quote or (len(mark) == 1 and mark in "“„「（("):
            opened = found.start()
            continue
        if re.search('["”」）)]', mark):
            opened = None
        is_inside = opened is not None and found.start() - opened < _LONGEST_QUOTATION
        if mark[0] not in "。！？.!?" or is_inside or _goes_on(text, found):
            continue
        yield start, text[start : found.end()].strip()
        start = found.end()
    if text[start:].strip():
        yield start, text[start:].strip()


def _goes_on(text: str, found: re.Match[str]) -> bool:
    if found[0][0] in "。！？":
        return found[0].strip()[-1] in "”’」" and text[found.end() : found.end() + 1] in (
            "，",
            "并",
            "的",
            "。",
        )
    before, after = text[max(0, found.start() - 8) : found.start()], text[found.end()]
    if after.islower() or _ABBREVIATION.search(before):
        return True
    return _BEFORE_A_NUMBER.search(before) is not None and not after.isupper()
