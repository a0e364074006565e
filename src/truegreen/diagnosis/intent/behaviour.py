"""Was a difference meant that no literal in the diff spells out?"""

import re
from collections import Counter

from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.literals import differing_numbers
from truegreen.diagnosis.changes.words import numbers, stems, words
from truegreen.diagnosis.intent.message import read_message
from truegreen.diagnosis.intent.model import Intent
from truegreen.diagnosis.intent.values import looks_broken
from truegreen.diagnosis.intent.vocabulary import (
    CHANGES,
    CONTRAST,
    DESTINATIONS,
    REWORDS,
)

_POSITIONS = (
    r"\b(?:first|last|top|bottom|newest|oldest|alphabetical\w*|ascending|descending|reverse\w*"
    r"|by default|default (?:sort|order)\w*)\b"
)
_RESTYLES = (
    r"\b(?:redesign|restyle|rebrand|new (?:look|design|theme|palette|colou?rs?)|recolou?r|darker|lighter"
    r"|bigger|larger|smaller|bolder|stripe)"
)


def behaviour_intent(change: Change, old: str, new: str, about: frozenset[str], is_address: bool) -> Intent:
    """For a value that logic produced: the message must foretell the difference that the test saw."""
    if not new.strip() or looks_broken(new):
        return Intent(False, "")
    came = words(new) - words(old)
    reordered = old != new and Counter(re.findall(r"\w+", old)) == Counter(re.findall(r"\w+", new))
    code = words(change.old_text + change.new_text)
    message = read_message(change.commit.message)
    _, now = differing_numbers(old, new)
    for clause in () if message.polishes else message.announcing:
        sorts = re.search(
            r"(?i)sort|order_?by|revers|unshift|prepend|compar", change.new_text + " ".join(change.scopes)
        )
        if (
            (
                sorts
                and clause.says(_POSITIONS)
                and (reordered or clause.says(CONTRAST))
                and not clause.says(r"^fix")
            )
            or (is_address and came and came <= clause.words and clause.says(DESTINATIONS))
            or (new.strip() in clause.quotes)
            or (any(n > 4 and n in clause.numbers for n in now) and clause.words & about)
            or (
                came
                and came <= clause.words
                and clause.words & about - came
                and clause.stems & (CHANGES | REWORDS | stems("add include"))
            )
            or (
                clause.says(r"\b(?:instead of|rather than)\b")
                and clause.words & about
                and len(clause.words & code) > 1
                and not clause.says(r"^(?:use|call|pass|store|compute|return|read|load)\b")
            )
        ):
            return Intent(True, f"says “{clause.text}”")
    return Intent(False, "")


def setting_intent(change: Change, beside: list[Change], element: frozenset[str]) -> Intent:
    """The commit only alters a setting of the very thing that the test reads, and speaks of it."""
    message = read_message(change.commit.message)
    alone = not beside and len(change.settings) == len(change.old) == len(change.new) == 1
    named = element & words(re.sub(r"([\"'`]).*\1|>.*<", "", change.new_text))
    for clause in message.announcing if alone and named and not message.polishes else ():
        if clause.words & named and not message.clauses[0].says(r"^fix") and not numbers(clause.text):
            return Intent(True, f"changes nothing else, and says “{message.clauses[0].text}”")
    return Intent(False, "")


def looks_intent(change: Change, about: frozenset[str]) -> Intent:
    """For a changed screenshot: the message must announce a new look for the thing pictured."""
    for clause in read_message(change.commit.message).announcing:
        if clause.says(_RESTYLES) and clause.words & about and not clause.says(r"^fix"):
            return Intent(True, f"says “{clause.text}”")
    return Intent(False, "")
