"""Rules that speak of the same thing and disagree. Which of them holds is never decided here."""

from collections import Counter, defaultdict

import msgspec
from rapidfuzz import fuzz

from truegreen.review.language.limits import limits_in
from truegreen.review.language.outcomes import EXCLUSIVE, NEGATION, PROHIBITION
from truegreen.review.language.quantities import Quantity, measure_the_same
from truegreen.review.language.terms import Glossary, Terms, overlap, weights_of
from truegreen.review.language.words import grammar, is_one_change, unquoted
from truegreen.review.requirements.model import Requirement

_AN_EXCEPTION = grammar(
    "except*|unless|overrid*|instead|exempt*|additional*|wyjątk*|chyba że|dodatkow*",
    "除外|除了|除非|例外|不受|额外",
)
_ALLOWS = grammar("can|may|must|shall|allow*|moż*|mog*|mus*|wolno|dozwolon*", "可|能|允许|支持|必须|一律")
_NEVER = grammar("never|nigdy(?: nie)?", "永久|永不|不设|不退")
_COMMON, _MOST_COMPARED, _BESIDE = 50, 8, 2
_ALIKE, _NEARLY_THE_SAME = 0.36, 0.58


class _Rule(msgspec.Struct, frozen=True):
    source: Requirement
    own: str  # folded, without quotations and numbers
    terms: Terms
    values: list[Quantity]


def conflicts_in(requirements: list[Requirement], glossary: Glossary) -> list[list[int]]:
    rules = [_read(one, glossary) for one in requirements]
    weights = weights_of(one.terms for one in rules)
    holders: dict[str, list[int]] = defaultdict(list)
    found: list[list[int]] = [[] for _ in rules]
    for position, rule in enumerate(rules):
        near = Counter(other for term in sorted(rule.terms) for other in holders[term][-_COMMON:])
        for other, _ in near.most_common(_MOST_COMPARED):
            if _disagree(rules[other], rule, position - other <= _BESIDE, weights, glossary):
                found[other].append(position)
                found[position].append(other)
        for term in rule.terms:
            holders[term].append(position)
    return [sorted(some) for some in found]


def _read(rule: Requirement, glossary: Glossary) -> _Rule:
    text = rule.wording
    own, values = unquoted(text), [one.quantity for one in limits_in(text)]
    for one in values:
        own = own[: one.start] + " " * (one.end - one.start) + own[one.end :]
    bare = NEGATION.sub(" ", EXCLUSIVE.sub(" ", own))
    return _Rule(rule, own, glossary.terms(bare) - glossary.bounds, values)


def _disagree(one: _Rule, other: _Rule, is_near: bool, weights: dict[str, float], glossary: Glossary) -> bool:
    both, likeness = f"{one.own}\n{other.own}", overlap(one.terms, other.terms, weights)
    if not likeness or _AN_EXCEPTION.search(both):
        return False
    if glossary.contrast(one.terms, other.terms):
        # One keeps for its role what the other gives to another.
        return (
            one.terms ^ other.terms <= glossary.roles
            and bool(EXCLUSIVE.search(both))
            and not PROHIBITION.search(both)
        )
    if _are_cases_of_one_rule(one, other, is_near, likeness):
        return False
    if pairs := [(a, b) for a in one.values for b in other.values if measure_the_same(a, b, glossary)]:
        agree = any(a.amount == b.amount and not _are_a_condition(a, pairs) for a, b in pairs)
        return likeness >= _ALIKE and not agree and any(_clash(a, b) for a, b in pairs)
    forbids = [bool(PROHIBITION.search(rule.own) or _NEVER.search(rule.own)) for rule in (one, other)]
    denies = [bool(NEGATION.search(_NEVER.sub(" ", PROHIBITION.sub(" ", rule.own)))) for rule in (one, other)]
    # A ban with a number of its own is only for some cases.
    ban, leave = (one, other) if forbids[0] else (other, one)
    is_allowed = _ALLOWS.search(leave.own) and not leave.values
    is_whole = not ban.values and bool(is_allowed or _NEVER.search(ban.own))
    return likeness >= _NEARLY_THE_SAME and forbids[0] != forbids[1] and denies[0] == denies[1] and is_whole


def _are_cases_of_one_rule(one: _Rule, other: _Rule, is_near: bool, likeness: float) -> bool:
    """An author puts those side by side, or in the same words. A conflict comes from afar."""
    own_terms = (one.terms - other.terms, other.terms - one.terms)
    if all(own_terms) and (fuzz.ratio(one.own, other.own) > 80 or is_one_change(one.own, other.own)):
        return True
    is_beside = is_near and one.source.section == other.source.section
    return is_beside and any(own_terms) and (all(own_terms) or likeness < 0.85)


def _are_a_condition(one: Quantity, pairs: list[tuple[Quantity, Quantity]]) -> bool:
    """After 5 tries, locked for 15 or for 30 minutes: the 5 agrees, and the rules do not."""
    return any(a.kind != one.kind for a, _ in pairs)


def _clash(one: Quantity, other: Quantity) -> bool:
    if one.amount == other.amount:
        return False
    sides = {one.relation[0], other.relation[0]}
    if sides == {"<", ">"}:
        # A floor under a ceiling is a range.
        return not one.holds_for(other.amount) and one.is_limit and other.is_limit
    return True
