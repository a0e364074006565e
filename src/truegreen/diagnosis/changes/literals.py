"""Finds the edit that turned one value into another, by the literals that a commit lost and gained."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

import msgspec

from truegreen.core.text import one_line
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.words import numbers, occurrences, same_amount
from truegreen.testcode.roles import PROSE

_STRINGS = tuple(re.compile(rf"{quote}((?:[^{quote}\\]|\\.)*){quote}") for quote in "'\"`")
_BETWEEN_TAGS = re.compile(r"(?<![=-])>([^<>]+)(?:<|$)|^([^<>=]+)<")
_PLACEHOLDER = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\$?\{[^{}]*\}|%\(\w+\)\w|%[sd]|<[^<>]*>")
_HOOK_BEFORE = re.compile(
    r"(?:\b(?:class(?:Name)?|id|for|htmlFor|type|role|key|rel|data-[\w-]+|from|import|require)\s*[=(]?\s*\{?"
    r"|(?:querySelector(?:All)?|getElementById|classList\.\w+|addEventListener|createElement|closest)\(\s*)$"
)
_VERSION = r"\d\.\d+\.\d+"
_LONGEST_VALUE = 4_000


class Literal(msgspec.Struct, frozen=True, eq=False):
    """Text in source. `pieces` is what stands between its placeholders."""

    pieces: tuple[str, ...]
    is_hook: bool  # a class, id or module name, which no user sees
    line: str
    change: Change

    @property
    def text(self) -> str:
        return " ".join(self.pieces)

    def share_of(self, value: str, ignore_case: bool = False) -> float:
        """How much of `value` this literal accounts for, from 0 to 1."""
        pieces = [piece.lower() for piece in self.pieces] if ignore_case else self.pieces
        value = value.lower() if ignore_case else value
        if not value:
            return 0
        if all(occurrences(piece, value) or (piece[0] in "/-" and piece in value) for piece in pieces):
            return min(sum(map(len, pieces)) / len(value), 1)
        if len(value) > 2 and any(occurrences(value, piece) for piece in pieces):
            return max(len(value) / len(self.text), 0.5)
        # A test often asks for the start or end of a template: "Saved 3" of "Saved {n} items".
        return (
            0.5
            if len(pieces) > 1 and any(len(p) > 5 and len(p) > len(value) / 2 and p in value for p in pieces)
            else 0
        )


class Swap(msgspec.Struct, frozen=True):
    """The edit behind a changed value. `old` and `new` are as the source has them."""

    change: Change
    old: str
    new: str
    line: str
    sure: bool  # both sides were found, and they are too distinctive for chance


def _texts(line: str, whole_line: bool) -> Iterator[tuple[str, bool]]:
    for pattern in _STRINGS:
        for found in pattern.finditer(line):
            yield found[1], _HOOK_BEFORE.search(line, max(found.start() - 30, 0), found.start()) is not None
    if "<" in line or ">" in line:
        for found in _BETWEEN_TAGS.finditer(line):
            yield found[1] or found[2], False
    if whole_line or not re.search(r"[=;(){}<>\"`\[\]]|^[\w.]+,$", _PLACEHOLDER.sub("", line)):
        yield re.sub(r"^(?:[#*>-]+ |[\w.-]+: )", "", line), False


def _unescaped(text: str) -> str:
    if "\\" in text:
        text = re.sub(r"\\u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), text)
        text = re.sub(r"\\(.)", lambda escape: " " if escape[1] in "nt" else escape[1], text)
    if "&" in text:
        from html import unescape

        text = unescape(text)
    return text


def literals_in(lines: list[str], change: Change) -> list[Literal]:
    found = []
    for line in lines:
        for text, is_hook in dict(_texts(line, change.path.endswith(PROSE))).items():
            pieces = tuple(filter(None, (one_line(_unescaped(piece)) for piece in _PLACEHOLDER.split(text))))
            if pieces:
                found.append(Literal(pieces, is_hook, line, change))
    return found


class CommitLiterals:
    """What one commit lost and gained on one side. Text that only moved to another file is neither."""

    def __init__(self, changes: list[Change]) -> None:
        self.changes = changes
        old = [literal for change in changes for literal in literals_in(change.old, change)]
        new = [literal for change in changes for literal in literals_in(change.new, change)]
        in_old, in_new = (Counter(literal.pieces for literal in side) for side in (old, new))
        # A refactor often folds several copies of a text into one, so fewer copies is no loss by itself.
        rewritten = {pair for change in changes for pair in change.settings}
        edited = dict(rewritten)
        self.lost = [
            literal
            for literal in old
            if not in_new[literal.pieces]
            or (literal.line in edited and literal.pieces[0] not in edited[literal.line])
        ]
        sources = {new_line: old_line for old_line, new_line in rewritten}
        self.gained = [
            literal
            for literal in new
            if in_new[literal.pieces] > in_old[literal.pieces]
            or (literal.line in sources and literal.pieces[0] not in sources[literal.line])
        ]

    def text_swap(self, old: str, new: str, hooks: bool) -> tuple[float, Swap] | None:
        old, new = one_line(old)[:_LONGEST_VALUE], one_line(new)[:_LONGEST_VALUE]
        lost = _telling(self.lost, old, new, hooks)
        gained = _telling(self.gained, new, old, hooks)
        options = [_both(a, b, share + other) for share, a in lost for other, b in gained]
        # One side is enough when the other literal is part of it: "Saved" became "Saved!".
        options += [
            _both(a, b, s + 0.3) for s, a in lost for b in self.gained if _paired(a, b) and b.share_of(new)
        ]
        options += [
            _both(a, b, s + 0.3) for s, b in gained for a in self.lost if _paired(a, b) and a.share_of(old)
        ]
        options += [(s / 2, Swap(a.change, a.text, "", a.line, False)) for s, a in lost if _is_wordy(a)]
        options += [(s / 2, Swap(b.change, "", b.text, b.line, False)) for s, b in gained if _is_wordy(b)]
        return max(options, key=lambda option: option[0], default=None)

    def number_swap(self, old: str, new: str) -> tuple[float, Swap] | None:
        was, now = differing_numbers(old[:_LONGEST_VALUE], new[:_LONGEST_VALUE])
        best = None
        for change in self.changes if was and now else ():
            if change.is_style:
                continue
            for a, b, line in self._number_edits(change):
                score = max(_number_fit(a, b, x, y, f"{line} {new}") for x, y in zip(was, now, strict=False))
                if score and (best is None or score > best[0]):
                    best = score, Swap(change, f"{a:g}", f"{b:g}", line, score >= 1)
        return best

    def _number_edits(self, change: Change) -> Iterator[tuple[float, float, str]]:
        for old_line, new_line in change.pairs:
            was, now = (
                differing_numbers(old_line, new_line) if not re.search(_VERSION, new_line) else ([], [])
            )
            yield from ((a, b, new_line) for a, b in zip(was, now, strict=False))
        if len(self.changes) > 1 or len(change.new) > 1:
            # A number that drifted as it moved into a constant.
            was, now = self._differing_numbers
            for line in change.new if len(was) <= 4 else ():
                yield from (
                    (a, b, line) for b in numbers(re.sub(_VERSION, "", line)) if b in now for a in was
                )

    @cached_property
    def _differing_numbers(self) -> tuple[list[float], list[float]]:
        old, new = ("\n".join(getattr(c, side) for c in self.changes) for side in ("old_text", "new_text"))
        return differing_numbers(old, new)


def differing_numbers(old: str, new: str) -> tuple[list[float], list[float]]:
    before, after = Counter(numbers(old)), Counter(numbers(new))
    return list((before - after).elements()), list((after - before).elements())


def _number_fit(a: float, b: float, was: float, now: float, said: str) -> float:
    """Does changing a to b in the source account for `was` becoming `now` on the page?"""
    small = max(a, b) < 4 and a == int(a) and b == int(b)
    if same_amount(a, was) and same_amount(b, now):
        return 0.4 if small else 1.5
    if small or not was or not a:
        return 0
    if a == was and same_amount(b, now, of_time=True, said=said):
        return 1
    if any(same_amount((b - a) * times, now - was) for times in (1, 2, 3, -1)):
        return 1 if abs(now - was) not in (1, 2) else 0.4
    rates = ((a, b), (1 + a, 1 + b), (1 - a, 1 - b), (100 + a, 100 + b), (100 - a, 100 - b))
    return 1 if any(x and abs(was * y / x - now) <= 0.011 for x, y in rates) else 0


def _telling(literals: list[Literal], value: str, other: str, hooks: bool) -> list[tuple[float, Literal]]:
    """The literals that are in one value and not in the other."""
    shares = ((literal.share_of(value), literal) for literal in literals if hooks or not literal.is_hook)
    return [
        (share, literal) for share, literal in shares if share and literal.share_of(other) < min(share, 0.5)
    ][:20]


def _is_wordy(literal: Literal) -> bool:
    return sum(map(str.isalpha, literal.text)) >= 4


def _paired(old: Literal, new: Literal) -> bool:
    return old.change is new.change and (old.line, new.line) in old.change.pairs


def _both(old: Literal, new: Literal, share: float) -> tuple[float, Swap]:
    paired = _paired(old, new)
    sure = paired or (_is_wordy(old) and _is_wordy(new))
    return (1 + share + paired / 2 if sure else share / 2), Swap(
        new.change, old.text, new.text, new.line, sure
    )
