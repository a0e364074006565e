"""Was a change to an API's contract meant? The message must name what the test misses, and where."""

import re
from http import HTTPStatus

from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.words import all_words, occurrences, stems, words
from truegreen.diagnosis.intent.message import Clause, read_message
from truegreen.diagnosis.intent.model import UNANNOUNCED, Intent, said

_METHOD = r"\b(GET|POST|PUT|PATCH|DELETE)\b"
_A_PATH = r"(?<![\w/])/[\w{}:<>/-]+"
_TAKES_AWAY = (
    r"\b(?:renam\w+|remov\w+|drop\w*|replac\w+|delet\w+|retir\w+|mov(?:e|es|ed|ing)"
    r"|no longer \w+|stop \w+ing)\b"
)
_OF_THE_CONTRACT = (
    r"\b(?:api|responses?|answers?|endpoints?|routes?|payloads?|json|contract|breaking|return\w*)\b|/\w"
)
_TYPES = r"\b(?:strings?|text|numbers?|numeric|integers?|floats?|booleans?|arrays?|lists?|objects?|null\w*)\b"
_FILLING = stems("the a field property key attribute")
_OF_ANY_ENDPOINT = stems(
    """return answer respond reply send use give report change switch status code instead rather now longer
    all every everywhere endpoint route request response error validation invalid bad input body payload
    malformed missing unknown resource client breaking feat fix fail failure"""
)


def status_intent(change: Change, endpoint: str, old: list[int], new: int, is_swap: bool) -> Intent:
    """`is_swap` says that the new status took the old one's very place in the code."""
    lets_anybody_in = new < 400 and any(one >= 400 for one in old)
    turns_away = new >= 400 and all(one < 400 for one in old)
    if new >= 500 or (not is_swap and (lets_anybody_in or turns_away)):
        # "Answer 404 for archived orders" does not announce a 404 for this one.
        return UNANNOUNCED
    for clause in read_message(change.commit.message).announcing:
        names_the_old = any(one in clause.numbers for one in old)
        is_given_up = clause.says(rf"\b(?:instead of|rather than|from|not|no longer \w+) (?:an? )?{new}\b")
        if not clause.affirms(rf"\b{new}\b") or is_given_up or (clause.says("^fix") and not names_the_old):
            continue
        phrases = words(" ".join(HTTPStatus(one).phrase for one in (*old, new) if one in set(HTTPStatus)))
        is_general = names_the_old and not clause.words - _OF_ANY_ENDPOINT - phrases
        if is_general or _is_about(clause, endpoint):
            return said(clause, spelled_out=True)
    return UNANNOUNCED


def field_intent(change: Change, endpoint: str, field: str, is_lost: bool) -> Intent:
    message = read_message(change.commit.message)
    for clause in message.announcing:
        # "Rename total to amount" may as well be said of a variable.
        is_public = clause.says(_OF_THE_CONTRACT) or re.search(
            r"\A\w+(?:\(.*\))?!:|BREAKING", change.commit.message
        )
        verb = clause.affirms(_TAKES_AWAY)
        told = re.split(r" (?:to|with|from|in|when|if|for) ", clause.text[verb.end() :])[0] if verb else ""
        if not is_lost:
            told = clause.text if clause.says(_TYPES) and not clause.says("^fix") else ""
        names_it = occurrences(field, told) or (
            all_words(field) and all_words(field) == all_words(told) - _FILLING
        )
        if names_it and is_public and not _is_elsewhere(clause, endpoint):
            return said(clause, spelled_out=True)
    return UNANNOUNCED


def route_intent(change: Change, endpoint: str) -> Intent:
    for clause in read_message(change.commit.message).announcing:
        if clause.affirms(_TAKES_AWAY) and clause.says(_OF_THE_CONTRACT) and _is_about(clause, endpoint):
            return said(clause)
    return UNANNOUNCED


def _is_about(clause: Clause, endpoint: str) -> bool:
    last = next((one for one in reversed(endpoint.split("/")[1:]) if words(one)), "")
    return bool(words(last) & clause.words) and not _is_elsewhere(clause, endpoint)


def _is_elsewhere(clause: Clause, endpoint: str) -> bool:
    """It names methods or paths, and not this one."""
    method, _, route = endpoint.partition(" ")
    methods, paths = re.findall(_METHOD, clause.text), re.findall(_A_PATH, clause.text)
    fixed = [words(re.sub(r"\{[^}]*\}|:\w+|<[^>]*>", "", one)) for one in (route, *paths)]
    return (bool(methods) and method not in methods) or (
        bool(paths)
        and not any(
            one and one <= fixed[0] and words(route.rstrip("/{}").rpartition("/")[2]) <= one
            for one in fixed[1:]
        )
    )
