"""Splits a text into its numbered items."""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

_MARK = r"""
    (?:(?P<word>(?i:step|krok)[ ]?\#?|步[骤驟][ ]?|第(?=\d+步))
      (?P<worded>\d{1,3})(?!\d)步?[ ]?[:：.、)）,，–-]?
    | (?P<open>[\[(（【])(?P<inside>\d{1,3})[\])）】][.、:：]?
    | (?P<bare>\d{1,3})(?P<close>[ ]?[.．]\)?|[、)）]|[:：,，](?!\d)|[ ]?[-–](?![ ]?\d))
    | (?P<circled>[①-⑳])[.、]?
    | (?P<chinese>[一二三四五六七八九十])、|第(?P<ordinal>[一二三四五六七八九十])步[:：、，]?)
"""
_AT_LINE_START = re.compile(rf"^(?P<indent>[ \t\u3000]*+){_MARK}", re.M | re.X)
_INSIDE_LINE = re.compile(rf"(?:(?<=[\s;；。，,.!！)）”\"一-鿿])|(?=[\[①-⑳])){_MARK}(?!\d)(?=[ ]*\S)", re.X)
_BULLET = re.compile(r"^[ \t]*+(?:[-*–][ \t]+|[•·●▪◦][ \t]*)", re.M)


class Item(NamedTuple):
    number: int
    text: str


class _Mark(NamedTuple):
    number: int
    style: str
    start: int
    end: int


def numbered_items(text: str) -> tuple[str, list[Item]]:
    """What stands before the first number, and the items. A nested list stays in its item."""
    marks = _line_marks(text)
    if len(marks) == 1 and marks[0].start == 0:
        marks += _marks_inside(text, marks[0], len(text))
    elif marks and marks[-1].number - marks[0].number >= len(marks):
        # A number that starts no line may stand inside one.
        gaps = [(one, other) for one, other in pairwise(marks) if other.number > one.number + 1]
        marks += [mark for one, other in gaps for mark in _marks_inside(text, one, other.start)]
        marks.sort(key=lambda mark: mark.start)
    if not marks:
        return text, []
    ends = [mark.start for mark in marks[1:]] + [len(text)]
    items = [
        Item(mark.number, text[mark.end : end].strip().rstrip(";；"))
        for mark, end in zip(marks, ends, strict=True)
    ]
    return text[: marks[0].start].strip(), items


def first_number(text: str) -> int | None:
    found = _AT_LINE_START.match(text)
    return _mark(found).number if found and not _is_decimal(found) else None


def unnumbered_items(text: str, by_line: bool) -> list[str]:
    if _BULLET.match(text):
        return [item.strip() for item in _BULLET.split(text) if item.strip()]
    if by_line:
        return [line.strip() for line in text.split("\n") if line.strip()]
    return [text] if text else []


def _line_marks(text: str) -> list[_Mark]:
    marks: list[_Mark] = []
    indent = nested = 0
    for found in _AT_LINE_START.finditer(text):
        mark = _mark(found)
        follows = bool(marks) and mark.number == marks[-1].number + 1
        if _is_decimal(found) and not follows:
            continue
        if not marks:
            indent = len(found["indent"])
        is_inner = bool(marks) and (mark.style != marks[0].style or len(found["indent"]) > indent + 1)
        if is_inner and (not follows or (nested and mark.number == nested + 1)):
            nested = mark.number
            continue
        nested = 0
        marks.append(mark)
    # Alone, "404: not found" and "3-day trial" are no lists.
    is_doubtful = len(marks) == 1 and (marks[0].number > 50 or marks[0].style in ":：,，-–")
    return [] if is_doubtful and not _marks_inside(text, marks[0], len(text)) else marks


def _marks_inside(text: str, first: _Mark, end: int) -> list[_Mark]:
    marks = [first]
    for found in _INSIDE_LINE.finditer(text, first.end, end):
        mark = _mark(found)
        if mark.style != first.style:
            continue
        if mark.number == marks[-1].number + 1:
            marks.append(mark)
        elif len(marks) > 1 and mark.number == marks[-1].number:
            marks[-1] = mark  # in "1. Enter 2. 2. Save", the earlier 2 was a value
    return marks[1:]


def _is_decimal(found: re.Match[str]) -> bool:
    return found[0].endswith(".") and found.string[found.end() : found.end() + 1].isdecimal()


def _mark(found: re.Match[str]) -> _Mark:
    digits = found["bare"] or found["inside"] or found["worded"]
    sign = found["circled"] or found["chinese"] or found["ordinal"]
    if found["bare"]:
        style = found["close"].strip().replace("）", ")").replace("．", ".")
    else:
        style = "word" if found["word"] else "brackets" if found["open"] else str(found.lastgroup)
    return _Mark(int(digits or unicodedata.numeric(sign)), style, found.start(), found.end())
