"""A Word document as blocks. Its paragraphs and table rows are counted as lines."""

import re
from collections import Counter
from itertools import takewhile

from truegreen.core.text import one_line
from truegreen.review.cases.blocks import Block, Heading, Line, Tabular
from truegreen.review.cases.drafts import STEP_PARTS
from truegreen.review.cases.forms import labelled, step_header
from truegreen.review.cases.headers import label_meaning
from truegreen.review.cases.names import is_case_id, split_name
from truegreen.review.files.content import Archive
from truegreen.review.files.grid import Sheet
from truegreen.review.files.word import Cell, Paragraph, Table, read_body


def word_blocks(archive: Archive) -> list[Block]:
    blocks: list[Block] = []
    line, counts, is_aside = 1, Counter[str](), False
    for part in read_body(archive):
        if isinstance(part, Table):
            blocks.append(Tabular(_sheet(part), list(range(line, line + len(part.rows)))))
            line += len(part.rows)
            continue
        if heading := re.fullmatch(r"heading (\d)", part.style):
            blocks.append(Heading(_text(part), line, int(heading[1])))
            counts.clear()
        elif not part.is_contents:
            runs = takewhile(lambda run: run.is_bold, part.runs)
            bold = _with_id(part, "".join(run.text for run in runs).strip().partition("\n")[0].strip())
            is_aside = not part.marker and _may_stand_between_steps(_text(part), is_aside and not bold)
            texts = (_text(part) if is_aside else _numbered(part, counts)).split("\n")
            blocks += [Line(text, line, "" if at else bold) for at, text in enumerate(texts) if text.strip()]
        line += 1
    return blocks


def _may_stand_between_steps(text: str, goes_on: bool) -> bool:
    if field := labelled(text):
        return field.meaning.part in (("other", "expected", "data") if field.value else ("other",))
    meaning = label_meaning(text)
    return meaning.part == "other" if meaning else goes_on and not is_case_id(split_name(text)[0])


def _with_id(paragraph: Paragraph, text: str) -> str:
    """Word can count cases as TC-01, TC-02 and so on."""
    return f"{paragraph.marker} {text}".strip() if is_case_id(paragraph.marker) else text


def _text(paragraph: Paragraph) -> str:
    """Without struck-out words, unless they are all that it has."""
    kept = [run for run in paragraph.runs if not run.is_struck]
    runs = kept if any(run.text.strip() for run in kept) else paragraph.runs
    lines = "".join(run.text for run in runs).strip().split("\n")
    return _with_id(paragraph, "\n".join(map(str.strip, lines)))


def _numbered(paragraph: Paragraph, counts: Counter[str]) -> str:
    """Each list counts from 1, since Word often runs one count through all the cases."""
    text = _text(paragraph)
    if not paragraph.marker or is_case_id(paragraph.marker) or not text:
        counts.clear()
        return text
    if paragraph.list_level:
        return f"   - {text}"
    counts[paragraph.list_id] += 1
    return f"{counts[paragraph.list_id]}. {text}"


def _cell_text(cell: Cell, is_first: bool) -> str:
    counts = Counter[str]()
    text = "\n".join(
        _numbered(one, counts) if isinstance(one, Paragraph) else _inner_table_text(one)
        for one in cell.contents
    )
    # A column of row numbers has no text of its own.
    number = cell.paragraphs[0].marker.strip("-.)") if is_first and cell.paragraphs else ""
    return text if text.strip() else number


def _inner_table_text(table: Table) -> str:
    """A table of steps becomes the list that a cell can hold."""
    header, *rows = [*filter(None, _sheet(table).rows)] or [[]]
    columns = step_header(header)
    if not columns:
        return "\n".join(cell for row in (header, *rows) for cell in row if cell)
    lines = []
    for number, row in enumerate(rows, 1):
        cells = {part: one_line(row[column]) for part, column in columns.items() if column < len(row)}
        action, result, data = (cells.get(part, "") for part in STEP_PARTS)
        lines += [f"{number}. {action} {data}".strip(), *[f"   Expected: {result}"] * bool(result)]
    return "\n".join(lines)


def _sheet(table: Table) -> Sheet:
    tops: dict[int, int] = {}
    bottoms: dict[tuple[int, int], int] = {}
    for index, cells in enumerate(table.rows):
        for column, cell in enumerate(cells):
            if cell.continues_above and column in tops:
                bottoms[tops[column], column] = index
            else:
                tops[column] = index
    rows = [[_cell_text(cell, not column) for column, cell in enumerate(cells)] for cells in table.rows]
    return Sheet("", rows, [(top, left, bottom, left) for (top, left), bottom in bottoms.items()])
