"""Ranks changes by how much they have to do with a failure, where no literal points at one."""

import math
import re
from collections import Counter
from collections.abc import Callable

import msgspec

from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.changeset import ChangeSet
from truegreen.diagnosis.changes.words import stems, words

# What a shared word counts for, by where the change has it.
_CHANGED, _SAME_LINE, _SCOPE, _PATH, _NEARBY, _MESSAGE, _USAGE = 1.0, 0.9, 0.9, 0.6, 0.5, 0.5, 0.3
_MOST_FROM_CONTEXT = 3.0
_WITHOUT_ANY_WORD = 0.5
_SHORT_TEXT = 8  # words
RELATED = 1.5
CLOSELY_RELATED = 3.5
_LAYOUT = re.compile(
    r"display|visibility|opacity|position|z-index|pointer-events|inset|overflow|transform|height"
    r"|width|\b(?:top|left|right|bottom)\s*:"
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
        self.weights: dict[str, float] = (
            {word: weight * share for word, weight in start.weights.items()} if start else {}
        )
        self.files: frozenset[str] = start.files if start else frozenset()  # those that write the element

    def add(self, text: str | None, weight: float) -> "Topic":
        found = words((text or "")[:2_000])
        # Each word of a long text says less about it.
        weight *= min(1, math.sqrt(_SHORT_TEXT / (len(found) or 1)))
        for word in found:
            known = self.weights.get(word, 0)
            # A word that comes up twice is more to the point, but not twice as much.
            self.weights[word] = max(known, weight) + min(known, weight) / 4
        return self

    def with_synonyms(self) -> "Topic":
        """Tests speak as users do, and code as programmers do."""
        for group in _SYNONYMS:
            if weight := max(self.weights.get(word, 0) for word in group):
                self.weights.update(
                    {word: weight / 2 for word in group if self.weights.get(word, 0) < weight / 2}
                )
        return self


class Suspect(msgspec.Struct, frozen=True):
    change: Change
    score: float
    direct: float  # the part of the score that the changed lines and their function earn themselves


class Ranker:
    def __init__(self, changes: ChangeSet) -> None:
        changes.find_usage()
        self._fields = {change: _fields(change) for change in changes.app}
        self._risk = {change: _risk(change, changes.beside(change)) for change in changes.app}
        by_commit: dict[object, set[str]] = {}
        for change, (own, around) in self._fields.items():
            by_commit.setdefault(change.commit, set()).update(own, around)
        spread = Counter(word for found in by_commit.values() for word in found)
        # A word that most commits have tells them apart no better than "the" does.
        self._rarity = {word: 1 / (1 + math.log(count) * 0.6) for word, count in spread.items()}

    def rank(self, changes: list[Change], topic: Topic, factor: Callable[[Change], float]) -> list[Suspect]:
        ranked = []
        for change in changes:
            own, around = self._fields[change]
            direct = self._overlap(topic, own)
            context = min(self._overlap(topic, around), _MOST_FROM_CONTEXT) + (change.path in topic.files)
            risk = self._risk[change] * factor(change)
            if change.leaves_users_behind and not direct:
                # It surely broke something, but nothing says that it broke this.
                risk *= 0.65
            ranked.append(Suspect(change, (direct + context + _WITHOUT_ANY_WORD) * risk, direct * risk))
        return sorted(ranked, key=lambda suspect: (-suspect.score, -suspect.change.order))

    def _overlap(self, topic: Topic, fields: dict[str, float]) -> float:
        shared = sorted(
            (
                topic.weights[word] * fields[word] * self._rarity[word]
                for word in topic.weights.keys() & fields.keys()
            ),
            reverse=True,
        )
        # A long hunk shares many words by chance, so each further word counts for less.
        return sum(value * 0.8**place for place, value in enumerate(shared))


def changes_layout(change: Change) -> bool:
    return _LAYOUT.search(change.old_text + change.new_text) is not None


def _risk(change: Change, beside: list[Change]) -> float:
    if change.leaves_users_behind:
        return 2.2
    if change.adds_a_sibling:
        return min(change.risk, 0.4)
    commit = [change, *beside[:50]]
    lost = set().union(*(other.lost for other in commit)) - set().union(*(other.gained for other in commit))
    # Naming a constant or a helper moves tokens about, and loses none.
    if (
        change.old
        and change.lost
        and not any(token[0].isalnum() for token in lost)
        and not any(other.changes_logic for other in commit)
    ):
        return min(change.risk, 0.55)
    return change.risk


def _fields(change: Change) -> tuple[dict[str, float], dict[str, float]]:
    """The hunk's own words and those around it, each with what it counts for."""

    def weighted(*texts: tuple[float, str]) -> dict[str, float]:
        fields: dict[str, float] = {}
        for weight, text in sorted(texts):
            fields.update(dict.fromkeys(words(_KEYWORDS.sub("", text[:20_000])), weight))
        return fields

    own = weighted(
        (_CHANGED, " ".join((*change.lost, *change.gained))),
        (_SAME_LINE, f"{change.old_text}\n{change.new_text}"),
        (_SCOPE, "" if change.adds_a_sibling else " ".join(change.scopes)),
    )
    around = weighted(
        (_PATH, f"{change.path} {change.hunk.old_path}"),
        (_MESSAGE, change.commit.subject),
        (_NEARBY, "" if change.adds_a_sibling else change.nearby),
        (_USAGE, change.usage),
    )
    return own, {word: weight for word, weight in around.items() if word not in own}
