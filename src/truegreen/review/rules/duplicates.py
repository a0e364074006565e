"""Cases that test the same thing, in the same words or in others.

A tester who makes a variant copies a case and changes one thing. One who writes a duplicate changes every
word and no fact. So likeness finds the pairs, and any differing fact parts them again.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator

import msgspec
from rapidfuzz import fuzz

from truegreen.review.checklist import flat
from truegreen.review.language.outcomes import NEGATION, Outcome, outcome_of
from truegreen.review.language.quantities import names_in, quantities_in
from truegreen.review.language.terms import Terms, weights_of
from truegreen.review.language.words import any_of, fold, quotes_in, unquoted
from truegreen.review.rulebook import ActiveRule
from truegreen.review.rules.model import Hit, Quote, Scene
from truegreen.review.rules.parts import actions_of, inputs_of, last_result, results_of

_RAREST, _NEIGHBOURS, _MOST_COMPARED = 6, 12, 12  # these bound the work for each case
_LITERAL = re.compile(r"[\w.+-]+@[\w.-]+|\b\w[\w-]*\.[a-z]{2,4}\b|(?<![\w.])/[\w/{}-]+", re.ASCII)


class _Profile(msgspec.Struct, frozen=True, gc=False):
    texts: tuple[str, str, str, str]  # title, preconditions, inputs and results, bare
    terms: Terms
    given: Terms  # of preconditions and inputs
    expected: Terms
    values: Terms  # numbers, codes and masked data that go in
    expected_values: Terms
    messages: Terms
    outcome: Outcome
    is_negated: bool


def _bare(text: str) -> str:
    return " ".join(re.findall(r"[^\s,;:。、\"“”„'()]+", re.sub(r"\.(?!\d)", " ", fold(text))))


def _values(text: str) -> Terms:
    numbers = {
        f"{one.amount:g}" if one.kind in ("time", "clock") else f"{one.number:g}"
        for one in quantities_in(text)
    }
    return frozenset(numbers | names_in(text) | set(_LITERAL.findall(fold(text))))


def _profile(scene: Scene, position: int) -> _Profile:
    case, terms = scene.cases[position], scene.glossary.terms
    inputs, results = inputs_of(case), "\n".join(results_of(case))
    setup, last = f"{case.preconditions}\n{inputs}", last_result(case)[0]
    given, expected = terms(setup), terms(results)
    return _Profile(
        (_bare(case.title), _bare(case.preconditions), _bare(inputs), _bare(results)),
        terms(case.title) | given | expected,
        given,
        expected,
        _values(setup) | {one.value for one in scene.secrets[position]},
        _values(results),
        frozenset(_bare(match[0][1:-1]) for match in quotes_in(last)),
        outcome_of(last),
        NEGATION.search(unquoted(setup)) is not None,
    )


def duplicate(scene: Scene, rule: ActiveRule) -> Iterator[Hit]:
    unless, enough = any_of(flat(rule.entry.unless)), rule.entry.settings.get("likeness", 0.5)
    profiles = {
        position: _profile(scene, position)
        for position, case in enumerate(scene.cases)
        if (actions_of(case) or case.title) and not unless.search(case.title)
    }
    judge = _Judge(scene, profiles, enough)
    copies: dict[object, int] = {}
    holders: dict[tuple[str, str], list[int]] = defaultdict(list)
    for position, one in profiles.items():
        # A case with no steps or no result is known by its title alone.
        whole = (
            one.texts[1:],
            one.values,
            *([one.texts[0], scene.cases[position].module] * (not all(one.texts[2:]))),
        )
        first = copies.setdefault(whole, position)
        if first != position and judge.may_be_copy(first, position):
            yield _hit(scene, position, first, "")
            continue
        if not all(one.texts[2:]):
            continue
        rarest = sorted(one.terms, key=lambda term: (-judge.weights[term], term))
        keys = [("rule", name) for name in scene.cited[position][:3]]
        keys += [(" ".join(sorted(one.values)), term) for term in rarest if judge.is_shared(term)][:_RAREST]
        keys += [(" ".join(sorted(one.values)), f"§{name}") for name in scene.cited[position][:3]]
        near = {other for key in keys for other in holders[key][-_NEIGHBOURS:]}
        closest = sorted(near, key=lambda other: (-len(one.terms & profiles[other].terms), other))[
            :_MOST_COMPARED
        ]
        likeness, other = max(
            ((judge.likeness(other, position), -other) for other in closest), default=(0, 0)
        )
        if likeness >= enough:
            yield _hit(scene, position, -other, "reworded")
            continue
        for key in keys:
            holders[key].append(position)


def _hit(scene: Scene, position: int, first: int, message: str) -> Hit:
    return Hit((Quote(position), Quote(first)), message=message, values={"case": scene.cases[first].id})


class _Judge:
    def __init__(self, scene: Scene, profiles: dict[int, _Profile], enough: float) -> None:
        self.scene, self.profiles = scene, profiles
        self.weights = weights_of(one.terms for one in profiles.values())
        self._unique = math.log(1 + len(profiles))

    def is_shared(self, term: str) -> bool:
        return self.weights[term] < self._unique

    def may_be_copy(self, first: int, second: int) -> bool:
        """Some keep the one thing that differs in the title."""
        one, other = (self.scene.cases[position] for position in (first, second))
        titles = [self.scene.glossary.terms(case.title) for case in (one, other)]
        numbers = [_values(case.title) - self.profiles[first].values for case in (one, other)]
        return not (_differ(*numbers) or self.scene.glossary.contrast(*titles))

    def likeness(self, first: int, second: int) -> float:
        one, other = self.profiles[first], self.profiles[second]
        if self._differ_in_fact(one, other) or not self.may_be_copy(first, second) or _is_variant(one, other):
            return 0
        cited = [set(self.scene.cited[position]) for position in (first, second)]
        words = self._overlap(one.terms, other.terms)
        if min(self._overlap(one.given, other.given), 2 * words) < 0.15:
            return 0
        if not cited[0] & cited[1]:
            return words - (0.3 if all(cited) else 0.15)
        facts = len(one.values & other.values) + len(one.expected_values & other.expected_values - one.values)
        facts += len(one.messages & other.messages)
        return words + 0.08 * min(facts, 3) - 0.1 * len(one.values ^ other.values)

    def _overlap(self, one: Terms, other: Terms) -> float:
        shared, first, second = (
            sum(sorted(map(self.weights.__getitem__, some))) for some in (one & other, one, other)
        )
        return shared / math.sqrt(first * second) if shared else float(one == other)

    def _differ_in_fact(self, one: _Profile, other: _Profile) -> bool:
        outcomes = {one.outcome, other.outcome}
        messages = max((fuzz.partial_ratio(a, b) for a in one.messages for b in other.messages), default=100)
        return (
            _differ(one.values - other.expected_values, other.values - one.expected_values)
            or _differ(one.expected_values - other.values, other.expected_values - one.values)
            or outcomes == {"accepted", "refused"}
            or messages < 90
            or self.scene.glossary.contrast(one.given, other.given)
            or self.scene.glossary.contrast(one.expected, other.expected)
        )


def _differ(one: Terms, other: Terms) -> bool:
    """One may leave out what the other spells out, but each may not have a value of its own."""
    return bool(one - other and other - one)


def _is_variant(one: _Profile, other: _Profile) -> bool:
    """A copy in which something was changed on purpose."""
    ratios = [fuzz.ratio(a, b) for a, b in zip(one.texts[1:], other.texts[1:], strict=True) if a or b]
    is_copy = max(ratios[:-1], default=0) == 100 or ratios[-2] >= 88
    if not is_copy:
        return False
    return (
        _differ(one.given - other.terms, other.given - one.terms)
        or one.values != other.values
        or one.is_negated != other.is_negated
        or (one.outcome == "refused") != (other.outcome == "refused")
    )
