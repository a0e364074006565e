"""How likely two cases are one test.

A tester who makes a variant copies a case and changes one thing. One who writes a duplicate changes the words
and no fact. So a differing fact parts a pair at once, and what is left is weighed.
"""

import math
import re
from collections import Counter

import msgspec
from rapidfuzz import fuzz

from truegreen.review.cases.model import Case
from truegreen.review.language.outcomes import NEGATION, Outcome, outcome_of
from truegreen.review.language.quantities import names_in, quantities_in
from truegreen.review.language.terms import Terms, weights_of
from truegreen.review.language.words import fold, grammar, quotes_in, unquoted
from truegreen.review.rules.model import Scene
from truegreen.review.rules.parts import inputs_of, last_result, results_of

_LITERAL = re.compile(r"[\w.+-]+@[\w.-]+|\b\w[\w-]*\.[a-z]{2,4}\b|(?<![\w.])/[\w/{}-]+", re.ASCII)
_SETTING = grammar(
    "browsers?|platform*|devices?|os|environment|locale|roles?|przeglądark*|środowisk*|urządzeni*|system|rola",
    "浏览器|平台|机型|设备|环境|角色",
)
_A_CROWD = 16
# benchmarks/review/fit_duplicates.py prints these.
WEIGHTS: dict[str, float] = {
    "always": -2.2,
    "own words": 2.6,
    "own facts shared": 4.0,
    "facts apart": -4.3,
    "same message": 1.4,
    "one refuses": -0.8,
    "both refuse": 2.2,
    "one negates": -0.7,
    "titles apart": -0.1,
    "no word apart": 0.9,
    "copied, then changed": -4.5,
    "many cases of the rule": 0.3,
    "no rule: always": -0.5,
    "no rule: own words": 0.7,
    "no rule: own facts shared": 0.4,
    "no rule: facts apart": -0.8,
    "no rule: same message": 2.0,
    "no rule: one refuses": 0.3,
    "no rule: both refuse": 1.0,
    "no rule: one negates": 0.8,
    "no rule: titles apart": -4.7,
    "no rule: no word apart": 2.4,
    "no rule: copied, then changed": -10.6,
}


class Profile(msgspec.Struct, frozen=True, gc=False):
    title: str  # these four are folded, and without punctuation
    preconditions: str
    inputs: str
    results: str
    lines: Terms  # each step and result, in the same form
    rules: Terms  # or, with no document, its references
    title_terms: Terms
    given: Terms  # of preconditions and inputs
    expected: Terms
    terms: Terms
    title_values: Terms
    values: Terms  # numbers, codes and masked data that go in
    expected_values: Terms
    messages: Terms
    outcome: Outcome
    is_negated: bool  # somewhere in what is given
    denies: bool  # in its last result

    @property
    def refuses(self) -> bool:
        return self.outcome in ("refused", "denies")


def _bare(text: str) -> str:
    return " ".join(re.findall(r"[^\s,;:。、\"“”„'()]+", re.sub(r"\.(?!\d)", " ", fold(text))))


def _values(text: str) -> Terms:
    numbers = {
        f"{one.amount if one.kind in ('time', 'clock') else one.number:.12g}" for one in quantities_in(text)
    }
    return frozenset(numbers | names_in(text) | set(_LITERAL.findall(fold(text))))


def _settings(case: Case) -> Terms:
    """Some teams repeat a case for each browser."""
    return frozenset(_bare(text) for header, text in case.others.items() if _SETTING.search(fold(header)))


def _profile(scene: Scene, case: Case, position: int) -> Profile:
    terms = scene.glossary.terms
    inputs, results = inputs_of(case), "\n".join(results_of(case))
    setup, last = f"{case.preconditions}\n{inputs}", last_result(case)[0]
    title, given, expected = terms(case.title), terms(setup), terms(results)
    return Profile(
        _bare(case.title),
        _bare(case.preconditions),
        _bare(inputs),
        _bare(results),
        frozenset(map(_bare, f"{setup}\n{results}".split("\n"))) - {""},
        frozenset(link.requirement or link.reference for link in scene.suite.links[position]),
        title,
        given,
        expected,
        title | given | expected,
        _values(case.title.replace(case.id, "")),
        _values(setup) | {one.value for one in scene.secrets[position]} | _settings(case),
        _values(results),
        frozenset(_bare(match[0][1:-1]) for match in quotes_in(last)),
        outcome_of(last),
        NEGATION.search(unquoted(setup)) is not None,
        NEGATION.search(unquoted(last)) is not None,
    )


def _differ(one: Terms, other: Terms) -> bool:
    """One may leave out what the other spells out, but each may not have a value of its own."""
    return bool(one - other and other - one)


class Pairs:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.profiles = [_profile(scene, case, position) for position, case in enumerate(scene.cases)]
        self._citing = Counter(name for one in self.profiles for name in one.rules)
        self.rarity = weights_of(one.terms for one in self.profiles)

    def differ_in_title(self, one: Profile, other: Profile) -> bool:
        """Some keep the one thing that differs there."""
        known = one.values | other.values | one.expected_values | other.expected_values
        is_numbered = _differ(one.title_values - known, other.title_values - known)
        return is_numbered or self._scene.glossary.contrast(one.title_terms, other.title_terms)

    def likelihood(self, first: int, second: int) -> float:
        signs = self.signs(first, second)
        return (
            1 / (1 + math.exp(-sum(WEIGHTS[name] * value for name, value in signs.items()))) if signs else 0
        )

    def signs(self, first: int, second: int) -> dict[str, float] | None:
        """Each from 0 to 1. None where a fact differs."""
        one, other = self.profiles[first], self.profiles[second]
        names = sorted(one.rules & other.rules)[:3]
        words = self._overlap(one.terms, other.terms)
        # Without a requirement in common, facts agree by chance.
        if not names and words < (0.75 if one.rules and other.rules else 0.5):
            return None
        if self._differ_in_fact(one, other) or self.differ_in_title(one, other) or _is_variant(one, other):
            return None
        rule = "\n".join(
            self._scene.requirements[name].text for name in names if name in self._scene.requirements
        )
        of_rule, facts = (
            self._scene.glossary.terms(rule),
            [case.values | case.expected_values for case in (one, other)],
        )
        copied = len(one.lines & other.lines) / max(min(len(one.lines), len(other.lines)), 1)
        apart = [self._apart(one, other), self._apart(other, one)]
        signs: dict[str, float] = {
            "always": 1,
            "own words": self._overlap(one.terms - of_rule, other.terms - of_rule),
            "own facts shared": min(len(facts[0] & facts[1] - _values(rule)), 3) / 3,
            "facts apart": len(facts[0] ^ facts[1]) / (len(facts[0] | facts[1]) + 1),
            "same message": any(text in other.results for text in one.messages)
            or any(text in one.results for text in other.messages),
            "one refuses": one.refuses != other.refuses,
            "both refuse": one.refuses and other.refuses,
            "one negates": one.is_negated != other.is_negated,
            "titles apart": self._titles_apart(one, other),
            "no word apart": not any(apart),
            "copied, then changed": copied * min(sum(apart), 4) / 4,
        }
        if not names:
            return {f"no rule: {name}": value for name, value in signs.items()}
        crowd = min(_A_CROWD, *(self._citing[name] for name in names))
        return signs | {"many cases of the rule": math.log(crowd, _A_CROWD)}

    def _apart(self, one: Profile, other: Profile) -> int:
        return sum(len(term) > 1 for term in one.terms - other.terms)

    def _titles_apart(self, one: Profile, other: Profile) -> float:
        """A title says what a case is for. Do both name something that their own steps have, and the other's lack?"""
        own = [a.title_terms & (a.given | a.expected) - b.terms for a, b in ((one, other), (other, one))]
        return sum(any(len(term) > 1 for term in terms) for terms in own) / 2

    def _overlap(self, one: Terms, other: Terms) -> float:
        shared, first, second = (
            math.fsum(map(self.rarity.__getitem__, some)) for some in (one & other, one, other)
        )
        return shared / math.sqrt(first * second) if shared else 0

    def _differ_in_fact(self, one: Profile, other: Profile) -> bool:
        contrast = self._scene.glossary.contrast
        messages = max((fuzz.partial_ratio(a, b) for a in one.messages for b in other.messages), default=100)
        is_alike = fuzz.ratio(one.preconditions + one.inputs, other.preconditions + other.inputs) > 60
        return (
            (is_alike and _differ(one.values - other.expected_values, other.values - one.expected_values))
            or _differ(one.expected_values - other.values, other.expected_values - one.values)
            or {one.outcome, other.outcome} == {"accepted", "refused"}
            or messages < 90
            or (is_alike and contrast(one.given - other.terms, other.given - one.terms))
            or (is_alike and contrast(one.expected - other.terms, other.expected - one.terms))
        )


def _is_variant(one: Profile, other: Profile) -> bool:
    """A copy in which something was changed on purpose."""
    inputs = fuzz.ratio(one.inputs, other.inputs)
    is_same_state = bool(one.preconditions) and one.preconditions == other.preconditions
    if inputs < 88 and not (is_same_state and inputs > 60):
        return False
    is_swapped = _differ(one.given - other.terms, other.given - one.terms)
    is_turned = one.refuses != other.refuses and one.denies != other.denies
    return (
        (is_swapped and (inputs == 100 or one.preconditions == other.preconditions) and inputs >= 88)
        or one.values != other.values
        or is_turned
        or (one.is_negated != other.is_negated and inputs >= 88)
    )
