"""Was a changed number meant?"""

import re
from math import log

from truegreen.diagnosis.changes.literals import Swap, differing_numbers
from truegreen.diagnosis.changes.words import numbers, same_amount, stems, words
from truegreen.diagnosis.intent.message import Clause, Message
from truegreen.diagnosis.intent.model import UNANNOUNCED, Intent, said, said_of_its_only_edit
from truegreen.diagnosis.intent.vocabulary import ASPECTS, CHANGES, CHORES, LOWERS, RAISES, SETS

_OF_TIME = r"\b(?:seconds?|minutes?|hours?|days?|weeks?)\b|\d ?(?:s|ms|min|h)\b"
_RATIOS = {r"\b(?:double[sd]?|twice)\b(?!-| click| charg)": 2, r"\btriple[sd]?\b": 3, r"\bhalve[sd]?\b": 0.5}
_PERIODS = {
    "minute": (1, 60, 60_000),
    "hour": (1, 60, 3_600, 3_600_000),
    "day": (1, 24, 1_440, 86_400, 86_400_000),
    "week": (1, 5, 7, 168),
    "fortnight": (2, 14),
    "month": (1, 28, 30, 31),
}
_YEAR = r"\b20\d\d\b"
_FAR = 10  # times, between a meant change of a number and one of its unit
_SLIPS = (10, 100, 0.1, 0.01)
_DENIES = r"^(?:do not|don['’]t|never|avoid)\b"


def number_intent(
    message: Message,
    swap: Swap,
    label: frozenset[str],
    old: str,
    new: str,
    about: frozenset[str],
    alone: bool,
) -> Intent:
    """`label` is what the source calls the number; `alone`, that the commit changes nothing else."""
    was, now = differing_numbers(swap.old, swap.new)
    shown_was, shown_now = differing_numbers(old, new)
    was, now = was or shown_was, now or shown_now
    for clause in message.clauses:
        moves = clause.stems & (RAISES | LOWERS)
        on_subject = (clause.words | message.clauses[0].words) & (label | about)
        announces = on_subject and (moves or not clause.restructures)
        is_tied = announces or _states(clause, was + shown_was) or _is_no_chance(clause, now)
        is_tied = (
            is_tied or (alone and _sets_something(clause, message)) or _has_decimals_of(clause, shown_now)
        )
        if is_tied and _states(clause, now + shown_now):
            flaw = _carried_out_wrongly(clause, was, now, shown_was, shown_now)
            return Intent(False, flaw) if flaw else said(clause, spelled_out=True)
    if message.restructures or message.polishes or not was or not now:
        return UNANNOUNCED
    clauses = [
        c
        for c in message.announcing
        if c.words & (label | about if alone else label) and not c.says(f"{_DENIES}|{CHORES}|{ASPECTS}")
    ]
    for clause in clauses:
        if (fits := _fits_the_words(clause, was[0], now[0])) is not None:
            return said(clause) if fits else Intent(False, "its message announces another amount")
        if stated := [
            n
            for n in numbers(re.sub(_YEAR, "", clause.text))
            if not any(same_amount(n, v) for v in was + shown_was)
        ]:
            if any(is_step(n, was[0], now[0]) for n in stated):
                return said(clause, spelled_out=True)
            return Intent(False, f"its message says {stated[-1]:g}")
    if was[0] and any(abs(now[0] / was[0] - slip) < 1e-9 for slip in _SLIPS):
        return Intent(False, "it looks like a slipped decimal point")
    if sorted(f"{was[0]:g}") == sorted(f"{now[0]:g}"):
        return Intent(False, "it looks like two digits swapped")
    for clause in clauses:
        up, down = bool(clause.stems & RAISES), bool(clause.stems & LOWERS)
        if up != down:
            if up != (now[0] > was[0]):
                return Intent(False, "its message announces the opposite")
            if alone or len(clause.words & label) > 1:
                return said(clause)
        elif alone and clause.stems & SETS and clause.words & words(swap.line):
            return said_of_its_only_edit(clause)
    return UNANNOUNCED


def _carried_out_wrongly(
    clause: Clause, was: list[float], now: list[float], shown_was: list[float], shown_now: list[float]
) -> str:
    """The message has the source's new number. Does the page follow?"""
    if not (len(was) == len(now) == 1 and shown_now) or any(one in clause.numbers for one in shown_now):
        return ""
    if was[0] in shown_was and len(shown_was) == 1 and not _states(clause, shown_now):
        return f"the page shows {shown_now[0]:g} where its message leads to {now[0]:g}"
    stated = [one for one in clause.numbers if same_amount(one, now[0]) and one != now[0]]
    if stated and now[0] not in clause.numbers and min(was[0], now[0]) > 0:
        is_nearer = abs(log(stated[0] / was[0])) + log(_FAR) < abs(log(now[0] / was[0]))
        return "the number is not in the unit of the old one" * is_nearer
    return ""


def _fits_the_words(clause: Clause, was: float, now: float) -> bool | None:
    """For an amount with no digits: "twice as many", "by a week". None where the clause has none."""
    for pattern, ratio in _RATIOS.items():
        if clause.says(pattern):
            return abs(was * ratio - now) < 1e-6
    if period := re.search(r"(?i)\b(by|to) an? (minute|hour|day|week|fortnight|month)\b", clause.text):
        amount = abs(now - was) if period[1].lower() == "by" else now
        return amount in _PERIODS[period[2].lower()]
    return None


def _states(clause: Clause, values: list[float]) -> bool:
    of_time = clause.says(_OF_TIME)
    return any(
        same_amount(number, value, of_time, clause.text) for number in clause.numbers for value in values
    )


def _sets_something(clause: Clause, message: Message) -> bool:
    """Where the number is the commit's only edit, the message need not call it what the code does."""
    of_other_things = clause.says(rf"^(?:add|bump|upgrade|migrate|release)\b|{CHORES}|{_DENIES}")
    sets = clause.stems & (CHANGES | RAISES | LOWERS | stems("limit cap allow require charge"))
    return bool(sets) and not of_other_things and not message.restructures


def _has_decimals_of(clause: Clause, shown: list[float]) -> bool:
    return not clause.restructures and any(n in shown and n != int(n) for n in clause.numbers)


def _is_no_chance(clause: Clause, now: list[float]) -> bool:
    """No message has a number such as 13.95 by chance, nor raises something else to the same amount."""
    if clause.restructures:
        return False
    # Versions are bumped too.
    moves = clause.stems & (RAISES | LOWERS) - stems("bump")
    return any(
        (number in now and number != int(number))
        or (moves and number >= 10 and any(same_amount(number, value) for value in now))
        for number in clause.numbers
    )


def is_step(stated: float, was: float, now: float) -> bool:
    """As in "by $2" or "by 10%"."""
    return same_amount(stated, abs(now - was)) or (was > 0 and abs(abs(now / was - 1) * 100 - stated) < 0.5)
