"""A value on one side of a limit, with the result that belongs to the other."""

import re

from truegreen.review.language.limits import Limit
from truegreen.review.language.outcomes import EXCLUSIVE, NEGATION, is_negated
from truegreen.review.language.quantities import Quantity, measure_the_same, quantities_in
from truegreen.review.language.terms import Terms
from truegreen.review.language.words import clauses, fold, grammar, quotes_in, span_at, unquoted
from truegreen.review.rules.contradictions.names import formats_in
from truegreen.review.rules.contradictions.trial import ANOTHER_FAULT, STILL, Found, Trial
from truegreen.review.rules.parts import setup_of
from truegreen.review.rules.probes import COUNTS, amount_of

_OVER_THE_LIMIT = grammar(
    "too [a-z]+|exceed*|over|above|below|beyond|max*|minimum|limit*|at (?:least|most)|expired|[a-z]+er than"
    "|zbyt|po terminie|za (?:krótk|dług|duż|mał|późn|wcze|nisk|wysok)*|przekr[oa]cz*|maks*|minimal*"
    "|co najmniej|wygas*|minął|upłyn*",
    "超过|超出|超限|超重|上限|下限|不足|过期|已过|超时|过[长短大小多]|最多|至少|已满|未满|低于|少于|超标"
    "|限额",
)
# The case then gives the value before its steps have moved it.
_MOVES = grammar("falls?|drops?|rises?|reach*|spad*|wzrośnie|wzrasta|osiąg*", "降至|降到|升至")
_ENDS = grammar(
    "expire*|cancel*|close*|ends?|(?:logged|signed|times?) out|released|wygas*|anul*|wylogow*|zwaln*",
    "取消|关闭|失效|过期|退出|释放",
)
_HAS_A_WAY_ROUND = grammar(
    "without(?! (?:any )?(?:activity|use))|unless|except|bez(?! aktywności)|chyba że|z wyjątkiem",
    "除非|除外|未经",
)


def beyond_a_limit(trial: Trial) -> Found:
    gates = [one for one in trial.limits if one.role == "gate"]
    for limit in gates:
        bounds, probes = _bounds_with(trial, limit), _tried(trial, limit)
        if not bounds or not probes:
            continue
        # The title tells what the author means to try, unless it just repeats the limit.
        meant = [one for one in trial.alike_in(trial.case.title, limit) if one.relation == "="]
        inside = {all(one.holds_for(amount_of(probe)) for one in bounds) for probe in (*probes, *meant)}
        values: dict[str, object] = {
            "limit": " – ".join(one.written for one in bounds),
            "value": probes[-1].written,
        }
        if inside == {False} and _is_taken(trial, limit, probes[-1]):
            return "accepts", values
        is_the_only = inside == {True} and len(gates) == len(bounds)
        if (
            is_the_only
            and trial.outcome == "refused"
            and _is_refused_for_it(trial, limit, probes, len(bounds))
        ):
            return "refuses", values
    return None


def _bounds_with(trial: Trial, limit: Limit) -> list[Quantity]:
    """Itself, or both ends of its range. None where the rule has several such limits, for several things."""
    bound = limit.quantity
    peers = [
        one
        for one in (other.quantity for other in trial.limits)
        if measure_the_same(bound, one, trial.glossary) or (one.is_limit and not one.kind and not one.noun)
    ]
    relations = [one.relation for one in peers]
    if relations == [">=", "<="]:
        return peers
    if relations == ["<=", ">="] and bound.kind == "time" and peers[0].amount > peers[1].amount:
        return peers[::-1]  # at most 60 days and at least 2 hours ahead
    return [bound] if len({one.amount for one in peers}) == 1 else []


def _tried(trial: Trial, limit: Limit) -> list[Quantity]:
    """A count is often reached only in the result, as in "12 versions are kept"."""
    is_counted = limit.quantity.kind in ("", "mass", "size", "volume") and trial.goes_through
    reached = [
        one
        for one in trial.alike_in(trial.result, limit)
        if is_counted and one.amount > limit.quantity.amount
    ]
    return (limit.quantity.relation == "<=" and reached) or trial.probes(limit)


def _is_taken(trial: Trial, limit: Limit, probe: Quantity) -> bool:
    stated = {one.amount for one in trial.alike_in(trial.result, limit)}
    if stated & {one.amount for one in _bounds_with(trial, limit)} or trial.says_the_rules_message:
        return False
    if _HAS_A_WAY_ROUND.search(
        trial.own, limit.clause[0] if limit.quantity.is_limit else limit.sentence[0], limit.sentence[1]
    ) or EXCLUSIVE.search(unquoted(trial.result)):
        return False
    # With some other number typed in, what the preconditions hold is a balance.
    typed = {one.number for one in quantities_in(trial.inputs) if not one.kind or one.kind == probe.kind}
    if typed and probe.number not in typed and not probe.is_ordinal and limit.quantity.kind == "money":
        return False
    # "Cancelled" is a success, unless that is what the rule threatens.
    is_the_penalty = _ENDS.search(trial.own, limit.quantity.end) and _ENDS.search(fold(trial.result))
    is_taken = trial.outcome == "accepted" or (trial.goes_through and probe.amount in stated)
    return is_taken and not is_the_penalty


def _is_refused_for_it(trial: Trial, limit: Limit, probes: list[Quantity], bounds: int) -> bool:
    bound, given = limit.quantity, quantities_in(setup_of(trial.case))
    # With 8 of 8 in the basket, the step adds a ninth.
    if bound.kind in COUNTS and any(one.amount >= bound.amount - 1 and not one.is_ordinal for one in probes):
        return False
    # What expires after 3 days may be gone at 3 days.
    if bound.kind == "time" and not bound.is_limit and amount_of(probes[-1]) == bound.amount:
        return False
    # Values may add up, or multiply, or stand only in the title as the limit that is tried.
    # A fraction may be refused as such, and three sides for their sum.
    if (bound.kind in COUNTS and probes[-1].amount % 1) or re.search(r"\d ?[x×*]", probes[-1].written):
        return False
    typed = [one for one in quantities_in(trial.inputs) if one.kind != "clock"]
    is_put_in = any(one.number == probes[-1].number for one in typed)
    # A balance that covers the amount is no reason to refuse it.
    is_covered = is_put_in and bound.kind == "money" and not NEGATION.search(trial.own)
    amounts = {one.amount for one in given if measure_the_same(bound, one, trial.glossary)}
    if (
        len(
            {amount for amount in amounts if not (is_covered and amount > bound.amount)} | {probes[-1].amount}
        )
        > 1
    ):
        return False
    if bound.kind == "time" and bounds > 1 and len(typed) > 1:
        return False
    if not is_put_in and (
        any(not one.kind for one in quantities_in(trial.inputs)) or probes[-1].amount == bound.amount
    ):
        return False
    said = fold(trial.result)
    if any(not is_negated(unquoted(trial.result), match.start()) for match in _OVER_THE_LIMIT.finditer(said)):
        return not ANOTHER_FAULT.search(unquoted(trial.case.preconditions)) or is_put_in
    is_all = (
        len(trial.limits) == bounds
        and trial.is_alone
        and not formats_in(trial.rule)
        and not ANOTHER_FAULT.search(unquoted(setup_of(trial.case)))
    )
    return is_all and (
        trial.says_the_rules_message or (len([*clauses(trial.own)]) == 1 and not quotes_in(trial.result))
    )


def on_the_wrong_side(trial: Trial) -> Found:
    """What a threshold sets off comes too early, or does not come."""
    for limit in (one for one in trial.limits if one.role == "trigger" and trial.is_alone):
        bound, probes = limit.quantity, trial.probes(limit)
        alike = trial.alike_in(setup_of(trial.case), limit)
        peers = trial.alike_in(trial.rule, limit)
        sides = {bound.holds_for(amount_of(one)) for one in (*probes, *alike)}
        is_counted = (
            bound.kind in COUNTS
            and not (probes and probes[0].is_ordinal)
            and (len(alike) > 1 or trial.alike_in(trial.case.preconditions, limit))
        )
        if (
            not probes
            or len(sides) != 1
            or is_counted
            or sum(one.relation != "=" or one.amount == bound.amount for one in peers) > 1
        ):
            continue
        effect = _effect_of(trial, limit)
        if NEGATION.search(unquoted(effect)) or _MOVES.search(trial.own) or len(trial.limits) > 2:
            continue
        others = trial.terms(trial.rule.replace(effect, " ")) if len(peers) > 1 else frozenset()
        said = _stance(trial, trial.terms(effect) - trial.terms(setup_of(trial.case)) - others, effect)
        values: dict[str, object] = {"limit": bound.written, "value": probes[-1].written}
        # With a second outcome or status in the rule, the result may be telling of that one.
        is_plain = ";" not in trial.own and len(quotes_in(trial.rule)) < 2
        if sides == {False} and said and is_plain and not STILL.search(fold(trial.result)):
            return "too_early", values
        lives_on = (
            said is None
            and bound.kind == "time"
            and _ENDS.search(unquoted(effect))
            and STILL.search(fold(trial.result))
            and not _ENDS.search(fold(trial.result))
        )
        faults = {*ANOTHER_FAULT.findall(unquoted(trial.case.preconditions))}
        has_a_proviso = NEGATION.search(trial.own, 0, bound.start) and bound.relation == "<="
        if (
            sides == {True}
            and not has_a_proviso
            and (said is False or lives_on)
            and (not faults or NEGATION.search(trial.own))
        ):
            return "not_set_off", values
    return None


def _effect_of(trial: Trial, limit: Limit) -> str:
    """What follows the threshold or, where nothing does, what leads up to it."""
    after = trial.rule[limit.quantity.end : limit.sentence[1]]
    rest = trial.rule[limit.clause[1] : limit.sentence[1]]
    if trial.terms(rest) and NEGATION.search(trial.own, limit.quantity.end, limit.clause[1]):
        return rest  # the rest of its clause is still the condition
    is_last = (
        len(trial.terms(after)) < 3
        and not trial.terms(rest)
        and limit.quantity.start - limit.sentence[0] > 2 * len(after)
    )
    return trial.rule[limit.sentence[0] : limit.quantity.start] if is_last else after


def _stance(trial: Trial, effect: Terms, wording: str) -> bool | None:
    """Does the result affirm the effect, or deny it?"""
    result = fold(trial.result)
    for quoted in quotes_in(wording):
        if (at := result.find(fold(quoted[0][1:-1]))) >= 0:
            return not is_negated(result, at)
    shared, span = max(
        ((len(effect & trial.terms(result[slice(*span)])), span) for span in clauses(result)),
        default=(0, (0, 0)),
    )
    is_denied = NEGATION.search(result[slice(*span_at(clauses(result), span[0]))]) is not None
    needed = min(max(len(effect) * (0.25 if is_denied else 0.5), 1), 3)
    return not is_denied if shared >= needed else None
