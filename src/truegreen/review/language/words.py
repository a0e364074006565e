"""Finding words in three languages, whatever their case, width or diacritics."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from truegreen.review.model import Language

HAN = "\u3400-\u9fff"
_HAN = re.compile(f"[{HAN}]")
_POLISH, _PLAIN = "ąćęłńóśźż", "acelnoszz"
_LETTER = f"[^\\W{HAN}]"  # of a script that has spaces
_EITHER = {one: f"[{one}{plain}]" for one, plain in zip(_POLISH, _PLAIN, strict=True)} | {" ": r"\s+"}
# One character for one, so that a position in folded text is the same in the source.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) not in "，；"}
_FOLD = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    _POLISH + "’\xa0\u202f\u3000−￥", _PLAIN + "'   -¥"
)
_QUOTED = re.compile(
    r'"[^"\n]{1,200}"|[“„][^“”"\n]{1,200}[”"“]|「[^」\n]{1,200}」|『[^』\n]{1,200}』|【[^】\n]{1,200}】|«[^»\n]{1,200}»'
    r"|‘[^’\n]{1,200}’(?![a-z])|`[^`\n]{1,200}`|(?<![A-Za-z\d])'(?:[^'\n]|(?<=[a-z])'(?=[a-z])){1,200}'(?![A-Za-z\d])"
)
_OF_POLISH = re.compile(
    rf"[{_POLISH}]|\b(?:sie|nie|jest|na|w|z|oraz|dla|przez|po|od|ze|lub)\b|cz|rz|sz|\Bj\b|\Bow[aey]",
    re.IGNORECASE,
)
_OF_ENGLISH = re.compile(
    r"\b(?:the|is|are|and|of|with|in|for|not|an)\b|th|sh|ck|[vqx]|ing\b|ed\b|tion", re.IGNORECASE
)
_SENTENCE_END = re.compile(
    r"(?<!\bnp)(?<!\bmin)(?<!\bmax)(?<!maks)(?<!godz)(?<!\.[eg])(?<!\bno)\.(?:\s+|$)|[;!?。\n]"
)
_CLAUSE_END = re.compile(
    rf"{_SENTENCE_END.pattern}|(?<!\d),|,(?!\d)| [-–—] | (?:and|but|oraz|ale|i) |并且|而且|但是|同时"
)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    lowered = text.replace("İ", "I").lower()
    return lowered if lowered.isascii() else lowered.translate(_FOLD)


def narrow(text: str) -> str:
    """Wide commas stay, since they always part two values."""
    return text if text.isascii() else text.translate(_NARROW)


def composed(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def grammar(latin: str = "", chinese: str = "") -> re.Pattern[str]:
    """For folded text. `latin` matches whole words, and `*` after a letter stands for any ending."""
    words = re.sub(r"(?<=[a-z)])\*", "[a-z]*", latin.translate(_FOLD))
    return re.compile("|".join(filter(None, [latin and rf"(?<![a-z])(?:{words})(?![a-z])", chinese])))


def longest_first(word: str) -> tuple[int, str]:
    return -len(word), word


def any_of(words: Iterable[str]) -> re.Pattern[str]:
    """A team's words, for text as it stands. A `*` at the end stands for any ending."""
    spelt = sorted({composed(word).strip() for word in words if word.strip("* ")}, key=longest_first)
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for word in spelt:
        stem = word.rstrip("*")
        start = f"(?<!{_LETTER})" * bool(re.match(_LETTER, stem))
        end = f"{_LETTER}*" if stem != word else f"(?!{_LETTER})" * bool(re.match(_LETTER, stem[-1]))
        groups[start, end].append("".join(_EITHER.get(one) or re.escape(one) for one in stem.lower()))
    choices = (f"{start}(?:{'|'.join(some)}){end}" for (start, end), some in groups.items())
    return re.compile("|".join(choices) or "(?!)", re.IGNORECASE)


@lru_cache(maxsize=64)
def is_chinese(text: str) -> bool:
    return not text.isascii() and _HAN.search(text) is not None


def language_of(text: str) -> Language:
    han, polish, english = (len(re.findall(one, text)) for one in (_HAN, _OF_POLISH, _OF_ENGLISH))
    return "zh" if han > polish + english else "pl" if polish > english else "en"


def is_in_another_language(text: str) -> bool:
    """By its letters, so it misses a language with few accents."""
    words = re.findall(rf"[{HAN}]|[^\W\d_{HAN}]+", text.lower())
    foreign = sum(bool(re.search(rf"[^a-ząćęłńóśźż{HAN}]", word)) for word in words)
    return foreign >= 5 and foreign * 6 > len(words)


def is_one_change(one: str, other: str) -> bool:
    """Are they the same but for a word or two in one place?"""
    first, second = (re.findall(rf"[{HAN}]|[^\W{HAN}]+", text) for text in (one, other))
    changes = [part for part in Levenshtein.opcodes(first, second) if part.tag != "equal"]
    if not any(part.tag == "replace" for part in changes):
        return False
    size = max(changes[-1].src_end - changes[0].src_start, changes[-1].dest_end - changes[0].dest_start)
    return size <= (4 if is_chinese(one) else 2) and size < len(first)


def quotes_in(text: str) -> list[re.Match[str]]:
    return list(_QUOTED.finditer(text))


@lru_cache(maxsize=4096)
def unquoted(text: str) -> str:
    """Folded, with each quotation blanked at its own length: a message's words are not the author's."""
    return fold(_QUOTED.sub(lambda match: "§" * len(match[0]), text))


def sentences(folded: str) -> Iterator[tuple[int, int]]:
    return _spans(_SENTENCE_END, folded)


def clauses(folded: str) -> Iterator[tuple[int, int]]:
    return _spans(_CLAUSE_END, folded)


def span_at(spans: Iterable[tuple[int, int]], position: int) -> tuple[int, int]:
    return next((span for span in spans if position < span[1]), (position, position))


def _spans(separator: re.Pattern[str], text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for end in (*separator.finditer(text), None):
        stop = end.start() if end else len(text)
        if text[start:stop].strip():
            yield start, stop
        start = end.end() if end else stop
