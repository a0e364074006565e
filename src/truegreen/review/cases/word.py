"""A Word document as blocks. Its paragraphs and table rows are counted as lines."""

import re
from collections import Counter
from itertools import takewhile

from truegreen.review.cases.blocks import Block, Heading, Line, Tabular
from truegreen.review.cases.names import is_case_id
from truegreen.review.files.content import Archive
from truegreen.review.files.grid import Sheet
from truegreen.review.files.word import Cell, Paragraph, Table, read_body


def word_blocks(archive: Archive) -> list[Block]:
    blocks: list[Block] = []
    line, counts = 1, Counter[str]()
    for part in read_body(archive):
        if isinstance(part, Table):
            blocks.append(Tabular(_sheet(part), list(range(line, line + len(part.rows)))))
            line += len(part.rows)
            continue
        if heading := re.fullmatch(r"heading (\d)", part.style):
            blocks.append(Heading(_text(part), line, int(heading[1])))
        elif not part.is_contents:
            runs = takewhile(lambda run: run.is_bold, part.runs)
            bold = _with_id(part, "".join(run.text for run in runs).strip().partition("\n")[0].strip())
            texts = _numbered(part, counts).split("\n")
            blocks += [Line(text, line, "" if at else bold) for at, text in enumerate(texts) if text.strip()]
        line += 1
    return blocks


def _with_id(paragraph: Paragraph, text: str) -> str:
    """Word can count cases as TC-01, TC-02 and so on."""
    return f"{paragraph.marker} {text}".strip() if is_case_id(paragraph.marker) else text


def _text(paragraph: Paragraph) -> str:
    lines = "".join(run.text for run in paragraph.runs).strip().split("\n")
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
    text = "\n".join(_numbered(one, counts) for one in cell.paragraphs)
    # A column of row numbers has no text of its own.
    number = cell.paragraphs[0].marker.strip("-.)") if is_first and cell.paragraphs else ""
    return text if text.strip() else number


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
