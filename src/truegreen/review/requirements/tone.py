"""What a section is, going by what it holds, where its heading does not say."""

import re
from collections.abc import Callable, Iterator

from truegreen.review.requirements.asides import is_aside, is_remark, sounds_like_background
from truegreen.review.requirements.blocks import Kind
from truegreen.review.requirements.found import Scope
from truegreen.review.requirements.headings import Stance, may_name_a_feature, stance_of
from truegreen.review.requirements.markers import trailing_id, whole_id
from truegreen.review.requirements.outline import Node
from truegreen.review.requirements.sentences import sentences_of
from truegreen.review.requirements.wording import (
    LIMIT,
    OBLIGATION,
    VALUE,
    has_rule_word,
    is_story,
    leads_in,
    signs_of_behaviour,
)

_DATED = re.compile(
    r"(?:\d{4}[-./年] ?\d{1,2}|\d{1,2}[./]\d{1,2}[./]\d{2,4}|\d{1,2} ?月 ?\d{1,2} ?日"
    r"|\d{1,2} (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w{0,6}(?: \d{4})? ?[:–—-]"
    r"|(?:v|version |rev\.? |revision |draft |issue |sprint |wersja |wyd\. |版本 ?)\d[\d.]{0,6}\W)",
    re.IGNORECASE,
)
_DEFINITION = re.compile(r"[^\s\d.,，。:：–—-][^.,，。:：–—]{0,28}(?: [-–—] |: |：|——| means |是指)(.+)")
_MAIN_CLAUSE = re.compile(r"[,，;；]| (?:that|who|which|where) ")


def stance_of_section(node: Node, scope: Scope) -> Stance | None:
    stance = stance_of(node.text)
    if stance is Stance.NONE and may_name_a_feature(node.text):
        return None if _states_rules(node) else stance
    if stance is not None or any(map(carries_ids, node.children)):
        return stance
    entries = list(_entries(node))
    if _most(entries, lambda text: _DATED.match(text) is not None) or _most(entries, _defines_a_term):
        return Stance.NONE
    return Stance.BACKGROUND if scope.is_opening and _tells_a_story(entries, scope.has_ids) else None


def carries_ids(node: Node) -> bool:
    if node.kind is Kind.TABLE:
        names = (whole_id(row.cells[0]) for row in node.block.rows[:3] if row.cells)
        return any(name and not _DATED.match(f"{name} ") for name in names)
    is_named = bool(node.id) and not _DATED.match(f"{node.id} ")
    return is_named or trailing_id(node.text) is not None


def count_of_ids(node: Node) -> int:
    own = sum(bool(row.cells and whole_id(row.cells[0])) for row in node.block.rows) + bool(node.id)
    return own + sum(map(count_of_ids, node.children))


def _entries(node: Node) -> Iterator[str]:
    for child in node.children:
        if child.kind not in (Kind.HEADING, Kind.TABLE):
            if not (leads_in(child.text) and child.children):
                yield f"{child.id} {child.text}".strip()
            yield from _entries(child)


def _most(entries: list[str], holds: Callable[[str], bool]) -> bool:
    return len(entries) > 1 and sum(map(holds, entries)) >= len(entries) * 0.75


def _defines_a_term(text: str) -> bool:
    found = _DEFINITION.fullmatch(text)
    if not found or any(map(str.isdigit, found[1])):
        return False
    meaning = _MAIN_CLAUSE.split(found[1])[0]
    return not (OBLIGATION.search(meaning) or LIMIT.search(meaning)) and signs_of_behaviour(meaning) < 2


def _sentences(entries: list[str]) -> list[str]:
    return [one for entry in entries for _, one in sentences_of(entry) if not is_story(one)]


def _is_background(sentence: str) -> bool:
    return is_aside(sentence) or sounds_like_background(sentence)


def _is_rule_like(sentence: str) -> bool:
    return not _is_background(sentence) and bool(
        OBLIGATION.search(sentence) or signs_of_behaviour(sentence) > 1
    )


def _tells_a_story(entries: list[str], is_before_ids: bool) -> bool:
    sentences = [one for one in _sentences(entries) if not is_remark(one)]
    rules = list(filter(_is_rule_like, sentences))
    if any(VALUE.search(one) and has_rule_word(one) for one in rules):
        return False
    return sum(map(_is_background, sentences)) >= (1 if is_before_ids else max(2, len(rules) + 1))


def _states_rules(node: Node) -> bool:
    entries = list(_entries(node))
    if any(_DATED.match(entry) for entry in entries):
        return False
    cells = [max(row.cells, key=len) for one in node.children for row in one.block.rows[1:] if row.cells]
    below = [entry for one in node.children if one.kind is Kind.HEADING for entry in _entries(one)]
    has_rule_table = any(one.kind is Kind.TABLE and carries_ids(one) for one in node.children)
    sentences = _sentences([*entries, *below, *(cells if has_rule_table else [])])
    return sum(map(_is_rule_like, sentences)) * 2 > len(sentences) and not _most(entries, _defines_a_term)
