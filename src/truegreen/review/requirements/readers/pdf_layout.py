"""The lines of all pages as headings, paragraphs and tables."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

from truegreen.review.requirements.blocks import Block, Kind, Place, Row, block_of, unwrapped, width_of
from truegreen.review.requirements.markers import leading_id, marker_of
from truegreen.review.requirements.readers.lines import Line, paragraphs_of
from truegreen.review.requirements.readers.pdf_page import Piece
from truegreen.review.requirements.wording import OBLIGATION, ends_sentence

_PAGE_NUMBER = re.compile(
    r"[-–— ]*(?:(?:page|strona|str\.|第) ?)?(?:\d{1,4}|[ivx]{1,4})(?: ?(?:of|z|/) ?\d+| ?页.{0,12})?[-–— ]*",
    re.I,
)
_POINTS_PER_INDENT = 6
_HEADER_POINTS = 50


def blocks_of(pieces: list[Piece]) -> Iterator[Block]:
    pieces = _without_margins(pieces)
    layout = _Layout([piece for piece in pieces if piece.cells is None])
    for (kind, level), group in groupby(pieces, key=layout.kind_of):
        run = list(group)
        if kind is Kind.TABLE:
            yield from _tables(run)
        elif kind is Kind.CODE:
            yield Block(Kind.CODE, "\n".join(piece.text for piece in run), _place(run[0]))
        elif kind is Kind.HEADING:
            yield from layout.headings(run, level)
        else:
            yield from paragraphs_of(layout.lines(run), is_typeset=True)


def _place(piece: Piece) -> Place:
    return Place(piece.line, piece.page)


def _without_margins(pieces: list[Piece]) -> list[Piece]:
    """Drops page numbers, and what stands at the same height on many pages."""
    pages: dict[tuple[str, int], set[int]] = defaultdict(set)
    margin = [piece for piece in pieces if piece.is_in_margin and piece.cells is None]
    for piece in margin:
        pages[_pattern(piece)].add(piece.page)
    enough = max(2, min(4, len({piece.page for piece in pieces}) // 3))
    repeated = {
        id(one) for one in margin if len(pages[_pattern(one)]) >= enough or _PAGE_NUMBER.fullmatch(one.text)
    }
    for first, second in pairwise(pieces):
        if first.line == 1 and first.page == second.page and _is_lone_header(first, second):
            repeated.add(id(first))
    return [piece for piece in pieces if id(piece) not in repeated]


def _is_lone_header(first: Piece, second: Piece) -> bool:
    """A single page repeats nothing, so its header is known by its distance from the text."""
    is_apart = first.box[3] < _HEADER_POINTS and second.box[1] - first.box[3] > 2 * first.size
    return is_apart and first.cells is None and not (ends_sentence(first.text) or leading_id(first.text))


def _pattern(piece: Piece) -> tuple[str, int]:
    is_statement = ends_sentence(piece.text) or leading_id(piece.text)
    return piece.text if is_statement else re.sub(r"\d+", "0", piece.text), round(piece.box[1] / 4)


class _Layout:
    def __init__(self, lines: list[Piece]) -> None:
        sizes: Counter[float] = Counter()
        for line in lines:
            sizes[line.size] += len(line.text)
        self._size = max(sizes, key=sizes.__getitem__, default=10)
        self._larger = sorted((size for size in sizes if size > self._size + 0.9), reverse=True)
        self._has_code = sum(line.is_code for line in lines) * 2 < len(lines)
        lefts, rights = sorted(line.box[0] for line in lines), sorted(line.box[2] for line in lines)
        self._left = lefts[len(lefts) // 20] if lines else 0
        self._right = rights[-1 - len(rights) // 30] if lines else 0
        steps = sorted(
            below.box[3] - above.box[3]
            for above, below in pairwise(lines)
            if above.page == below.page and self._is_full(above, below) and not ends_sentence(above.text)
        )
        self._leading = steps[len(steps) // 2] if steps else self._size * 1.2

    def kind_of(self, piece: Piece) -> tuple[Kind, int]:
        if piece.cells is not None:
            return Kind.TABLE, 0
        if piece.size in self._larger and not (
            piece.text.endswith((".", "。")) or OBLIGATION.search(piece.text)
        ):
            return Kind.HEADING, self._larger.index(piece.size) + 1
        return Kind.CODE if piece.is_code and self._has_code else Kind.PARAGRAPH, 0

    def _is_full(self, line: Piece, following: Piece) -> bool:
        found = re.match(r"[!-ſ]+|.{0,2}", following.text)
        share = (width_of(found[0] if found else "") + 2) / max(1, width_of(following.text))
        return line.box[2] + (following.box[2] - following.box[0]) * share + line.size > self._right

    def headings(self, run: list[Piece], level: int) -> Iterator[Block]:
        groups = [[run[0]]]
        for above, piece in pairwise(run):
            if self._is_full(above, piece) and not (marker_of(piece.text) or leading_id(piece.text)):
                groups[-1].append(piece)
            else:
                groups.append([piece])
        for group in groups:
            block = block_of(Kind.HEADING, [(piece.text, _place(piece)) for piece in group], is_typeset=True)
            block.level, block.struck = level, group[0].struck
            yield block

    def lines(self, run: list[Piece]) -> list[Line]:
        lines = []
        for piece in run:
            indent = max(0, round((piece.box[0] - self._left) / _POINTS_PER_INDENT))
            lines.append(Line(piece.text, _place(piece), indent, is_bold=piece.is_bold, struck=piece.struck))
        for index, (above, below) in enumerate(pairwise(run)):
            lines[index].is_full = self._is_full(above, below)
            is_spaced = above.page == below.page and below.box[3] - above.box[3] > self._leading + 2
            lines[index + 1].is_after_gap = is_spaced
        return lines


def _tables(run: list[Piece]) -> Iterator[Block]:
    rows: list[Row] = []
    page, is_page_top = 0, False
    for piece in run:
        cells = piece.cells or []
        is_page_top = is_page_top or piece.page != page
        goes_on = is_page_top and rows and len(cells) == len(rows[0].cells) and not _starts_card(cells, rows)
        if rows and piece.starts_table and not goes_on:
            yield _table(rows)
            rows = []
        page = piece.page
        if rows and is_page_top and cells == rows[0].cells:
            continue
        if rows and is_page_top and not cells[0] and not piece.struck:  # the rest of a row that the page cut
            rows[-1].cells = [
                f"{above}\n{cell}".strip() for above, cell in zip(rows[-1].cells, cells, strict=False)
            ]
        else:
            rows.append(Row(cells, _place(piece), piece.struck))
        is_page_top = False
    if rows:
        yield _table(rows)


def _starts_card(cells: list[str], rows: list[Row]) -> bool:
    return cells[0] == rows[0].cells[0] and cells != rows[0].cells


def _table(rows: list[Row]) -> Block:
    for row in rows:
        row.cells = [_rejoined(cell) for cell in row.cells]
    return Block(Kind.TABLE, "", rows[0].place, rows=rows)


def _rejoined(cell: str) -> str:
    items: list[list[str]] = []
    for line in cell.split("\n"):
        if not items or marker_of(line):
            items.append([])
        items[-1].append(line)
    return "\n".join(unwrapped(lines, is_typeset=True)[0] for lines in items)
