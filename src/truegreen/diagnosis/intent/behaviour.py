"""Was a difference meant that no literal in the diff spells out?"""

import re
from collections import Counter
from datetime import date

from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.literals import differing_numbers
from truegreen.diagnosis.changes.words import numbers, stems, words
from truegreen.diagnosis.dates import dates_in
from truegreen.diagnosis.intent.amounts import is_step
from truegreen.diagnosis.intent.message import Clause, read_message
from truegreen.diagnosis.intent.model import UNANNOUNCED, Intent, said, said_of_its_only_edit
from truegreen.diagnosis.intent.values import looks_broken
from truegreen.diagnosis.intent.vocabulary import CHANGES, CHORES, CONTRAST, DESTINATIONS, FIXES, REWORDS

_POSITIONS = (
    r"\b(?:first|last|top|bottom|newest|oldest|alphabetical\w*|ascending|descending|reverse\w*"
    r"|by default|default (?:sort|order)\w*)\b"
)
_SORTS = r"(?i)sort|order_?by|revers|unshift|prepend|compar"
_AMOUNT = r"[$€£] ?\d[\d.,]*|\d[\d.,]* ?(?:%|[$€£]|percent)"
_FORMATS = r"(?i)toFixed|toLocale|Intl\.|format|strftime|round|FractionDigits|toISO|\bdate(?:Style|[(:])"
_NEW_AMOUNTS = (
    r"\b(?:without|hide|drop|no|show|display|add)\b.{0,30}\b(?:cents|decimals?|separators?"
    r"|currency (?:code|symbol))"
    r"|\bround\w* .{0,30}\b(?:whole|nearest)\b|\b(?:change|switch|new)\b.{0,30}\b(?:currency|format)\b"
)
_NEW_DATES = (
    r"\b(?:change|switch|new|show|display|write|spell|shorte[nr]|localis?z?e)\b.{0,30}\b(?:dates?|months?)\b"
)
_NEW_DATES += r"|\bdates?\b.{0,20}\b(?:now|spell)"
_OF_THE_MEANS = r"^(?:use|call|pass|store|compute|return|read|load)\b"
_ALTERS = CHANGES | REWORDS | stems("add include")
_RESTYLES = (
    r"\b(?:redesign|restyle|rebrand|new (?:look|design|theme|palette|colou?rs?)|recolou?r|darker|lighter"
    r"|bigger|larger|smaller|bolder|stripe)"
)


def behaviour_intent(change: Change, old: str, new: str, about: frozenset[str], is_address: bool) -> Intent:
    """For a value that logic produced: the message must foretell the difference that the test saw."""
    message = read_message(change.commit.message)
    if not new.strip() or looks_broken(new) or message.polishes:
        return UNANNOUNCED
    came = words(new) - words(old)
    for clause in message.announcing:
        names_what_came = bool(came) and came <= clause.words
        leads_there = is_address and names_what_came and clause.says(DESTINATIONS)
        alters_it_so = names_what_came and clause.words & about - came and clause.stems & _ALTERS
        if (
            leads_there
            or alters_it_so
            or _has_the_value(clause, old, new, about)
            or _announces_an_order(clause, change, old, new)
            or _announces_a_replacement(clause, change, about)
        ):
            return said(clause)
    return UNANNOUNCED


def _has_the_value(clause: Clause, old: str, new: str, about: frozenset[str]) -> bool:
    was, now = differing_numbers(old, new)
    has_number = any(number > 4 and number in clause.numbers for number in now)
    # "Add a $2.50 fee" foretells the difference, and not the sum.
    steps = numbers(" ".join(re.findall(_AMOUNT, clause.text)))
    has_step = len(was) == len(now) == 1 and any(is_step(step, was[0], now[0]) for step in steps)
    return new.strip() in clause.quotes or ((has_number or has_step) and bool(clause.words & about))


def format_intent(change: Change, old: str, new: str) -> Intent:
    """The same amount or date is written another way, and the message announces a new way of writing it."""
    if looks_broken(new) or not re.search(_FORMATS, change.old_text + change.new_text):
        return UNANNOUNCED
    today = date.today()
    is_date = bool(dates_in(old, today, years=False) & dates_in(new, today, years=False))
    was, now = numbers(old), numbers(new)
    is_amount = len(was) == len(now) > 0 and all(
        a == b or round(a) == b for a, b in zip(was, now, strict=True)
    )
    if old == new or not (is_date or is_amount):
        return UNANNOUNCED
    message = read_message(change.commit.message)
    for clause in message.clauses:
        announces = clause in message.announcing or (clause.says(CONTRAST) and not clause.restructures)
        if announces and clause.says(_NEW_DATES if is_date else _NEW_AMOUNTS) and not clause.says(FIXES):
            return said(clause)
    return UNANNOUNCED


def _announces_an_order(clause: Clause, change: Change, old: str, new: str) -> bool:
    if not clause.says(_POSITIONS) or clause.says(FIXES):
        return False
    sorts = re.search(_SORTS, change.new_text + " ".join(change.scopes)) is not None
    reordered = old != new and Counter(re.findall(r"\w+", old)) == Counter(re.findall(r"\w+", new))
    return sorts and (reordered or clause.says(CONTRAST))


def _announces_a_replacement(clause: Clause, change: Change, about: frozenset[str]) -> bool:
    """As in "Show the net price instead of the gross one", where the hunk has those words too."""
    if not clause.says(r"\b(?:instead of|rather than)\b") or clause.says(_OF_THE_MEANS):
        return False
    return bool(clause.words & about) and len(clause.words & words(change.old_text + change.new_text)) > 1


def setting_intent(change: Change, beside: list[Change], element: frozenset[str]) -> Intent:
    """The commit only alters a setting of the very thing that the test reads, and announces that."""
    message = read_message(change.commit.message)
    alone = not beside and len(change.settings) == len(change.old) == len(change.new) == 1
    if not alone or message.polishes or any(clause.says(FIXES) for clause in message.clauses[:1]):
        return UNANNOUNCED
    key = re.match(r"([^=:(]*)[=:]", change.new_text)
    named = element & words(key[1] if key else "")
    for clause in message.announcing:
        announces = clause.stems & CHANGES or clause.says(CONTRAST)
        if announces and clause.words & named and not numbers(clause.text) and not clause.says(CHORES):
            return said_of_its_only_edit(message.clauses[0])
    return UNANNOUNCED


def looks_intent(change: Change, about: frozenset[str]) -> Intent:
    """For a changed screenshot: the message must announce a new look for the thing pictured."""
    for clause in read_message(change.commit.message).announcing:
        if clause.says(_RESTYLES) and clause.words & about and not clause.says(FIXES):
            return said(clause)
    return UNANNOUNCED
