"""Walks a document's outline and picks out its rules."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from truegreen.review.requirements import headings, judging
from truegreen.review.requirements.asides import is_aside
from truegreen.review.requirements.blocks import Kind
from truegreen.review.requirements.found import Found, Scope
from truegreen.review.requirements.headings import Stance, label_of, stance_of
from truegreen.review.requirements.markers import leading_id, trailing_id, whole_id
from truegreen.review.requirements.outline import Node
from truegreen.review.requirements.scenarios import step_of
from truegreen.review.requirements.sentences import sentences_of
from truegreen.review.requirements.tables import rules_in_table
from truegreen.review.requirements.withdrawal import is_withdrawn, is_withdrawn_status
from truegreen.review.requirements.wording import OBLIGATION, STORY, has_rule_word, is_title, leads_in

_STORY_PART = re.compile(
    r"(?:as an?|I want|so that|jako|chcę|aby|abym|żeby)\b|作为|我希望|我想|以便", re.IGNORECASE
)


def rules_in(root: Node) -> list[Found]:
    sections = [node for node in root.children if node.kind is Kind.HEADING]
    if len(sections) == 1 and any(node.kind is Kind.HEADING for node in sections[0].children):
        sections[0].text = ""  # the document's title says nothing of any one part
    return _children(root, Scope())


def _children(node: Node, scope: Scope) -> list[Found]:
    scope = replace(scope, is_beside_ids=any(map(_carries_ids, node.children)))
    return [found for child in node.children for found in _rules(child, scope)]


def _carries_ids(node: Node) -> bool:
    if node.kind is Kind.TABLE:
        return any(whole_id(row.cells[0]) for row in node.block.rows[:3] if row.cells)
    return node.kind is not Kind.HEADING and bool(node.id)


def _rules(node: Node, scope: Scope) -> list[Found]:
    if node.kind is Kind.TABLE:
        return list(rules_in_table(node.block.rows, scope))
    if scope.stance is not Stance.NONE and _is_taken_back(node):
        return [Found(node.block.struck or node.text, node.block.place, scope, node.id, is_withdrawn=True)]
    if node.kind is Kind.HEADING:
        return _section(node, scope)
    label, rest = label_of(node.text)
    if headings.labels_statement(label):
        node = replace(node, text=rest)
    elif not node.id and (headings.labels_id(label) or _is_field(label, rest)):
        return []
    elif not node.id and label and (stance := stance_of(label)) and is_title(label):
        scope = scope.within(stance)
        node = replace(node, text=rest) if rest and not has_rule_word(label) and len(label) < 25 else node
    if node.children and step_of(node.text) == "title":
        return _named(node, _children(node, scope.within(Stance.RULES).beneath(node.id).after(node.text)))
    if node.id and node.children and (not node.text or is_title(node.text)):
        return _group(node, scope.beneath(node.id).after(node.text))
    if node.children and (leads_in(node.text) or is_title(node.text)):
        return _lead_in(node, scope)
    below = _children(node, scope.beneath(node.id))
    if below and STORY.match(node.text):
        return below
    return [*_statements(node, scope), *below]


def _is_field(label: str, value: str) -> bool:
    return headings.is_field(label) and not OBLIGATION.search(value)


def _is_taken_back(node: Node) -> bool:
    if is_withdrawn(node.text, node.block.struck) and (
        node.kind is not Kind.HEADING or node.id or not node.text
    ):
        return True
    fields = (label_of(child.text) for child in node.children if node.id)
    return any(headings.is_field(label) and is_withdrawn_status(value) for label, value in fields)


def _section(node: Node, scope: Scope) -> list[Found]:
    name = node.id or next(filter(None, map(_id_field, node.children[:3])), "")
    stance = None if name and node.style != "article" else stance_of(node.text)
    if name and scope.stance is Stance.BACKGROUND and node.style != "article":
        stance = Stance.OPEN
    is_label = node.block.kind is not Kind.HEADING and not (node.number or node.id)
    if scope.stance is Stance.NONE and stance is Stance.RULES and not is_label and not node.number:
        stance = None
    section = (*scope.section, node.title) if node.title else scope.section
    inner = replace(scope.within(stance), section=section, context=()).beneath(node.number, name)
    return _group(replace(node, id=name), inner) if name else _children(node, inner)


def _id_field(node: Node) -> str:
    label, value = label_of(node.text)
    if headings.labels_id(label):
        return whole_id(value) or ""
    return ""


def _group(node: Node, scope: Scope) -> list[Found]:
    """An id with a title. Its one statement takes the id, and several stand under it."""
    if scope.stance is Stance.NONE:
        return []
    paragraphs = [child for child in node.children if _is_statement(child, scope)]
    if len(paragraphs) == 1 and not STORY.match(_unlabelled(paragraphs[0])):
        at = next(index for index, child in enumerate(node.children) if child is paragraphs[0])
        text = _without_remarks(_unlabelled(paragraphs[0]))
        own = Found(text, paragraphs[0].block.place, scope, node.id)
        before, after = node.children[:at], [*paragraphs[0].children, *node.children[at + 1 :]]
        if judging.is_rule_with_id(node.id, text, scope):
            return [
                *_children(replace(node, children=before), scope),
                own,
                *_children(replace(node, children=after), scope),
            ]
    found = _children(node, scope)
    if (
        not found
        and node.text
        and node.style != "article"
        and judging.is_rule_with_id(node.id, node.text, scope)
    ):
        return [Found(node.text, node.block.place, scope, node.id)]
    criteria = [one for one in found if not _STORY_PART.match(one.text)]
    return _named(node, criteria or found)


def _named(node: Node, found: list[Found]) -> list[Found]:
    if len(found) == 1 and not found[0].id:
        found[0].id = node.id
    return found


def _unlabelled(node: Node) -> str:
    label, rest = label_of(node.text)
    return rest if headings.labels_statement(label) else node.text


def _is_statement(node: Node, scope: Scope) -> bool:
    label = label_of(node.text)[0]
    if node.id or leads_in(node.text) or not node.text or is_withdrawn(node.text, node.block.struck):
        return False
    if headings.labels_statement(label):
        return True
    if node.kind is not Kind.PARAGRAPH or headings.is_known_label(label) or step_of(node.text) == "title":
        return False
    return not _STORY_PART.match(node.text) and judging.is_rule_item(node.text, scope)


def _lead_in(node: Node, scope: Scope) -> list[Found]:
    *earlier, (offset, last) = list(sentences_of(node.text)) or [(0, "")]
    before = list(_statements(replace(node, text=node.text[:offset].strip()), scope)) if earlier else []
    stance = stance_of(last) if is_title(last.rstrip(":：")) else None
    if stance is None and last and is_aside(last) and not OBLIGATION.search(last):
        stance = Stance.BACKGROUND if not any(child.id for child in node.children) else None
    elif stance is None and scope.stance is Stance.OPEN and (node.id or has_rule_word(last)):
        stance = Stance.RULES
    is_plain_label = headings.is_known_label(last.rstrip(":：")) and not has_rule_word(last)
    inner = scope.within(stance).beneath(node.id).after("" if is_plain_label and len(last) < 25 else last)
    found = _children(node, inner)
    if not found and not before and not is_title(node.text) and (node.id or OBLIGATION.search(last)):
        return list(_statements(node, scope))
    return [*before, *found] if before else _named(node, found)


def _statements(node: Node, scope: Scope) -> Iterator[Found]:
    text, place = _without_remarks(node.text), node.block.place
    if not text:
        return
    if node.id:
        if judging.is_rule_with_id(node.id, text, scope):
            yield Found(text, place, scope, node.id)
        return
    sentences = list(_tagged_sentences(text))
    if node.kind is Kind.ITEM and sum(1 for _, _, name in sentences if name) < 2:
        if (tag := trailing_id(text)) and judging.is_rule_with_id(tag.name, tag.rest, scope):
            yield Found(tag.rest, place, replace(scope, is_beside_ids=False), tag.name, is_cited=True)
        elif judging.is_rule_item(text, scope):
            yield Found(text, place, scope)
        return
    start = max(0, len(node.block.text) - len(node.text))
    for offset, sentence, name in sentences:
        if name and not is_aside(sentence) and judging.is_rule_with_id(name, sentence, scope):
            yield Found(sentence, node.block.place_at(start + offset), scope, name, is_cited=True)
        elif judging.is_rule_sentence(sentence, scope) and not leads_in(sentence):
            yield Found(sentence, node.block.place_at(start + offset), scope)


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


def _without_remarks(text: str) -> str:
    """Cuts off a "Rationale: ..." or "Priority: ..." that shares a rule's paragraph."""
    for offset, sentence in sentences_of(text):
        label = label_of(sentence.lstrip("(（"))[0]
        if offset and label and (headings.is_field(label) or stance_of(label) is Stance.NONE):
            return text[:offset].strip()
    return text
