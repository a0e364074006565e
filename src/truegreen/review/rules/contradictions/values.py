"""A result that states another number than the rule does."""

from itertools import product

from truegreen.review.language.limits import Limit
from truegreen.review.language.outcomes import is_negated
from truegreen.review.language.quantities import DAY, Quantity, quantities_in
from truegreen.review.language.words import clauses, grammar, span_at, unquoted
from truegreen.review.rules.contradictions.trial import Found, Trial

_ON_TOP = grammar(
    "on top|extra|additional|more|plus|add(?:s|ed)?|dodatkow*|więcej|dolicz*", "额外|另加|增加|加收|多"
)
_EACH = grammar("per|each|every|apiece|każd*|za (?:sztukę|dzień|dobę|godzinę|minutę|jed*)|po(?= \\d)", "每|/")
_A_SUM = grammar(
    "balance|total|left|remain*|saldo*|sald*|razem|łącznie|suma|zostaje|pozosta*|do zapłaty",
    "余额|合计|总计|共|剩|应付|实付",
)
_MOST_PAIRS, _A_CENT = 100, 0.0051
_FARTHEST = 6  # times the rule's value; a number further off is another thing


def another_number(trial: Trial) -> Found:
    own, said = unquoted(trial.result), quantities_in(trial.result)
    for limit in trial.limits:
        bound = limit.quantity
        peers = {one.amount for one in trial.alike_in(trial.all_rules, limit)}
        stated = trial.alike_in(trial.result, limit)
        if any(one.amount in peers for one in stated) or any(
            not one.kind and one.number == bound.number for one in said
        ):
            continue
        if limit.role == "trigger" and bound.kind == "time" and trial.probes(limit) and len(peers) > 1:
            continue
        sentence = trial.terms(trial.rule[slice(*limit.sentence)])
        for one in stated:
            clause = span_at(clauses(own), one.start)
            is_about_it = trial.terms(trial.result[slice(*clause)]) & sentence or (
                len(stated) == 1 and bound.kind == "percent"
            )
            is_denied = is_negated(own, one.start) and one.relation == "="
            if (
                is_about_it
                and one.amount
                and not one.is_ordinal
                and not is_denied
                and _stands_for(one, limit, own)
                and not _follows(trial, one, limit, own[slice(*clause)])
            ):
                return "number", {
                    "stated": one.written,
                    "wanted": bound.written,
                }
    return None


def another_tier(trial: Trial) -> Found:
    """ "Up to 3 km costs 4, and beyond it 7": the result has the price of the other side."""
    threshold = next((one for one in trial.limits if one.quantity.relation != "="), None)
    prices = [
        one
        for one in trial.limits
        if threshold
        and one.quantity.relation == "="
        and one.quantity.kind not in ("", threshold.quantity.kind)
    ]
    if (
        not threshold
        or len(prices) != 2
        or prices[0].quantity.kind != prices[1].quantity.kind
        or not trial.is_alone
    ):
        return None
    edges = {one.amount for one in trial.alike_in(trial.rule, threshold)}
    sides = {threshold.quantity.holds_for(one.amount) for one in trial.probes(threshold)}
    if len(edges) != 1 or len(sides) != 1 or prices[1].quantity.start < threshold.quantity.start:
        return None
    wanted, other = prices if sides == {True} else prices[::-1]
    # With both prices after it, or one on each side, the first goes with the threshold.
    stated = trial.alike_in(trial.result, wanted)
    if (
        [one.amount for one in stated] == [other.quantity.amount]
        and not is_negated(unquoted(trial.result), stated[0].start)
        and not _EACH.search(trial.own)
    ):
        return "number", {"stated": other.quantity.written, "wanted": wanted.quantity.written}
    return None


def _stands_for(stated: Quantity, limit: Limit, result: str) -> bool:
    """Beside a limit, a plain amount may be a balance. Only a bound, or a message, restates it."""
    is_a_span = limit.quantity.kind == "time" and (limit.role == "trigger" or not limit.quantity.is_limit)
    is_met = limit.quantity.holds_for(stated.amount) and limit.quantity.is_limit
    is_near = (
        abs(limit.quantity.amount) / _FARTHEST <= abs(stated.amount) <= abs(limit.quantity.amount) * _FARTHEST
    )
    if not is_near and stated.kind not in ("time", "clock"):
        return False
    return (
        limit.role == "value"
        or result[stated.start] == "§"
        or (stated.relation != "=" and not (is_met and not stated.is_limit))
        or is_a_span
    )


def _follows(trial: Trial, stated: Quantity, limit: Limit, clause: str) -> bool:
    """Is it one of the case's own values, or something that they and the rule's add up to?"""
    bound, given = limit.quantity, quantities_in(trial.setup)
    beside = [one for one in quantities_in(trial.result) if one.kind != stated.kind]
    known = [*quantities_in(trial.all_rules), *given, *beside]
    is_own = any(
        one.amount == stated.amount
        if one.kind == stated.kind
        else not one.kind and one.number == stated.number
        for one in known
    )
    is_a_total = _A_SUM.search(clause) and not _A_SUM.search(trial.own) and (given or beside)
    if is_own or is_a_total:
        return True
    if stated.kind == "percent":
        shares = {one.amount for one in known if one.kind == "percent"}
        return len(shares) > 1 and any(stated.amount in (100 - a, a + b) for a, b in product(shares, shares))
    if _EACH.search(clause) and _EACH.search(trial.own):
        return False
    is_added_to = _ON_TOP.search(trial.own, *limit.sentence) and not _ON_TOP.search(clause)
    is_a_factor = bound.noun[:1] == "倍"
    is_counter = stated.kind in ("", "times", "points") and stated.relation == "=" and not is_a_factor
    if (is_added_to and stated.amount > bound.amount) or (is_counter and stated.amount < bound.amount):
        return True
    is_rate = _EACH.search(trial.own) is not None
    if is_rate and round(stated.amount / (bound.amount or 1), 6).is_integer():
        return True
    # The rule's own values add up only where the case takes several things.
    may_add = is_rate or any(one.kind in (stated.kind, "") or stated.kind == "clock" for one in given)
    return any(abs(stated.amount - value) < _A_CENT for value in _reckoned(stated, known, is_rate, may_add))


def _reckoned(stated: Quantity, known: list[Quantity], is_rate: bool, may_add: bool) -> set[float]:
    """Multiples and shares of the known values, and sums and differences of two."""
    alike = {one.amount for one in known if one.kind == stated.kind}
    shares = {one.number / 100 for one in known if one.kind == "percent"}
    shares |= {one.number / 10 for one in known if one.noun[:1] == "折"}
    factors = {factor for share in shares for factor in (share, 1 - share, 1 + share)}
    factors |= {
        one.number for one in known if not one.kind or (is_rate and one.kind not in (stated.kind, "clock"))
    }
    if len(alike) * len(factors) > _MOST_PAIRS:
        return {stated.amount}
    # "Balance 50" has no unit.
    bare = {one.number for one in known if not one.kind and not one.noun and one.number > 3}
    parts = alike | bare | {amount * factor for amount, factor in product(alike, factors)}
    spans = {one.amount for one in known if one.kind == "time" and stated.kind == "clock"}
    pairs = product(parts, parts if is_rate else alike | spans) if may_add else ()
    sums = {abs(a + sign * b) for a, b in pairs for sign in (1, -1)}
    return {value % DAY for value in sums} if stated.kind == "clock" else parts | sums
