"""The rules that a team writes without Python: words, patterns and SQL."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from truegreen.core.errors import InputError
from truegreen.review.checklist import flat
from truegreen.review.language.words import any_of
from truegreen.review.rulebook import ActiveRule
from truegreen.review.rules.model import Hit, Quote, Scene, texts_of


def first_match(finders: list[re.Pattern[str]], text: str) -> re.Match[str] | None:
    return next(filter(None, (finder.search(text) for finder in finders)), None)


def by_text(scene: Scene, rule: ActiveRule) -> Iterator[Hit]:
    finders, unless = rule.finders(), any_of(flat(rule.entry.unless))
    for position, case in enumerate(scene.cases):
        texts = [one for one in texts_of(case, rule.entry.parts) if not unless.search(one[0])]
        found = ((match, text, row) for text, row in texts if (match := first_match(finders, text)))
        first = next(found, None)
        if rule.entry.when == "absent":
            if not first and not any(unless.search(text) for text, _ in texts_of(case, rule.entry.parts)):
                yield Hit((Quote(position),))
        elif first:
            match, text, row = first
            yield Hit((Quote(position, line_of(text, match.start()), row),), values={"words": match[0]})


def line_of(text: str, position: int) -> str:
    start = max(text.rfind("\n", 0, position) + 1, position - 150)
    return text[start:].partition("\n")[0]


def by_rows(scene: Scene, rule: ActiveRule, rows: Iterable[dict[str, Any]]) -> Iterator[Hit]:
    """A row has a case's `position` or `case_id`, or a `requirement_id`. `reason` picks the message."""
    positions: dict[str, int] = {}
    for position, case in enumerate(scene.cases):
        positions.setdefault(case.id, position)
    for row in rows:
        at = row.get("position", positions.get(str(row.get("case_id"))))
        cases = (Quote(at),) if isinstance(at, int) and 0 <= at < len(scene.cases) else ()
        requirement = str(row.get("requirement_id"))
        if not cases and requirement not in scene.requirements:
            raise InputError(
                f"The query of {rule.entry.id} returned a row that names no case and no requirement. Select "
                "`position`, `case_id` or `requirement_id`."
            )
        yield Hit(
            cases,
            (requirement,) if requirement in scene.requirements else (),
            str(row.get("reason") or ""),
            row,
        )
