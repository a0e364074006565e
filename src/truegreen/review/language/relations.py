"""How the words around a number make a bound of it."""

import re
from typing import Literal

from truegreen.review.language.words import grammar

Relation = Literal["=", "<=", "<", ">=", ">"]
OPPOSITE: dict[Relation, Relation] = {"=": "=", "<=": ">", "<": ">=", ">=": "<", ">": "<="}


def _last(latin: str, chinese: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?:{grammar(latin, chinese).pattern})(?: ?(?:[$€£¥]|usd|eur|gbp|pln|the|its|aged?))? ?$"
    )


_BEFORE: dict[Relation, re.Pattern[str]] = {
    ">=": _last(
        "at least|from|co najmniej|przynajmniej|od|ukończon*|ukończył*|reach(?:es|ed)?|osiągn*",
        "至少|最少|年满|(?<![未不])满|达到?|≥|>=",
    ),
    "<=": _last(
        "at most|up to|within(?: the (?:last|next|past|first))?|until|do|w ciągu|w terminie|najwyżej"
        "|najpóźniej",
        "至多|≤|<=",
    ),
    ">": _last(
        "[a-z]+er than|more than|over|above|exceed*|beyond|in excess of|powyżej|ponad|przekr*"
        "|(?:więcej|więks*|dłuż*|wyżs*|stars*|cięższ*|później) (?:niż|od)",
        "超过|超出|大于|高于|多于|长于|晚于|逾|>",
    ),
    "<": _last(
        "(?:less|fewer|shorter|lower|smaller|younger|lighter|cheaper) than|under|below|poniżej"
        "|(?:mniej*|krócej|krótsz*|niżs*|młods*) (?:niż|od)",
        "不足|少于|小于|低于|未满|不满|不到|短于|<",
    ),
}
_AFTER: list[tuple[Relation, re.Pattern[str]]] = [
    (
        ">=",
        grammar(
            "(?:or|and) (?:more|over|above|older|higher|greater|longer|up)|(?:lub|i|albo) (?:więcej|powyżej)",
            r"[及或]?以上(?!\(不含)|起(?![算计])|\+",
        ),
    ),
    (">", grammar("", r"以上\(不含")),
    (
        "<=",
        grammar(
            "(?:or|and) (?:less|fewer|under|below|younger|lower)|at most|max*|(?:lub|i) mniej",
            r"[及或]?以[下内]|(?:\(含\))?(?:范围)?[之以]?内(?!容)|封顶|为上?限",
        ),
    ),
]
_CEILING = grammar(
    "max|maximum|limit*|capped|cap|maks*|ogranicz*|najwyższ*|najdłuższ*|największ*",
    "最多|最大|最高|最长|上限|限(?![时制定])|限制|限额|不超",
)
_FLOOR = grammar(
    "min(?=\\.? ?$)|minimum|minimal*|najniższ*|najkrótsz*|najmniejsz*", "最小|最低|最短|下限|起送|起订"
)
_DENIED = re.compile(
    r"(?:\b(?:no|not|never|cannot|nie)\b|n't)(?: (?:be|have|contain|hold|include|weigh|last|take|may|moze"
    r"|moga|byc|miec|ma|[a-z]+ac|[a-z]+ed))*\s*$|(?:不|不得|不能|不可|不应|不允许|不可以|未|禁止)$"
)
_SAYS_LIMIT = re.compile("at most|up to|najwyzej|至多|at least|co najmniej|przynajmniej|至少|最少")


def relation_of(before: str, after: str, noun: str) -> tuple[Relation, bool]:
    """And whether these words say that nothing beyond it is allowed. All are folded."""
    before = re.split(r"[;。\n]|\. (?=[a-z]{3})|,", before)[-1]
    matches = [(match, relation) for relation, words in _BEFORE.items() if (match := words.search(before))]
    relation: Relation = "="
    is_limit = False
    if matches:
        # "Shorter than" fits the pattern of "-er than" too, and comes later.
        match, relation = min(reversed(matches), key=lambda pair: pair[0].start())
        if relation in "<>" and _DENIED.search(before[: match.start()]):
            relation, is_limit = OPPOSITE[relation], True
        is_limit = is_limit or _SAYS_LIMIT.match(match[0]) is not None
    after = after.lstrip()
    past_noun = after.removeprefix(noun.partition(" ")[0] if noun.isascii() else noun[:1]).lstrip()
    if relation == "=":
        relation = next(
            (bound for bound, words in _AFTER if words.match(after) or words.match(past_noun)), "="
        )
    if relation in ("=", "<=") and (_CEILING.search(before) or re.match("封顶|为上?限", past_noun)):
        return "<=", True
    return (">=", True) if relation in ("=", ">=") and _FLOOR.search(before) else (relation, is_limit)
