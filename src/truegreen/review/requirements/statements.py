"""Walks a document's outline and picks out its rules."""

from msgspec.structs import replace

from truegreen.review.requirements import judging, labels
from truegreen.review.requirements.asides import introduces_no_rules, is_aside, is_remark
from truegreen.review.requirements.blocks import Kind
from truegreen.review.requirements.found import Found, Scope
from truegreen.review.requirements.headings import Stance, stance_of
from truegreen.review.requirements.labels import label_of, without_statement_label
from truegreen.review.requirements.markers import leading_id, whole_id
from truegreen.review.requirements.outline import Node
from truegreen.review.requirements.prose import rules_in_text, without_remarks
from truegreen.review.requirements.scenarios import step_of
from truegreen.review.requirements.sentences import sentences_of
from truegreen.review.requirements.tables import rules_in_table
from truegreen.review.requirements.tone import carries_ids, count_of_ids, stance_of_section
from truegreen.review.requirements.withdrawal import is_withdrawn, is_withdrawn_status, may_be_a_topic
from truegreen.review.requirements.wording import OBLIGATION, has_rule_word, is_story, is_title, leads_in

_BESIDE_IDS = 2  # signs of behaviour: where rules carry ids, prose without one is mostly comment
_MANY_IDS = 8


def rules_in(root: Node) -> list[Found]:
    sections = [node for node in root.children if node.kind is Kind.HEADING]
    if sections and _is_document_title(sections[0], sections[1:]):
        sections[0].style = "title"
    return _children(root, Scope(is_on_cover=bool(sections), has_ids=count_of_ids(root) >= _MANY_IDS))


def _is_document_title(first: Node, others: list[Node]) -> bool:
    if first.id or first.number:
        return False
    if not others:
        return any(node.kind is Kind.HEADING for node in first.children)
    is_peer = first.block.kind is Kind.HEADING and first.block.level == others[0].block.level
    return bool(others[0].number) and not is_peer and stance_of(first.text) in (None, Stance.RULES)


def _children(node: Node, scope: Scope) -> list[Found]:
    has_ids = any(child.kind is not Kind.HEADING and carries_ids(child) for child in node.children)
    needed = _BESIDE_IDS if has_ids or scope.is_on_cover else scope.signs_needed
    scope = replace(scope, signs_needed=needed)
    found: list[Found] = []
    for child in node.children:
        found += _rules(child, scope)
        if found and scope.is_opening:
            scope = replace(scope, is_opening=False)
    return _without_stories(found)


def _without_stories(found: list[Found]) -> list[Found]:
    """A user story only introduces its criteria. One that has none is all the document says."""
    kept: list[Found] = []
    has_criteria = False
    for one in reversed(found):
        if one.id or not is_story(one.text):
            has_criteria = not is_story(one.text)
        elif has_criteria:
            continue
        kept.append(one)
    return kept[::-1]


def _rules(node: Node, scope: Scope) -> list[Found]:
    if node.kind is Kind.TABLE:
        return list(rules_in_table(node.block.rows, scope))
    if scope.stance is not Stance.NONE and _is_taken_back(node):
        name = node.id or _leading_name(node.block.struck)
        return [Found(node.block.struck or node.text, node.block.place, scope, name, is_withdrawn=True)]
    if node.kind is Kind.HEADING:
        return _section(node, scope)
    label, rest = label_of(node.text)
    if labels.labels_statement(label):
        node = replace(node, text=rest)
    elif not node.id and (labels.labels_id(label) or labels.is_fact(node.text)):
        return []
    elif not node.id and labels.is_known_label(label) and is_title(label):
        scope = scope.within(stance_of(label))
        node = replace(node, text=rest) if rest and scope.stance is Stance.BACKGROUND else node
    if node.children and step_of(node.text) == "title":
        return _named(node, _children(node, scope.within(Stance.RULES).beneath(node.id).after(node.text)))
    if node.id and node.children and is_title(node.text):
        return _group(node, scope.beneath(node.id).after(node.text))
    if node.children and (leads_in(node.text) or is_title(node.text)):
        return _lead_in(node, scope)
    below = _children(node, replace(scope, signs_needed=1).beneath(node.id))
    return below if below and is_story(node.text) else [*rules_in_text(node, scope), *below]


def _leading_name(text: str) -> str:
    lead = leading_id(text)
    return lead.name if lead else ""


def _is_taken_back(node: Node) -> bool:
    may_be = node.kind is not Kind.HEADING or node.id or not node.text
    is_a_topic = node.children and not node.block.struck and may_be_a_topic(node.text)
    if may_be and not is_a_topic and is_withdrawn(node.text, node.block.struck):
        return True
    fields = (label_of(child.text) for child in node.children if node.id)
    return any(labels.is_field(label) and is_withdrawn_status(value) for label, value in fields)


def _section(node: Node, scope: Scope) -> list[Found]:
    name = node.id or next(filter(None, map(_id_field, node.children[:3])), "")
    is_cover = node.style == "title"  # a document's title says nothing of any one part
    if is_cover:
        stance = None
    elif name and node.style != "article":
        stance = Stance.OPEN if scope.stance is Stance.BACKGROUND else None
    else:
        stance = stance_of_section(node, scope)
    if scope.stance is Stance.NONE and stance is Stance.RULES and node.number:
        scope = replace(scope, stance=Stance.OPEN)
    section = (*scope.section, node.title)
    inner = replace(scope.within(stance), section=section, context=(), signs_needed=1, is_on_cover=is_cover)
    inner = inner.beneath(node.number, name)
    return _group(replace(node, id=name), inner) if name else _children(node, inner)


def _id_field(node: Node) -> str:
    label, value = label_of(node.text)
    return (whole_id(value) or "") if labels.labels_id(label) else ""


def _group(node: Node, scope: Scope) -> list[Found]:
    """An id with a title. Its one statement takes the id, and several stand under it."""
    if scope.stance is Stance.NONE:
        return []
    at = _statement_index(node, scope)
    if at is not None:
        statement = node.children[at]
        text = without_remarks(without_statement_label(statement.text))
        if judging.is_rule_with_id(node.id, text, scope):
            beside = replace(scope, signs_needed=_BESIDE_IDS)
            before = replace(node, children=node.children[:at])
            after = replace(node, children=[*statement.children, *node.children[at + 1 :]])
            own = Found(text, statement.block.place, scope, node.id)
            return [*_children(before, beside), own, *_children(after, beside)]
    found = _children(node, scope)
    if not found and node.style != "article" and judging.is_rule_with_id(node.id, node.text, scope):
        return [Found(node.text, node.block.place, scope, node.id)]
    return found if sum(bool(child.number) for child in node.children) > 1 else _named(node, found)


def _statement_index(node: Node, scope: Scope) -> int | None:
    texts = {at: child.text for at, child in enumerate(node.children) if _is_statement(child)}
    labelled = [at for at, text in texts.items() if labels.labels_statement(label_of(text)[0])]
    strict = replace(scope, signs_needed=_BESIDE_IDS)
    firm = [
        at
        for at, text in texts.items()
        if any(judging.is_rule_sentence(one, strict) for _, one in sentences_of(text))
    ]
    if any(map(carries_ids, node.children)):
        return labelled[0] if len(labelled) == 1 else None
    has_list = any(child.kind is Kind.ITEM or child.children for child in node.children)
    first = [at for at, text in texts.items() if not (has_list and is_aside(text))][:1]
    chosen = labelled or firm or first
    return chosen[0] if len(chosen) == 1 else None


def _is_statement(node: Node) -> bool:
    label, text = label_of(node.text)[0], without_statement_label(node.text)
    if node.id or not text or leads_in(text) or is_story(text) or is_withdrawn(text, node.block.struck):
        return False
    if labels.labels_statement(label):
        return True
    if node.kind is not Kind.PARAGRAPH or labels.is_known_label(label) or step_of(text) == "title":
        return False
    return not is_remark(next(sentences_of(text))[1]) and not labels.is_known_label(text.partition(".")[0])


def _named(node: Node, found: list[Found]) -> list[Found]:
    if len(found) == 1 and not found[0].id:
        found[0].id = node.id
    return found


def _lead_in(node: Node, scope: Scope) -> list[Found]:
    *earlier, (offset, last) = list(sentences_of(node.text)) or [(0, "")]
    before = list(rules_in_text(replace(node, text=node.text[:offset].strip()), scope)) if earlier else []
    label = last.rstrip(":：")
    stance = stance_of(label) if is_title(label) else None
    if stance is None and last and introduces_no_rules(last):
        stance = None if any(map(carries_ids, node.children)) else Stance.BACKGROUND
    elif stance is None and scope.stance is Stance.OPEN and (node.id or has_rule_word(last)):
        stance = Stance.RULES
    is_plain_label = labels.is_known_label(label) and not has_rule_word(label)
    inner = replace(scope.within(stance), is_on_cover=False).beneath(node.id)
    found = _children(node, inner if is_plain_label else inner.after(last))
    if not found and not before and (node.id or OBLIGATION.search(last)):
        return list(rules_in_text(replace(node, text=node.text.rstrip(":：")), scope))
    return [*before, *found] if before else _named(node, found)
