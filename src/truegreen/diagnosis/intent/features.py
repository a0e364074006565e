"""Was a step or an element added, or a behaviour ended, on purpose?"""

import re

from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.words import stems, words
from truegreen.diagnosis.intent.message import read_message
from truegreen.diagnosis.intent.model import UNANNOUNCED, Intent, said
from truegreen.diagnosis.intent.vocabulary import DENIES, WIDGETS

_GATES = (
    r"\b(?:requir\w+|mandatory|must|ha(?:s|ve) to|needs? to|ask(?:s|ing)?|prompts?|confirm\w*|until"
    r"|only after"
    r"|(?:two|2|extra|new|second|review|separate|multi)[- ]step|step (?:before|to|in|between)|behind"
    r"|wizard)\b"
)
_LOGIN = stems("login log sign signin account auth authentication")
_EVERYWHERE = stems(
    "require must need ask behind put see view use access all every everywhere whole site app"
)
_CIRCUMSTANCE = r"(?i) (?:on|when|while|after|before|if|during|with|for|from|in|at|to) "
_DENIALS = stems("longer don stop never any more anymore")


def step_intent(change: Change, control: frozenset[str], about: frozenset[str]) -> Intent:
    """Was a new step put in the user's way on purpose? `control` is what the new step's text is about."""
    for clause in read_message(change.commit.message).announcing:
        if clause.affirms(_GATES) and clause.words & (control | about):
            return said(clause)
    return UNANNOUNCED


def addition_intent(change: Change, element: frozenset[str]) -> Intent:
    """Does the message announce the element that the hunk adds?"""
    message = read_message(change.commit.message)
    for clause in message.announcing:
        if clause.words & element - WIDGETS:
            return said(clause)
    return UNANNOUNCED


def login_intent(change: Change, place: frozenset[str]) -> Intent:
    """Does the message put this place, or the whole app, behind a login?"""
    for clause in read_message(change.commit.message).announcing:
        locked = clause.words - _LOGIN - _EVERYWHERE - WIDGETS
        if clause.affirms(_GATES) and clause.words & _LOGIN and (not locked or locked & place):
            return said(clause)
    return UNANNOUNCED


def ending_intent(change: Change, title: frozenset[str]) -> Intent:
    """The message denies what the test's title asserts: "Don't close the dialog on Escape"."""
    for clause in read_message(change.commit.message).announcing:
        action, *circumstances = (words(part) - _DENIALS for part in re.split(_CIRCUMSTANCE, clause.text))
        # "Stop the dialog flickering on Escape" ends a fault, and "on blur" is another occasion.
        same_action = len(action) > 1 and action <= title
        same_occasion = all(part & title for part in circumstances[:1] if part)
        if clause.says(DENIES) and same_action and same_occasion:
            return said(clause)
    return UNANNOUNCED
