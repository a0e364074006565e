"""Whether one sentence, or one item of a list, states a rule."""

from truegreen.review.requirements.asides import is_about_the_document, is_aside, sounds_like_background
from truegreen.review.requirements.found import Scope
from truegreen.review.requirements.headings import Stance
from truegreen.review.requirements.markers import without_ids
from truegreen.review.requirements.scenarios import is_scenario
from truegreen.review.requirements.sentences import sentences_of
from truegreen.review.requirements.wording import (
    BEHAVIOUR,
    LIMIT,
    OBLIGATION,
    VALUE,
    has_rule_word,
    is_title,
    signs_of_behaviour,
)

_RULE_PREFIXES = ("REQ", "FR", "NFR", "BR", "SR", "AC", "WF", "WN", "RB", "req")


def is_rule_sentence(text: str, scope: Scope) -> bool:
    if scope.stance is Stance.NONE or is_aside(text):
        return False
    text = without_ids(text)
    if scope.stance is Stance.BACKGROUND:
        return _is_unmistakable(text)
    if OBLIGATION.search(text) or is_scenario(text):
        return True
    if is_title(text) or sounds_like_background(text):
        return False
    return signs_of_behaviour(text) >= (3 if scope.is_beside_ids else 1)


def is_rule_item(text: str, scope: Scope) -> bool:
    if scope.stance is Stance.NONE or not any(map(str.isalnum, without_ids(text))):
        return False
    sentences = [sentence for _, sentence in sentences_of(text)]
    if all(map(is_aside, sentences)) or (is_aside(sentences[0]) and not OBLIGATION.search(text)):
        return False
    if scope.stance is Stance.BACKGROUND:
        return _is_unmistakable(text)
    if scope.stance is Stance.RULES or has_rule_word(text) or is_scenario(text):
        return True
    return not sounds_like_background(text) and (not is_title(text) or VALUE.search(text) is not None)


def is_rule_with_id(name: str, text: str, scope: Scope) -> bool:
    if scope.stance is Stance.NONE or not any(map(str.isalnum, without_ids(text))):
        return False
    is_clause = not name[0].isalpha() or name.startswith(("第", "Art"))
    if is_clause:  # a regulation numbers its purpose and its definitions too
        return is_rule_item(text, scope) and not (is_about_the_document(text) and not OBLIGATION.search(text))
    if text.endswith(("?", "？")):
        return False
    if scope.stance is Stance.BACKGROUND:
        return name.startswith(_RULE_PREFIXES) or _is_unmistakable(text)
    return True


def _is_unmistakable(text: str) -> bool:
    return all(pattern.search(text) for pattern in (OBLIGATION, VALUE, LIMIT, BEHAVIOUR))
