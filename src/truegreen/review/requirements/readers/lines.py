"""Which lines of a page or a paragraph belong together."""

from collections.abc import Iterator

import msgspec

from truegreen.review.requirements.blocks import Block, Kind, Place, block_of, tidy
from truegreen.review.requirements.labels import is_known_label, label_of
from truegreen.review.requirements.markers import leading_id, marker_of, whole_id
from truegreen.review.requirements.scenarios import step_of
from truegreen.review.requirements.wording import ends_sentence, is_title, leads_in


class Line(msgspec.Struct):
    text: str
    place: Place
    indent: int = 0
    is_after_gap: bool = False
    is_full: bool = True  # the next line's first word would not have fitted on it
    is_bold: bool = False
    struck: str = ""


def paragraphs_of(lines: list[Line], *, is_typeset: bool = False) -> Iterator[Block]:
    group: list[Line] = []
    for line in lines:
        if group and _starts_anew(line, group):
            yield _paragraph(group, is_typeset)
            group = []
        group.append(line)
    if group:
        yield _paragraph(group, is_typeset)


def _paragraph(group: list[Line], is_typeset: bool) -> Block:
    block = block_of(Kind.PARAGRAPH, [(line.text, line.place) for line in group], is_typeset=is_typeset)
    block.level = group[0].indent
    block.is_bold = all(line.is_bold for line in group)
    block.struck = tidy(" ".join(line.struck for line in group))
    return block


def _starts_anew(line: Line, group: list[Line]) -> bool:
    if line.is_after_gap:
        return True
    previous = group[-1]
    text, before = tidy(line.text), tidy(previous.text)
    is_finished = (ends_sentence(before) and before[-1] not in ",，") or leads_in(before)
    is_heading = len(group) == 1 and (previous.is_bold or not previous.is_full) and is_title(_bare(before))
    if marker := marker_of(text):
        # A wrapped line may start with the number that ends its sentence.
        return (
            is_finished
            or marker.style == "bullet"
            or not previous.is_full
            or _is_listed(group[0])
            or is_heading
        )
    if lead := leading_id(text):
        return is_finished or not previous.is_full or is_heading or _same_series(group[0], lead.style)
    if is_known_label(label_of(text)[0]) and not text[0].islower():
        return True
    if label_of(text)[0] and label_of(_bare(group[0].text))[0] and _is_capitalised_label(text, before):
        return True
    if step_of(text) == "title" or step_of(before) == "title":
        return True
    if _is_next_step(text, before, group[0]):
        return True
    if text[:1].islower():
        return False
    if len(group) == 1 and (whole_id(before) or (leads_in(before) and is_known_label(before[:-1]))):
        return True
    if group[0].is_bold and previous.is_bold and not line.is_bold:
        return True
    if previous.is_full:
        return False
    hangs = line.indent > group[0].indent and _is_listed(group[0])
    return is_heading or not hangs


def _is_next_step(text: str, before: str, first: Line) -> bool:
    step, opening = step_of(text), step_of(_bare(first.text))
    if not step or text[0].islower():
        return False
    return opening == "given" if step == "when" else bool(opening or step == "given" or leads_in(before))


def _is_capitalised_label(text: str, before: str) -> bool:
    label = label_of(text)[0]
    return len(label.split()) <= 3 and (label[0].isupper() or ends_sentence(before))


def _is_listed(line: Line) -> bool:
    text = tidy(line.text)
    return bool(marker_of(text) or leading_id(text))


def _same_series(first: Line, style: str) -> bool:
    lead = leading_id(tidy(first.text))
    return lead is not None and lead.style == style


def _bare(text: str) -> str:
    lead = marker_of(tidy(text)) or leading_id(tidy(text))
    return lead.rest if lead else tidy(text)


def is_monospaced(font: str) -> bool:
    return any(name in font.lower() for name in ("courier", "consolas", "mono", "menlo", "cmtt"))
