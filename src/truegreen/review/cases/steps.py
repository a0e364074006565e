"""Pairs actions with their results and data."""

import re
from collections.abc import Sequence

from truegreen.review.cases.cells import plain
from truegreen.review.cases.model import Step
from truegreen.review.cases.numbering import Item, numbered_items, unnumbered_items

_RESULT_LABEL = re.compile(
    r"(?:^|(?<=[\s。；;，]))(?:[-*•→] *)?"
    r"(?:Expected(?: [Rr]esults?)?|(?:预期|預期|期望)(?:结果|結果)?"
    r"|Oczekiwan[ye](?: rezultat| wynik)?) ?[:：]"
)
_QUOTED = re.compile(r'"(.*)"', re.DOTALL)
_ESCAPES = {"n": "\n", "r": "", "t": " "}


def paired(
    actions: str, results: str, data: str, is_home_made: bool, is_quoted: bool = False
) -> tuple[list[Step], str, str]:
    """The steps, then the result and the data that belong to no one step."""
    preamble, items = numbered_items(actions)
    if not items and holds_results(actions):
        items = _alternating(actions)
    elif not items:
        items = [Item(*one) for one in enumerate(unnumbered_items(actions, is_home_made), 1)]
    elif preamble:
        items[0] = Item(items[0].number, f"{preamble}\n{items[0].text}")
    step_results, results = _by_step(results, items, is_home_made, is_quoted, True)
    step_data, data = _by_step(data, items, is_home_made, is_quoted, False)
    steps = [
        _with_inner_result(_clean(item.text, is_quoted), result, values)
        for item, result, values in zip(items, step_results, step_data, strict=True)
    ]
    return [step for step in steps if step.action or step.expected], results, data


def holds_results(actions: str) -> bool:
    return _RESULT_LABEL.search(actions) is not None


def from_rows(rows: Sequence[Step]) -> list[Step]:
    """Each row is one step, whatever lists it holds. A row with no action adds to the step above."""
    groups: list[list[Step]] = []
    for row in rows:
        if row.action or not groups or not (row.expected or row.data):
            groups.append([])
        groups[-1].append(row)
    return [
        _with_inner_result(
            _without_number(group[0].action),
            "\n".join(_without_number(row.expected) for row in group if row.expected),
            "\n".join(row.data for row in group if row.data),
            group[0].row,
        )
        for group in groups
    ]


def _without_number(text: str) -> str:
    preamble, items = numbered_items(text)
    return items[0].text if len(items) == 1 and not preamble else text


def _with_inner_result(action: str, expected: str, data: str, row: int | None = None) -> Step:
    if found := _RESULT_LABEL.search(action):
        inner = plain(action[found.end() :])
        action, expected = action[: found.start()].strip(), f"{inner}\n{expected}".strip()
    return Step(action, expected, data, row)


def _alternating(text: str) -> list[Item]:
    """TestRail's one cell for all steps: an action, a label, its result, the next action."""
    first, *rest = _RESULT_LABEL.split(text)
    action, texts = first.strip(), []
    for index, chunk in enumerate(rest, 1):
        result, following = chunk.strip(), ""
        if index < len(rest):
            result, _, following = result.rpartition("\n\n" if "\n\n" in result else "\n")
        texts.append(f"{action}\nExpected: {result}")
        action = following
    return [Item(*one) for one in enumerate(texts, 1)]


def _by_step(
    text: str, steps: list[Item], is_home_made: bool, is_quoted: bool, pairs_lines: bool
) -> tuple[list[str], str]:
    shares = [""] * len(steps)
    if not text or not steps:
        return shares, text if not text or _has_words(text, is_quoted) else ""
    preamble, items = numbered_items(text)
    if len(steps) == 1:
        return [_clean(items[0].text, is_quoted) if len(items) == 1 and not preamble else text], ""
    if preamble or not items:
        lines = unnumbered_items(text, is_home_made) if pairs_lines else []
        return ([plain(line) for line in lines], "") if len(lines) == len(steps) else (shares, text)
    if [item.number for item in items] == [step.number for step in steps]:
        return [_clean(item.text, is_quoted) for item in items], ""
    if (
        is_home_made
        and [item.number for item in items] == list(range(1, len(items) + 1))
        and steps[0].number == 1
    ):
        # People number a list of final results from 1, whatever the steps. Tools never do.
        texts = [_clean(item.text, is_quoted) for item in items]
        if all(texts):
            return shares, "\n".join(texts)
    places = {step.number: index for index, step in enumerate(steps)}
    by_place: list[list[str]] = [[] for _ in range(len(steps) + 1)]
    for item in items:
        by_place[places.get(item.number, -1)].append(_clean(item.text, is_quoted))
    *shares, rest = ("\n".join(filter(None, texts)) for texts in by_place)
    return shares, rest


def _has_words(text: str, is_quoted: bool) -> bool:
    preamble, items = numbered_items(text)
    return bool(preamble) or any(_clean(item.text, is_quoted) for item in items)


def _clean(text: str, is_quoted: bool) -> str:
    if is_quoted and (found := _QUOTED.fullmatch(text)):
        return plain(re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), found[1]))
    return plain(text) if len(text) < 16 else text
