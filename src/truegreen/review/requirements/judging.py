"""Whether one sentence, or one item of a list, states a rule."""

import re

from truegreen.review.requirements.asides import (
    is_about_the_document,
    is_aside,
    names_the_document,
    sounds_like_background,
)
from truegreen.review.requirements.blocks import width_of
from truegreen.review.requirements.found import Scope
from truegreen.review.requirements.headings import Stance
from truegreen.review.requirements.markers import without_ids
from truegreen.review.requirements.scenarios import is_scenario
from truegreen.review.requirements.sentences import sentences_of
from truegreen.review.requirements.wording import (
    LIMIT,
    OBLIGATION,
    VALUE,
    has_rule_word,
    is_story,
    is_title,
    leads_in,
    signs_of_behaviour,
)

# Series that number goals, assumptions, risks and questions.
_NO_RULE_SERIES = re.compile(r"(?:B?G|GOAL|B?O|OBJ|AS?|ASM|KPI|CEL|C|Z|D|DEP|S|SH|M|R|O?Q|PP?)[-_. ]?\d")
_LONG_SENTENCE = 130
_NEVER_A_RULE = re.compile(r"(?:GOAL|OBJ|KPI|RISK|OQ|TC|TODO)[-_. ]?\d")


def is_rule_sentence(text: str, scope: Scope) -> bool:
    if scope.stance is Stance.NONE or leads_in(text):
        return False
    if scope.stance is not Stance.BACKGROUND and (is_story(text) or is_scenario(text)):
        return True
    if is_aside(text) or (scope.is_on_cover and names_the_document(text) and not OBLIGATION.search(text)):
        return False
    text = without_ids(text)
    if scope.stance is Stance.BACKGROUND:
        return _is_unmistakable(text)
    if OBLIGATION.search(text):
        return True
    signs = signs_of_behaviour(text)
    # A long explanation gathers signs by chance.
    needed = scope.signs_needed + (scope.signs_needed > 1 and width_of(text) > _LONG_SENTENCE)
    return not is_title(text) and signs >= needed and not _is_background(text, signs)


def is_rule_item(text: str, scope: Scope) -> bool:
    if scope.stance is Stance.NONE or leads_in(text) or not _has_words(text):
        return False
    if scope.stance is not Stance.BACKGROUND and (is_story(text) or is_scenario(text)):
        return True
    sentences = [sentence for _, sentence in sentences_of(text)]
    if is_aside(sentences[0]) and not any(is_rule_sentence(one, scope) for one in sentences[1:]):
        return False
    if scope.stance is Stance.BACKGROUND:
        return _is_unmistakable(text)
    if scope.stance is Stance.RULES or OBLIGATION.search(text):
        return True
    if _is_background(text, signs_of_behaviour(text)):
        return False
    return not is_title(text) or has_rule_word(text) or VALUE.search(text) is not None


def is_rule_with_id(name: str, text: str, scope: Scope) -> bool:
    if scope.stance is Stance.NONE or not _has_words(text) or text.endswith(("?", "？")):
        return False
    if not name[0].isalpha() or name.startswith(("第", "Art")):
        # A regulation numbers its purpose and its headings too.
        if is_about_the_document(text) or is_title(text):
            return OBLIGATION.search(text) is not None and not is_aside(text)
        return scope.stance is not Stance.BACKGROUND or _is_unmistakable(text)
    if scope.stance is Stance.BACKGROUND and _NO_RULE_SERIES.match(name):
        return _is_unmistakable(text)
    return not _NEVER_A_RULE.match(name)


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, without_ids(text)))


def _is_background(text: str, signs: int) -> bool:
    """Most of a limit, a condition, an action and a value outweigh a chatty word."""
    return signs < 3 and sounds_like_background(text)


def _is_unmistakable(text: str) -> bool:
    return all(words.search(text) for words in (OBLIGATION, LIMIT, VALUE)) and signs_of_behaviour(text) >= 3
