"""What a column's header, or a field's label, means."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from truegreen.review.cases.vocabulary import FRAGMENTS, TRADITIONAL, WORDS

SURE, ORDINARY, GUESSED, WEAK = range(4)
_LONGEST = 100
_PIECES = re.compile(r"[\n/|\\()（）\[\]【】]| [-–] |(?<=[一-鿿])\s*(?=[A-Za-z])|(?<=[A-Za-z])\s*(?=[一-鿿])")


class Meaning(NamedTuple):
    part: str
    rank: int
    number: int | None = None  # as in "Step 2"


@lru_cache(maxsize=4096)
def key_of(header: str) -> str:
    text = header.casefold().lstrip("#") or header
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text).replace("ł", "l").translate(TRADITIONAL)
    return re.sub(
        r"(?<=[a-z]{2})s(?![a-z\u0300-\u036f])|[\W_]", "", text.replace("#", " no").replace("(s)", "")
    )


_KNOWN = {
    key_of(word): Meaning(part, rank)
    for part, ranks in WORDS.items()
    for rank, words in zip((SURE, ORDINARY, WEAK), ranks, strict=True)
    for word in words.split(",")
    if word
}


def exact_meaning(label: str) -> Meaning | None:
    return _KNOWN.get(key_of(label)) if len(label) <= _LONGEST else None


def label_meaning(label: str) -> Meaning | None:
    """Strict, since a label stands among prose. Takes "Steps (manual)" and "步骤 Steps" too."""
    if len(label) > _LONGEST:
        return None
    if found := exact_meaning(label):
        return found
    pieces = [piece for piece in _PIECES.split(re.sub(r"[(（].*[)）]\W*$", "", label)) if key_of(piece)]
    meanings = [exact_meaning(piece) for piece in pieces]
    return meanings[0] if meanings and all(meanings) else None


@lru_cache(maxsize=4096)
def header_meaning(header: str) -> Meaning | None:
    """Takes two languages in one cell, hints in brackets, and slips of the pen."""
    if len(header) > _LONGEST or not (key := key_of(header)):
        return None
    if key in _KNOWN:
        return _KNOWN[key]
    numbered = re.fullmatch(r"(\D+?)(?:no)?(\d{1,2})(\D*)", key)
    found = _KNOWN.get(numbered[1] + numbered[3]) if numbered else None
    if numbered and found and found.part in ("steps", "expected", "data"):
        return found._replace(number=int(numbered[2]))
    if meanings := [one for piece in _PIECES.split(header) if (one := exact_meaning(piece))]:
        # "Result (pass/fail)" is a verdict, and "Result (expected)" is not.
        return next((one for one in meanings if one.rank != WEAK), meanings[0])
    return _guess(header, key)


def _guess(header: str, key: str) -> Meaning | None:
    if len(key) > (36 if key.isascii() else 10) or re.search(r"\d|[,，。]", header):
        return None
    if len(key) >= 8 and key.isascii():
        from rapidfuzz import fuzz, process

        if near := process.extractOne(key, _KNOWN.keys(), scorer=fuzz.ratio, score_cutoff=91):
            found = _KNOWN[near[0]]
            return found._replace(rank=max(found.rank, GUESSED))
    return next((Meaning(part, GUESSED) for part, pattern in FRAGMENTS if re.search(pattern, key)), None)
