"""Was a feature removed, or a step or an element added, on purpose?"""

import re

from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.words import stem, stems, words
from truegreen.diagnosis.intent.message import read_message
from truegreen.diagnosis.intent.model import Intent

_REMOVES = (
    r"\b(?:remov(?:e[sd]?|ing|al of)|drop(?:s|ped|ping)?|delet(?:e[sd]?|ing)|retir(?:e[sd]?|ing)"
    r"|sunset|discontinue[sd]?"
    r"|withdraw|kill|ditch|scrap|axe|disable[sd]?|hide|(?:turn|switch) off|take (?:out|down|away)"
    r"|rip out|get rid of|end"
    r"|(?:stop|no longer) (?:show|list|offer|display|render|support|advertis|allow|expos|ask)\w*"
    r"|do(?: not|n't) (?:show|offer|display|render|allow))\b(.*)"
)
_REMOVED = (
    r"(.*)\b(?:is|are|was|were|has been|have been) (?:now )?(?:removed|dropped|retired|gone|discontinued"
    r"|no longer \w+)"
)
_WASTE = (
    r"\b(?:unused|dead|duplicated|duplicates|redundant|leftovers?|stale|obsolete|unnecessary|unneeded"
    r"|unreachable|stray|extra|empty|debug\w*|commented|wrappers?|code|css|styles?|imports?|markup)\b"
)
_WIDGETS = stems(
    "button link menu field feature form option section banner support widget page box panel control "
    "action ui "
    "dropdown toggle entirely completely old legacy all tab bar row column item element view user"
)
_GATES = (
    r"\b(?:requir\w+|mandatory|must|ha(?:s|ve) to|needs? to|ask(?:s|ing)?|prompts?|confirm\w*|until"
    r"|only after"
    r"|(?:two|2|extra|new|second|review|separate|multi)[- ]step|step (?:before|to|in|between)|behind"
    r"|wizard)\b"
)
_DENIES = r"\bno longer\b|^(?:do not|don't|stop|never)\b|\bany ?more\b"
_DENIALS = stems("longer don stop never any more anymore")


def announces_removal(message: str) -> bool:
    return any(clause.says(_REMOVES) or clause.says(_REMOVED) for clause in read_message(message).clauses)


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
    message = read_message(change.commit.message)
    markup = [
        line for other in (change, *beside) for line in other.old if re.search(r"<\w|createElement", line)
    ]
    elsewhere = words(" ".join(markup)) & words(
        " ".join(token for other in (change, *beside) for token in other.lost)
    )
    for clause in message.clauses:
        found = re.search(_REMOVED, clause.text, re.I) or re.search(_REMOVES, clause.text, re.I)
        if not found:
            continue
        for phrase in re.split(
            r",| and ",
            re.split(
                r"(?i) (?:from|on|in|at|under|except|unless|until|while|behind|for|when|that|which"
                r"|so|since|because|now|to|of) |[(:]",
                found[1],
            )[0],
        ):
            named = [
                w
                for w in map(stem, re.findall(r"[^\W\d_]+", phrase))
                if w in words(phrase) and w not in _WIDGETS
            ]
            if not named or (re.search(_WASTE, phrase, re.I) and not words(phrase) - _WIDGETS <= element):
                continue
            # The last noun names the thing. If other removed markup has it, that markup is what was meant.
            head_fits = named[-1] in element or (named[-1] in about and named[-1] not in elsewhere | on_page)
            nothing_else = (
                bool(on_page)
                and not on_page.intersection(named)
                and clause is message.clauses[0]
                and all(
                    element & words(other.old_text)
                    for other in (change, *beside)
                    if not other.is_style and other.risk > 0.3
                )
            )
            paraphrased = named[-1] not in elsewhere and (
                len(about.intersection(named)) * 2 >= len(named) or nothing_else
            )
            if (
                words(re.split(r" as | a | the ", f" {phrase}")[-1])
                & set(named[:-1])
                & on_page - about - element
            ):
                # "The footer note" is not every note.
                continue
            if head_fits or (paraphrased and not message.restructures):
                return Intent(True, f"says “{clause.text}”", spelled_out=named[-1] in element)
    return Intent(False, "its message does not announce that")


def switch_intent(change: Change, beside: list[Change], about: frozenset[str]) -> Intent:
    """The commit only turns off a flag, which both the message and the test name."""
    message = read_message(change.commit.message)
    flag = words(change.new_text) - _WIDGETS
    if not beside and len(change.settings) == len(change.new) == 1 and flag & about and flag & message.words:
        for clause in message.announcing:
            if (clause.says(_REMOVES) or clause.says(_DENIES)) and not clause.says(_WASTE):
                return Intent(True, f"turns it off, and says “{clause.text}”")
    return Intent(False, "")


def step_intent(change: Change, control: frozenset[str], about: frozenset[str]) -> Intent:
    """Was a new step put in the user's way on purpose? `control` is what the new step's text is about."""
    for clause in read_message(change.commit.message).announcing:
        if clause.says(_GATES) and clause.words & (control | about):
            return Intent(True, f"says “{clause.text}”")
    return Intent(False, "its message does not announce a new step")


def addition_intent(change: Change, element: frozenset[str]) -> Intent:
    """Does the message announce the element that the hunk adds?"""
    message = read_message(change.commit.message)
    for clause in message.announcing:
        if clause.words & element - _WIDGETS:
            return Intent(True, f"says “{clause.text}”")
    return Intent(False, "its message does not announce it")


def ending_intent(change: Change, title: frozenset[str]) -> Intent:
    """The message denies what the test's title asserts: "Don't close the dialog on Escape"."""
    for clause in read_message(change.commit.message).announcing:
        denied = clause.words - _DENIALS
        if clause.says(_DENIES) and len(denied & title) >= max(2, 0.6 * len(denied)):
            return Intent(True, f"says “{clause.text}”")
    return Intent(False, "")
