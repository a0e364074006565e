"""The rules in one paragraph or list item."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from truegreen.review.requirements import judging
from truegreen.review.requirements.asides import is_remark
from truegreen.review.requirements.blocks import Kind
from truegreen.review.requirements.found import Found, Scope
from truegreen.review.requirements.headings import Stance, stance_of
from truegreen.review.requirements.labels import is_fact, is_known_label, label_of
from truegreen.review.requirements.markers import leading_id, trailing_id
from truegreen.review.requirements.outline import Node
from truegreen.review.requirements.sentences import sentences_of
from truegreen.review.requirements.wording import is_title


def rules_in_text(node: Node, scope: Scope) -> Iterator[Found]:
    text, place = without_remarks(node.text), node.block.place
    if node.id:
        if judging.is_rule_with_id(node.id, text, scope):
            yield Found(text, place, scope, node.id)
        return
    sentences = list(_tagged_sentences(text if node.kind is Kind.ITEM else node.text))
    if not sentences or _is_example(sentences[0][1]):
        return
    if node.kind is Kind.ITEM and sum(1 for _, _, name in sentences if name) < 2:
        if (tag := trailing_id(text)) and judging.is_rule_with_id(tag.name, tag.rest, scope):
            yield Found(tag.rest, place, scope, tag.name, is_cited=True)
        elif judging.is_rule_item(text, scope):
            yield Found(text, place, scope)
        return
    yield from _rule_sentences(node, list(takewhile(lambda one: not _is_example(one[1]), sentences)), scope)


def _rule_sentences(node: Node, sentences: list[tuple[int, str, str]], scope: Scope) -> Iterator[Found]:
    start = max(0, node.block.text.find(node.text))
    is_rule = [judging.is_rule_sentence(text, scope) for _, text, _ in sentences]
    # Prose opens with its background. A plain statement among rules is one of them, whatever its verb.
    among_rules = replace(scope, signs_needed=0)
    for index, (offset, text, name) in enumerate(sentences):
        place = node.block.place_at(start + offset)
        is_flanked = (
            index > 0
            and is_rule[index - 1]
            and (scope.stance is Stance.RULES or any(is_rule[index + 1 : index + 2]))
        )
        if name and not is_remark(text) and judging.is_rule_with_id(name, text, scope):
            yield Found(text, place, scope, name, is_cited=True)
        elif _is_labelled_remark(text):
            continue
        elif is_rule[index] or (is_flanked and judging.is_rule_sentence(text, among_rules)):
            yield Found(text, place, scope)


def without_remarks(text: str) -> str:
    """Cuts off a "Rationale: ..." or "Priority: ..." that shares a rule's paragraph."""
    for offset, sentence in sentences_of(text):
        if offset and _is_labelled_remark(sentence):
            return text[:offset].strip()
    return text


def _is_labelled_remark(sentence: str) -> bool:
    return is_fact(sentence.lstrip("(（")) or _is_example(sentence)


def _is_example(sentence: str) -> bool:
    """Led by "Example:" or "Rationale.", which covers the rest of its paragraph."""
    label = label_of(sentence.lstrip("(（"))[0] or sentence.rstrip(".。")
    return is_known_label(label) and is_title(label) and stance_of(label) is Stance.NONE


def _tagged_sentences(text: str) -> Iterator[tuple[int, str, str]]:
    """Each sentence with the id that stands before or after it, if any."""
    sentences = list(sentences_of(text))
    tags_follow = trailing_id(text) is not None
    names = [""] * len(sentences)
    for index, (offset, sentence) in enumerate(sentences):
        lead = leading_id(sentence)
        if lead and not lead.name[0].isdigit() and lead.style != "article":
            names[index - 1 if index and (tags_follow or not lead.rest) else index] = lead.name
            sentence = lead.rest
        if tag := trailing_id(sentence):
            names[index], sentence = tag.name, tag.rest
        sentences[index] = (offset, sentence)
    for (offset, sentence), name in zip(sentences, names, strict=True):
        if sentence:
            yield offset, sentence, name
