"""The cases of a mind map.

A topic is a case where a priority marker, a `tc:` prefix or labelled children say so. In a branch with
no such sign, each chain down to a leaf is one case, as in xmind2testcase.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from truegreen.core.text import listed
from truegreen.review.cases.cells import plain
from truegreen.review.cases.drafts import Draft, Origin
from truegreen.review.cases.forms import Field, labelled
from truegreen.review.cases.headers import WEAK, label_meaning
from truegreen.review.cases.model import Reading, Step
from truegreen.review.cases.names import is_case_id, sort_tags, split_name
from truegreen.review.cases.notes import MOST_LISTED, NoCasesError, extend, quoted
from truegreen.review.cases.topics import Topic

_CASE_PREFIX = re.compile(r"(?i)(?:tc|case|用例)(?:[-_ ]?(p\d))?\s*[:：]\s*")
_SHORT_LABELS = {"pc": "preconditions", "rc": "description", "tag": "tags"}
_FIELDS = ("preconditions", "steps", "expected", "data", "references", "priority", "description", "tags")


def read_mind_map(trees: list[tuple[str, Topic]], origin: Origin) -> Reading:
    reading = Reading()
    for name, root in trees:
        place = replace(origin, sheet=name, place_word="topic", can_refer=False)
        passed = [f"{quoted(title)} (floating)" for title in root.floating]
        _prune(root, count(1), passed)
        joint = f" {root.title[-1]} " if root.title.endswith(tuple("/>-+&")) else " "
        signs = _Signs(root)
        drafts = []
        for module in root.children:
            if signs.is_case(module):
                drafts.append(_draft([module], "", joint))
            elif module.children:
                drafts += [_draft(chain, module.title, joint) for chain in signs.chains(module, [])]
            else:
                passed.append(f"{quoted(module.title)} (a module with nothing in it)")
        cases = [draft.finish(place) for draft in drafts]
        warnings = [f"{place.shown}: passed over the topics {listed(passed, MOST_LISTED)}."] if passed else []
        extend(reading, Reading(cases, [place.source(cases)] if cases else [], warnings))
    if not reading.cases:
        raise NoCasesError(
            f"No test cases found in {origin.path}. Put modules under the central topic, and cases in them."
        )
    return reading


def _all(topics: list[Topic]) -> Iterator[Topic]:
    for topic in topics:
        yield topic
        yield from _all(topic.children)


def _prune(topic: Topic, numbers: Iterator[int], passed: list[str]) -> None:
    topic.number = next(numbers)
    kept = []
    for child in topic.children:
        if child.title.startswith(("#", "!", "！", "＃")):
            passed.append(f"{quoted(child.title)} (disabled)")
        elif child.title or child.children:
            kept.append(child)
            _prune(child, numbers, passed)
    topic.children = kept


def _field(topic: Topic) -> tuple[str, str] | None:
    """The part that a topic is labelled with, and the text after the label."""
    short = re.match(r"(?i)(pc|rc|tag)\s*[:：](.*)", topic.title, re.DOTALL)
    if short:
        return _SHORT_LABELS[short[1].lower()], short[2].strip()
    title = re.sub(r"^([^\d:：]{2,16}?) ?\d+(?= ?[:：])", r"\1", topic.title)
    meaning = label_meaning(title) if topic.children else None
    found = Field(meaning, title, "") if meaning else labelled(title)
    is_field = found is not None and found.meaning.part in _FIELDS and found.meaning.rank < WEAK
    return (found.meaning.part, found.value) if found and is_field else None


def _priority(topic: Topic) -> str:
    return next((one.removeprefix("priority-") for one in topic.markers if one.startswith("priority-")), "")


def _is_marked(topic: Topic) -> bool:
    return bool(_priority(topic) or _CASE_PREFIX.match(topic.title))


class _Signs:
    """Tells which topics are cases, by the habits of one map."""

    def __init__(self, root: Topic) -> None:
        self._uses_marks = any(map(_is_marked, _all(root.children)))
        self._has_signs = any(map(self.is_case, _all(root.children)))

    def is_case(self, topic: Topic) -> bool:
        if any(map(_is_marked, _all(topic.children))):  # a module may carry a priority too
            return False
        own_id = split_name(topic.title)[0]
        if _is_marked(topic) or (is_case_id(own_id) and own_id.isascii()):
            return True
        fields = [(child, field) for child in topic.children if (field := _field(child))]
        return any(
            part in ("steps", "expected") or any(map(_field, child.children))
            for child, (part, text) in fields
            if text or not self._uses_marks
        )

    def chains(self, topic: Topic, above: list[Topic]) -> Iterator[list[Topic]]:
        for child in topic.children:
            if not child.children or (self.is_case(child) if self._has_signs else _has_case_shape(child)):
                yield [*above, child]
            else:
                yield from self.chains(child, [*above, child])


def _has_case_shape(topic: Topic) -> bool:
    """Steps, each with at most one result, and nothing below that."""
    results = [step.children for step in topic.children]
    return any(results) and all(len(one) <= 1 and not any(leaf.children for leaf in one) for one in results)


def _draft(chain: list[Topic], module: str, joint: str) -> Draft:
    topic = chain[-1]
    draft = Draft(topic.number)
    prefix = _CASE_PREFIX.match(topic.title)
    title = topic.title[prefix.end() if prefix else 0 :]
    own_id, rest = split_name(title)
    tagged_id, references = sort_tags(topic.labels)
    has_id = bool(own_id and rest) and own_id.isascii()
    draft.add("id", own_id if has_id else tagged_id)
    draft.add("title", joint.join([*(one.title for one in chain[:-1]), rest if has_id else title]))
    draft.add("module", module)
    draft.add("priority", _priority(topic) or (prefix[1] or "" if prefix else "").upper())
    draft.add("references", "\n".join(references))
    for one in chain:
        draft.add("preconditions", plain(one.note))
        for label in one.labels:
            draft.add("tags", label)
            draft.add("type", label)
    for child in topic.children:
        _add_child(draft, child)
    return draft


def _add_child(draft: Draft, topic: Topic) -> None:
    part, text = _field(topic) or ("steps", topic.title)
    if part == "steps" and not text and all(_reads_as_result(child) for child in topic.children):
        text = topic.title
    if part == "steps" and not text:
        for child in topic.children:
            _add_child(draft, child)
    elif part == "steps":
        results = [(_field(child) or ("", child.title))[1] or _leaves(child) for child in topic.children]
        draft.step_rows.append(Step(plain(text), plain("\n".join(results))))
    elif part == "expected" and text and draft.step_rows:
        draft.step_rows.append(Step("", plain(text)))
    else:
        draft.add(part, plain(text))
        for child in topic.children:
            if _field(child) or (text and part == "preconditions"):
                _add_child(draft, child)
            else:
                draft.add(part, plain(child.title))


def _reads_as_result(topic: Topic) -> bool:
    return re.match("(?i)expected|[预預]期|oczekiwan", topic.title) is not None


def _leaves(topic: Topic) -> str:
    return "\n".join(child.title for child in topic.children)
