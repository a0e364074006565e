"""How likely two cases are one test.

A tester who makes a variant copies a case and changes one thing. One who writes a duplicate changes the words
and no fact. So a differing fact parts a pair at once, and what is left is weighed.
"""

import math
import re
from collections import Counter, defaultdict
from functools import lru_cache

import msgspec
from rapidfuzz import fuzz

from truegreen.review.cases.model import Case
from truegreen.review.language.outcomes import NEGATION, Outcome, outcome_of
from truegreen.review.language.quantities import names_in, quantities_in
from truegreen.review.language.terms import Terms, overlap, weights_of
from truegreen.review.language.words import fold, grammar, is_one_change, quotes_in, unquoted
from truegreen.review.rules.model import Scene
from truegreen.review.rules.parts import inputs_of, is_outline, last_result, results_of

_LITERAL = re.compile(
    r"(?<![\w.+-])(?:[\w.+-]++@[\w.-]+|[\w-]++\.[a-z]{2,4}\b)|(?<![\w.])/[\w/{}-]+", re.ASCII
)
_SETTING = grammar(
    "browsers?|platform*|devices?|os|environment|locale|roles?|przeglądark*|środowisk*|urządzeni*|system"
    "|rola",
    "浏览器|平台|机型|设备|环境|角色",
)
_A_CROWD, _MOST_RULES = 16, 3
# benchmarks/review/fit_duplicates.py prints these.
WEIGHTS: dict[str, float] = {
    "always": -0.3,
    "own words": 1.3,
    "own facts shared": 3.9,
    "facts apart": -3.7,
    "same message": 0.9,
    "one refuses": -0.5,
    "both refuse": 1.8,
    "one negates": -0.4,
    "titles apart": -0.7,
    "no word apart": 2.0,
    "same letters": -0.4,
    "copied, then changed": -5.0,
    "many cases of the rule": -4.9,
    "alone among them": 4.3,
    "no rule: always": -1.3,
    "no rule: own words": 1.0,
    "no rule: own facts shared": 1.0,
    "no rule: facts apart": -0.9,
    "no rule: same message": 1.0,
    "no rule: one refuses": -0.1,
    "no rule: both refuse": 1.5,
    "no rule: one negates": 0.2,
    "no rule: titles apart": -4.1,
    "no rule: no word apart": 2.5,
    "no rule: same letters": 0.6,
    "no rule: copied, then changed": -9.7,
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
    def marks(self) -> Terms:
        return self.terms | self.values | self.expected_values

    @property
    def refuses(self) -> bool:
        return self.outcome in ("refused", "denies")


def _bare(text: str) -> str:
    return " ".join(re.findall(r"[^\s,;:。、\"“”„'()]+", re.sub(r"\.(?!\d)", " ", fold(text))))


@lru_cache(maxsize=4096)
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
        self._among: dict[str, Counter[str]] = defaultdict(Counter)
        for one in self.profiles:
            for name in sorted(one.rules)[:_MOST_RULES]:
                self._among[name].update(one.marks)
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
        names = sorted(one.rules & other.rules)[:_MOST_RULES]
        words = overlap(one.terms, other.terms, self.rarity)
        # Without a requirement in common, facts agree by chance.
        if not names and words < (0.75 if one.rules and other.rules else 0.5):
            return None
        if is_outline(self._scene.cases[first]) != is_outline(self._scene.cases[second]):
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
            "own words": overlap(one.terms - of_rule, other.terms - of_rule, self.rarity),
            "own facts shared": min(len(facts[0] & facts[1] - _values(rule)), 3) / 3,
            "facts apart": len(facts[0] ^ facts[1]) / (len(facts[0] | facts[1]) + 1),
            "same message": any(text in other.results for text in one.messages)
            or any(text in one.results for text in other.messages),
            "one refuses": one.refuses != other.refuses,
            "both refuse": one.refuses and other.refuses,
            "one negates": one.is_negated != other.is_negated,
            "titles apart": self._titles_apart(one, other),
            "no word apart": not any(apart),
            "same letters": fuzz.ratio(one.preconditions + one.inputs, other.preconditions + other.inputs)
            / 100,
            "copied, then changed": copied * min(sum(apart), 4) / 4,
        }
        if not names:
            return {f"no rule: {name}": value for name, value in signs.items()}
        name = min(names, key=self._citing.__getitem__)
        crowd = math.log(min(self._citing[name] - 1, _A_CROWD), _A_CROWD)
        return signs | {
            "many cases of the rule": crowd,
            "alone among them": crowd * self._stand_out(one, other, name),
        }

    def _stand_out(self, one: Profile, other: Profile, rule: str) -> float:
        """How much of what sets each apart from the rule's other cases is shared."""
        counts, total = self._among[rule], self._citing[rule]
        weights = {term: math.log(total / max(counts[term] - 1, 1)) ** 2 for term in one.marks | other.marks}
        return overlap(one.marks, other.marks, weights)

    def _apart(self, one: Profile, other: Profile) -> int:
        return sum(len(term) > 1 for term in one.terms - other.terms)

    def _titles_apart(self, one: Profile, other: Profile) -> float:
        """Do the titles name something that their own steps have, and the other's lack?"""
        own = [a.title_terms & (a.given | a.expected) - b.terms for a, b in ((one, other), (other, one))]
        return sum(any(len(term) > 1 for term in terms) for terms in own) / 2

    def _differ_in_fact(self, one: Profile, other: Profile) -> bool:
        contrast = self._scene.glossary.contrast
        messages = max((fuzz.partial_ratio(a, b) for a in one.messages for b in other.messages), default=100)
        is_alike = fuzz.ratio(one.preconditions + one.inputs, other.preconditions + other.inputs) > 60
        return (
            (is_alike and _differ(one.values - other.expected_values, other.values - one.expected_values))
            or _differ(one.expected_values - other.values, other.expected_values - one.values)
            or {one.outcome, other.outcome} == {"accepted", "refused"}
            or (
                is_alike
                and {one.outcome, other.outcome} == {"happens", "refused"}
                and one.denies == other.denies
            )
            or messages < 90
            or (is_alike and contrast(one.given - other.terms, other.given - one.terms))
            or (is_alike and contrast(one.expected - other.terms, other.expected - one.terms))
        )


def _is_variant(one: Profile, other: Profile) -> bool:
    """A copy in which something was changed on purpose."""
    if one.inputs != other.inputs and sorted(one.inputs) == sorted(other.inputs) and one.values:
        return True  # two values have changed places
    is_swapped = _differ(one.given - other.terms, other.given - one.terms)
    is_changed = one.given - other.terms or other.given - one.terms
    if is_changed and is_one_change(
        f"{one.preconditions} {one.inputs}", f"{other.preconditions} {other.inputs}"
    ):
        return True
    inputs, is_same_state = fuzz.ratio(one.inputs, other.inputs), one.preconditions == other.preconditions
    if inputs >= 88 and (
        one.is_negated != other.is_negated or (is_swapped and (inputs == 100 or is_same_state))
    ):
        return True
    is_copy = inputs >= 88 or (is_same_state and bool(one.preconditions) and inputs > 60)
    return is_copy and (
        one.values != other.values or (one.refuses != other.refuses and one.denies != other.denies)
    )
