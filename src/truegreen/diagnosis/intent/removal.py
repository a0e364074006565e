"""Was a feature removed on purpose?"""

import re

from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.words import occurrences, stem, words
from truegreen.diagnosis.intent.message import Clause, Message, read_message
from truegreen.diagnosis.intent.model import UNANNOUNCED, Intent, said
from truegreen.diagnosis.intent.vocabulary import DENIES, FIXES, WIDGETS

_REMOVES = (
    r"\b(?:remov(?:e[sd]?|ing|al of)|drop(?:s|ped|ping)?|delet(?:e[sd]?|ing)|retir(?:e[sd]?|ing)"
    r"|sunset|discontinue[sd]?"
    r"|withdraw|kill|ditch|scrap|axe|disable[sd]?|hide|(?:turn|switch) off|take (?:out|down|away)"
    r"|rip out|get rid of|end"
    r"|(?:stop|no longer) (?:show|list|offer|display|render|support|advertis|allow|expos|ask)\w*"
    r"|do(?: not|n't) (?:show|offer|display|render|allow))\b(.*)"
)
_REMOVED = (
    r"^(.*)\b(?:is|are|was|were|has been|have been) (?:now )?(?:removed|dropped|retired|gone|discontinued"
    r"|no longer \w+)"
)
_WASTE = (
    r"\b(?:unused|dead|duplicate[ds]?|redundant|leftovers?|stale|obsolete|unnecessary|unneeded"
    r"|unreachable|stray|extra|empty|debug\w*|commented|wrappers?|code|css|styles?|imports?|markup)\b"
)
_END_OF_OBJECT = (
    r"(?i) (?:from|on|in|at|under|except|unless|until|while|behind|for|when|that|which"
    r"|so|since|because|now|to|of) |[(:]"
)
_ADDED = r"(?i)(?:\w+(?:\([^)]*\))?!?: )?(?:add|introduce)\b(.*)"
_CONDITION = r"\b(?:if|filter|unless)\b|&&"


def announces_removal(text: str) -> bool:
    message = read_message(text)
    return bool(_reverted_addition(message)) or any(map(_removed_things, message.clauses))


def removal_intent(
    change: Change,
    beside: list[Change],
    element: frozenset[str],
    about: frozenset[str],
    on_page: frozenset[str] = frozenset(),
) -> Intent:
    """`element` is what the locator and the removed markup call the thing; `about` adds the test's title.

    `on_page` are the words of what is still there, apart from the element's own surroundings,
    which the message cannot claim to have removed.
    """
    message, commit = read_message(change.commit.message), [change, *beside]
    if _reverted_addition(message) & element:
        return Intent(True, f"reverts “{message.reverts}”")
    markup = [line for other in commit for line in other.old if re.search(r"<\w|createElement", line)]
    also_removed = words(" ".join(markup)) & words(
        " ".join(token for other in commit for token in other.lost)
    )
    adds_a_condition = len(re.findall(_CONDITION, change.new_text)) > len(
        re.findall(_CONDITION, change.old_text)
    )
    for clause in message.clauses:
        for phrase in _removed_things(clause):
            named = [w for w in map(stem, re.findall(r"[^\W\d_]+", phrase)) if w in words(phrase) - WIDGETS]
            is_waste = re.search(_WASTE, phrase, re.I) and not set(named) <= element
            if not named or is_waste:
                continue
            qualifiers = (
                words(re.split(r" as | a | the ", f" {phrase}")[-1]) & set(named[:-1]) - about - element
            )
            # "The footer note" is not every note, and a filter for "full stations" is not for every station.
            if qualifiers & on_page or (qualifiers and adds_a_condition):
                continue
            # The last noun names the thing. If other removed markup has it, that markup is what was meant.
            head = named[-1]
            if head in element or (head in about and head not in also_removed | on_page):
                return said(clause, spelled_out=head in element)
            is_a_part = re.search(r"\w['’]s ", phrase)
            if head in also_removed or message.restructures or is_a_part:
                continue
            mostly_named = len(about.intersection(named)) * 2 >= len(named)
            nowhere_else = bool(on_page) and on_page.isdisjoint(named) and clause is message.clauses[0]
            if mostly_named or (nowhere_else and _removes_only_this(message, commit, element, about)):
                return said(clause)
    return UNANNOUNCED


def switch_intent(change: Change, beside: list[Change], about: frozenset[str]) -> Intent:
    """The commit only turns off a flag, which both the message and the test name."""
    message = read_message(change.commit.message)
    flag = words(change.new_text) - WIDGETS
    alone = not beside and len(change.settings) == len(change.new) == 1
    for clause in message.announcing if alone and flag & about and flag & message.words else ():
        if (clause.affirms(_REMOVES) or clause.says(DENIES)) and not clause.says(_WASTE):
            return Intent(True, f"turns it off, and says “{clause.text}”")
    return UNANNOUNCED


def _removed_things(clause: Clause) -> list[str]:
    # "Fix: the button is gone on phones" tells of a bug.
    passive = None if clause.says(FIXES) else re.search(_REMOVED, clause.text, re.I)
    found = passive or clause.affirms(_REMOVES)
    return re.split(r",| and ", re.split(_END_OF_OBJECT, found[1])[0]) if found else []


def _reverted_addition(message: Message) -> frozenset[str]:
    added = re.match(_ADDED, message.reverts)
    return words(re.split(_END_OF_OBJECT, added[1])[0]) - WIDGETS if added else frozenset()


def _removes_only_this(
    message: Message, commit: list[Change], element: frozenset[str], about: frozenset[str]
) -> bool:
    """The message may call the feature by another name, but must have something in common with it."""
    real = [change for change in commit if not change.is_style and change.risk > 0.3]
    around = " ".join(f"{change.path} {change.old_text} {change.nearby}" for change in real)
    # A single letter, such as a shortcut's key, is a name too.
    letters = re.findall(r"\b[B-HJ-Z]\b", message.clauses[0].text)
    in_common = message.words & (words(around) | about) - WIDGETS or any(
        occurrences(x, around) for x in letters
    )
    return bool(in_common) and all(element & words(change.old_text) for change in real)
