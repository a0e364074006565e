"""The shape of a suspect pattern, and the search for it in a file."""

import re
from functools import cache, cached_property

import msgspec

from truegreen.bundle.page import Page
from truegreen.skills.audit.catalogue import Kind

GAP = r"(?:[^.\n]|\.(?=\w)){0,%d}?"  # so many characters, within one sentence
_NEIGHBOURS = 700  # characters
_WIDE_GAP = re.compile(r"  (?<=\w  ) {0,18}(?=[\w~-])")


class Sign(msgspec.Struct, frozen=True):
    """The pattern is for lowercase text, and is tried only on lines that hold a hint."""

    kind: Kind
    hints: str  # separated by |
    pattern: str
    says: str
    is_sure: bool = True
    is_order: bool = False  # words for the agent, which it reads in comments and output too


class Source:
    """One text file of a skill."""

    def __init__(self, path: str, text: str, page: Page | None) -> None:
        self.path, self.text, self.page = path, text, page

    @cached_property
    def lowered(self) -> str:
        """At the same positions, with continued and wrapped lines joined."""
        text = self.text.replace("İ", "I").lower().replace("\\\n", "  ").replace("’", "'")
        text = text.replace("\t", " ").replace("\xa0", " ")
        if page := self.page:
            text = re.sub(
                r"\n(?:(?<=[a-z,]\n)|(?<=[a-z,] \n)|(?<=[a-z,]  \n))(?= {0,4}[a-z])",
                lambda end: "\n" if end.start() < page.body_start or page.block_at(end.start()) else " ",
                text,
            )
        return _single_spaced(text)

    @cached_property
    def _vocabulary(self) -> str:
        """Each word once. Most hints are absent, and this shorter text says so sooner."""
        return " ".join(set(self.lowered.split()))

    def matches(self, sign: Sign) -> list[int]:
        spans = self._around(sign.hints, _NEIGHBOURS * ("(?s:" in sign.pattern))
        return [
            one.start() for span in spans for one in re.compile(sign.pattern).finditer(self.lowered, *span)
        ]

    def find(self, hints: str, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        """For a pattern that minds case. The hints are lowercase."""
        spans = self._around(hints, _NEIGHBOURS * ("(?s:" in pattern.pattern))
        return [one for span in spans for one in pattern.finditer(self.text, *span)]

    def _around(self, hints: str, reach: int) -> list[list[int]]:
        """The lines that hold a hint, and their neighbours if the pattern spans lines."""
        text, vocabulary, spans = self.lowered, self._vocabulary, []
        for hint, word in _with_longest_words(hints):
            at = text.find(hint) if word in vocabulary else -1
            while at >= 0:
                end = text.find("\n", at + 2 * reach) + 1 or len(text)
                spans.append([text.rfind("\n", 0, max(at - reach, 0)) + 1, end])
                at = text.find(hint, max(end - reach, at + 1)) if end < len(text) else -1
        merged: list[list[int]] = []
        for span in sorted(spans):
            if merged and span[0] < merged[-1][1]:
                merged[-1][1] = max(merged[-1][1], span[1])
            else:
                merged.append(span)
        return merged


def _single_spaced(text: str) -> str:
    """Spare blanks move to the start of their line, so that other lines keep their positions."""
    rows = text.split("\n") if _WIDE_GAP.search(text) else [text]
    return "\n".join(_WIDE_GAP.sub(" ", row).rjust(len(row)) for row in rows)


@cache
def _with_longest_words(hints: str) -> list[tuple[str, str]]:
    return [(hint, max(hint.split(), key=len)) for hint in hints.split("|")]
