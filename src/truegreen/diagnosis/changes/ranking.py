"""Ranks changes by how much they have to do with a failure, where no literal points at one."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable

import msgspec

from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.changeset import ChangeSet
from truegreen.diagnosis.changes.words import stems, words

# What a shared word counts for, by where the change has it.
_CHANGED, _SAME_LINE, _SCOPE, _PATH, _NEARBY, _USAGE, _MESSAGE = 1.0, 0.9, 0.9, 0.6, 0.5, 0.4, 0.5
RELATED = 1.5
CLOSELY_RELATED = 4.0
_LAYOUT = re.compile(
    r"display|visibility|opacity|position|z-index|pointer-events|inset|overflow|transform|height|width|\b(?:top|left|right|bottom)\s*:"
)
# Words that tests use too, where they stand as syntax.
_KEYWORDS = re.compile(r"(?m)^\s*(?:export(?: default)?|import|return|class) |\b(?:class(?:Name)?|name)=")
_SYNONYMS = tuple(
    map(
        stems,
        (
            "delete remove",
            "add create insert",
            "edit update",
            "save submit persist",
            "login signin sign auth session",
            "total sum subtotal",
            "search query find",
            "filter flt",
            "sort compare comparator ascending descending",
            "page pagination pager offset",
            "price cost amount money currency",
            "count length quantity qty",
            "dialog modal popup",
            "close dismiss cancel",
            "toast flash notification alert",
            "press key keyboard keydown shortcut",
            "url hash route href location redirect",
            "reload storage persist restore",
            "validate invalid required",
        ),
    )
)


class Topic:
    """The words that a failure is about, each with a weight."""

    def __init__(self, start: "Topic | None" = None, share: float = 1) -> None:
        self.weights = {word: weight * share for word, weight in start.weights.items()} if start else {}
        self.files: frozenset[str] = start.files if start else frozenset()  # those that write the element

    def add(self, text: str | None, weight: float) -> "Topic":
        return self.add_words(words((text or "")[:2_000]), weight)

    def add_words(self, found: Iterable[str], weight: float) -> "Topic":
        for word in found:
            known = self.weights.get(word, 0)
            # A word that comes up twice is more to the point, but not twice as much.
            self.weights[word] = max(known, weight) + min(known, weight) / 4
        return self

    def with_synonyms(self) -> "Topic":
        """Tests speak as users do, and code as programmers do."""
        for group in _SYNONYMS:
            if weight := max(self.weights.get(word, 0) for word in group):
                self.weights.update({word: weight / 2 for word in group if self.weights.get(word, 0) < weight / 2})
        return self


class Suspect(msgspec.Struct, frozen=True):
    change: Change
    score: float


class Ranker:
    def __init__(self, changes: ChangeSet) -> None:
        changes.find_usage()
        self._fields = {change: _fields(change) for change in changes.app + changes.tests}
        by_commit: dict[object, set[str]] = {}
        for change, fields in self._fields.items():
            by_commit.setdefault(change.commit, set()).update(fields)
        spread = Counter(word for found in by_commit.values() for word in found)
        # A word that most commits have tells them apart no better than "the" does.
        self._rarity = {word: 1 / (1 + math.log(count) / 1.5) for word, count in spread.items()}

    def rank(self, changes: list[Change], topic: Topic, factor: Callable[[Change], float]) -> list[Suspect]:
        ranked = []
        for change in changes:
            fields = self._fields[change]
            shared = sorted(
                (weight * fields[word] * self._rarity[word] for word, weight in topic.weights.items() if word in fields),
                reverse=True,
            )
            # A long hunk shares many words by chance, so each further word counts for less.
            overlap = sum(value * 0.85**place for place, value in enumerate(shared))
            overlap += change.path in topic.files
            risk = 1.8 if change.leaves_users_behind else change.risk
            ranked.append(Suspect(change, (overlap + 0.5) * risk * factor(change)))
        return sorted(ranked, key=lambda suspect: (-suspect.score, -suspect.change.order))


def changes_layout(change: Change) -> bool:
    return _LAYOUT.search(change.old_text + change.new_text) is not None


def _fields(change: Change) -> dict[str, float]:
    fields: dict[str, float] = {}
    texts = (
        (_MESSAGE, change.commit.subject),
        (_USAGE, change.usage),
        (_NEARBY, change.nearby),
        (_PATH, f"{change.path} {change.hunk.old_path}"),
        (_SCOPE, " ".join(change.scopes)),
        (_SAME_LINE, change.old_text + "\n" + change.new_text),
        (_CHANGED, " ".join((*change.lost, *change.gained))),
    )
    for weight, text in texts:
        fields.update(dict.fromkeys(words(_KEYWORDS.sub("", text[:20_000])), weight))
    return fields
