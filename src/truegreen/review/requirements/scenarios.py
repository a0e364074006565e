"""Given, When and Then lines, joined into one criterion."""

import re
from collections.abc import Iterator

from truegreen.review.requirements.blocks import Block, Kind, Place, block_of
from truegreen.review.requirements.markers import marker_of

_STEPS = {
    "given": r"(?:given|zakładając|mając|założenie|biorąc pod uwagę)\b|假如|假设|假定|给定|前提",
    "when": r"(?:when|gdy|kiedy|jeśli|jeżeli)\b|当|如果",
    "then": r"(?:then|wtedy|wówczas)\b|那么|则",
    "and": r"(?:and|but|oraz|i|ale)\b|而且|并且|同时|但是|且",
    "title": r"(?:scenario|scenariusz|szablon scenariusza|场景|剧本)[^:：]{0,20}[:：]",
}
_STEP = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _STEPS.items()), re.IGNORECASE)
_WHOLE = re.compile(
    rf"(?:{_STEPS['given']}).{{1,600}}?(?:\b(?:then|wtedy|wówczas|to)\b|那么|则)", re.IGNORECASE
)


def step_of(text: str) -> str | None:
    found = _STEP.match(text)
    return found.lastgroup if found else None


def is_scenario(text: str) -> bool:
    return _WHOLE.match(text) is not None


def with_scenarios_joined(blocks: list[Block]) -> Iterator[Block]:
    """Code is dropped here, save for the scenarios in it."""
    lines = [line for block in blocks for line in _lines(block)]
    steps = [step_of(_bare(line)) if line.kind is not Kind.HEADING else None for line in lines]
    index = 0
    while index < len(lines):
        line, end = lines[index], _end_of_scenario(steps, index)
        if end > index + 1:
            joined = block_of(Kind.ITEM, [(_bare(step), step.place) for step in lines[index:end]])
            joined.level, joined.marker = line.level, "-"
            yield joined
        elif line.kind is not Kind.CODE:
            yield line
        elif steps[index] == "title":
            yield Block(Kind.PARAGRAPH, line.text, line.place)
        index = end


def _lines(block: Block) -> Iterator[Block]:
    if block.kind is not Kind.CODE:
        yield block
        return
    for number, text in enumerate(block.text.split("\n")):
        if text.strip():
            place = Place(block.place.line + number, block.place.page)
            yield Block(Kind.CODE, text.strip(), place, block.level)


def _bare(block: Block) -> str:
    marker = marker_of(block.text)
    return marker.rest if marker else block.text


def _end_of_scenario(steps: list[str | None], start: int) -> int:
    if steps[start] not in ("given", "when"):
        return start + 1
    end, has_outcome = start + 1, False
    while end < len(steps):
        step = steps[end]
        is_first_action = step == "when" and not has_outcome and "when" not in steps[start:end]
        if not (step in ("and", "then") or is_first_action):
            break
        has_outcome = has_outcome or step == "then"
        end += 1
    return end if has_outcome else start + 1
