"""Which step of the new version of a test is which step of the old."""

from collections import defaultdict
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise

from truegreen.guard.strength import cannot_fail, implies
from truegreen.testcode import locators
from truegreen.testcode.steps import Check, Step
from truegreen.testcode.terms import canonical, string_of

_ALIKE = {"type": "fill", "presssequentially": "fill", "setchecked": "check", "draganddrop": "dragto"}
_NEARBY = 1.5  # added for two steps between the same unchanged ones
_ENOUGH = 3.0
_FOR_ORDER = 2.0  # the likeness that a pair may lose, to keep the steps in order
_MOST_PAIRS = 100_000
_Scores = dict[tuple[int, int], float]


def verb(step: Step) -> str:
    name = canonical(step.name)
    if name == "setchecked" and step.arguments and step.arguments[0].text == "false":
        return "uncheck"
    return _ALIKE.get(name, name)


class Alignment:
    """`partner` maps an old position to a new one. Limits, switches and sleeps are compared as a whole."""

    def __init__(self, old: list[Step], new: list[Step]) -> None:
        self.old = [step for step in old if is_comparable(step) and not is_dead(step)]
        self.new = [step for step in new if is_comparable(step)]
        self.partner: dict[int, int] = {}
        self._match_equal()
        self.unchanged = dict(self.partner)
        self._match_similar()
        self.origin = {new: old for old, new in self.partner.items()}

    def _match_equal(self) -> None:
        old, new = [step.text for step in self.old], [step.text for step in self.new]
        shortest = min(len(old), len(new))
        head = next((at for at in range(shortest) if old[at] != new[at]), shortest)
        tail = next((at for at in range(shortest - head) if old[-1 - at] != new[-1 - at]), shortest - head)
        self.partner |= {at: at for at in range(head)}
        self.partner |= {len(old) - at: len(new) - at for at in range(1, tail + 1)}
        old, new = old[head : len(old) - tail], new[head : len(new) - tail]
        if old and new:
            matcher = SequenceMatcher(None, old, new, autojunk=len(old) * len(new) > _MOST_PAIRS)
            for a, b, size in matcher.get_matching_blocks():
                self.partner |= {head + a + at: head + b + at for at in range(size)}

    def _match_similar(self) -> None:
        old_gaps, new_gaps = (
            _gaps(len(self.old), set(self.unchanged)),
            _gaps(len(self.new), set(self.unchanged.values())),
        )
        self.old_gaps, self.new_gaps = old_gaps, new_gaps
        # With very many changed steps, each is compared only with those at about its own place.
        reach = max(_MOST_PAIRS // max(len(old_gaps), 1) // 2, 1)
        others = list(new_gaps)
        options = [
            (-score, abs(rank - place), a, b)
            for rank, a in enumerate(old_gaps)
            for place, b in enumerate(others[max(rank - reach, 0) : rank + reach], max(rank - reach, 0))
            if (score := likeness(self.old[a], self.new[b]) + _NEARBY * (old_gaps[a] == new_gaps[b]))
            >= _ENOUGH
        ]
        taken: set[int] = set()
        for _, _, a, b in sorted(options):
            if a not in self.partner and b not in taken:
                self.partner[a] = b
                taken.add(b)
        by_gap: dict[int, _Scores] = defaultdict(dict)
        origin = {b: a for a, b in self.partner.items()}
        for score, _, a, b in options:
            gap = old_gaps[a]
            if gap == new_gaps[b] == new_gaps[self.partner.get(a, b)] == old_gaps[origin.get(b, a)]:
                by_gap[gap][a, b] = -score
        for scores in by_gap.values():
            self._uncross(scores)

    def _uncross(self, scores: _Scores) -> None:
        """Where many locators changed at once, likeness is a poorer guide than order."""
        chosen = sorted(pair for pair in scores if self.partner.get(pair[0]) == pair[1])
        if all(first[1] < second[1] for first, second in pairwise(chosen)):
            return
        ordered = _best_in_order(scores)
        lost = sum(map(scores.__getitem__, chosen)) - sum(map(scores.__getitem__, ordered))
        if len(ordered) >= len(chosen) and lost <= _FOR_ORDER * len(set(chosen) - set(ordered)):
            self.partner = dict(sorted(self.partner.items() - set(chosen) | set(ordered)))

    @property
    def removed(self) -> list[int]:
        return [at for at in self.old_gaps if at not in self.partner]

    @property
    def added(self) -> list[int]:
        return [at for at in self.new_gaps if at not in self.origin]

    def added_near(self, old: int) -> list[Step]:
        return [self.new[at] for at in self.added if self.new_gaps[at] == self.old_gaps[old]]

    def removed_near(self, new: int) -> list[Step]:
        return [self.old[at] for at in self.removed if self.old_gaps[at] == self.new_gaps[new]]


def _best_in_order(scores: _Scores) -> tuple[tuple[int, int], ...]:
    olds, news = (sorted({pair[side] for pair in scores}) for side in (0, 1))
    row: list[tuple[float, tuple[tuple[int, int], ...]]] = [(0, ())] * (len(news) + 1)
    for a in olds:
        above, row = row, row[:1]
        for at, b in enumerate(news):
            best = max(row[at], above[at + 1])
            if (a, b) in scores and above[at][0] + scores[a, b] > best[0]:
                best = above[at][0] + scores[a, b], (*above[at][1], (a, b))
            row.append(best)
    return row[-1][1]


def is_comparable(step: Step) -> bool:
    return step.kind in ("action", "check", "wait", "call")


def is_dead(step: Step) -> bool:
    return any(guard.kind == "never" for guard in step.guards)


def _gaps(count: int, matched: set[int]) -> dict[int, int]:
    """For each unmatched position, how many matched ones precede it."""
    gaps: dict[int, int] = {}
    for at in range(count):
        if at not in matched:
            gaps[at] = at - len(gaps)
    return gaps


def likeness(old: Step, new: Step) -> float:
    if old.kind != new.kind:
        return 0
    if old.text == new.text:
        return 20
    is_same_subject = old.subject.text == new.subject.text or old.subject.text.startswith(
        f"promise({new.subject.text}."
    )
    score = 3 * is_same_subject or _resemblance(old.subject.text, new.subject.text)
    score += 0.2 * ([guard.kind for guard in old.guards] == [guard.kind for guard in new.guards])
    if old.check and new.check:
        return score + _check_likeness(old.check, new.check, is_same_subject)
    is_same_input = [one.text for one in old.arguments] == [one.text for one in new.arguments]
    if verb(old) == verb(new):
        return score + 1.5 + is_same_input * (1.5 if old.arguments else 0.3)
    if old.kind == "call" and is_same_subject and is_same_input:
        return score - 1  # a function that we cannot see into, renamed
    return score - 1 if is_same_subject and old.subject.op == "locator" else 0


def _check_likeness(old: Check, new: Check, is_same_subject: bool) -> float:
    score = (
        1.2 * (old.aspect == new.aspect)
        + 0.4 * (old.relation == new.relation)
        + 0.2 * (old.negated == new.negated)
    )
    if old.expected.text == new.expected.text:
        score += 1.5 if old.expected.text else 0.2
    elif not is_same_subject and _words(old) & _words(new):
        score += 2
    if implies(new, old):
        return score + (3 if is_same_subject else 0.8)
    return score + 1.5 * cannot_fail(new)


def _words(check: Check) -> set[str]:
    asked = [text for _, text in locators.texts_in(check.subject)]
    return {text for term in (*asked, check.expected) if (text := string_of(term))}


def _resemblance(one: str, other: str) -> float:
    a, b = _pieces(one), _pieces(other)
    shared = len(a & b)
    return 1.4 * shared / (len(a) + len(b) - shared or 1)


@lru_cache(maxsize=4_096)
def _pieces(text: str) -> frozenset[str]:
    end = text[-200:]
    return frozenset(end[at : at + 4] for at in range(len(end) - 3))
