"""Finds the tables of cases in a sheet: their headers, and the rows under each."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from truegreen.core.text import one_line
from truegreen.review.cases.cells import plain
from truegreen.review.cases.headers import (
    SURE,
    WEAK,
    Meaning,
    exact_meaning,
    header_meaning,
    key_of,
    label_meaning,
)
from truegreen.review.cases.mapping import Mapping
from truegreen.review.cases.names import looks_like_id
from truegreen.review.cases.numbering import first_number
from truegreen.review.files.grid import IMAGE, Sheet

_SEARCHED_ROWS = 100


@dataclass
class Grid:
    """A sheet in plain text, with no blank rows."""

    rows: list[list[str]]  # all of one width
    numbers: list[int]  # of each row, as the user counts
    above: dict[tuple[int, int], int]  # for a row and column inside a merged range, the row with its text
    banners: set[int]  # rows with a cell merged across several columns


@dataclass
class Table:
    header: list[str]
    meanings: list[Meaning]
    top: int  # the header's index in the grid, or -1 where there is none
    start: int
    end: int

    def has(self, part: str, rank: int = WEAK) -> bool:
        return any(one.part == part and one.rank <= rank for one in self.meanings)

    @property
    def has_body(self) -> bool:
        has_results = self.has("expected", WEAK - 1) or (self.has("expected") and self.has("data"))
        return self.has("steps") or self.has("script") or has_results

    @property
    def names_cases(self) -> bool:
        """Otherwise its rows may be the steps of one case."""
        is_described = self.has("description") and self.has("steps")
        return self.has("id", WEAK - 1) or self.has("title") or is_described

    @property
    def lists_defects(self) -> bool:
        return next((one.part for one in self.meanings if one.part in ("id", "defect")), "") == "defect" and (
            not self.has("title") or self.meanings[0].part in ("id", "defect")
        )


def grid_of(sheet: Sheet, numbers: list[int] | None = None) -> Grid:
    kept = {}
    for index, row in enumerate(sheet.rows):
        cells = [cell and plain(cell) for cell in row] if any(row) else []
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            kept[index] = cells
    width = max(map(len, kept.values()), default=0)
    for cells in kept.values():
        cells += [""] * (width - len(cells))
    for top, left in sheet.pictures:
        if top in kept and left < width:
            kept[top][left] = kept[top][left] or IMAGE
    places = {index: place for place, index in enumerate(kept)}
    indexes = list(kept)
    above: dict[tuple[int, int], int] = {}
    banners = set()
    for top, left, bottom, right in sheet.merged:
        if top not in places or left >= width or not kept[top][left]:
            continue
        if right - left >= 2:
            banners.add(places[top])
        place = places[top] + 1
        while place < len(indexes) and indexes[place] <= bottom and (place, left) not in above:
            above[place, left] = places[top]
            place += 1
    return Grid(list(kept.values()), [numbers[one] if numbers else one + 1 for one in kept], above, banners)


def find_tables(grid: Grid, mapping: Mapping) -> list[Table]:
    tables = list(_headers(grid, mapping))
    for table, following in pairwise(tables):
        table.end = following.top
    return tables


def assumed_table(grid: Grid, mapping: Mapping) -> Table | None:
    """For headers that we hardly know: the first row that is about as full as any."""
    counts = [sum(map(bool, row)) for row in grid.rows[:_SEARCHED_ROWS]]
    if max(counts, default=0) < 2:
        return None
    top = next(index for index, count in enumerate(counts) if count >= max(2, max(counts) * 0.7))
    row = grid.rows[top]
    meanings = _meanings(row, mapping)
    if any(looks_like_id(cell) or first_number(cell) for cell in row) and len(meanings) < 2:
        return Table([""] * len(row), [], -1, top, len(grid.rows))
    return Table(row, meanings, top, top + 1, len(grid.rows))


def _headers(grid: Grid, mapping: Mapping) -> Iterator[Table]:
    last: Table | None = None
    for index, row in enumerate(grid.rows):
        if last and index < last.start:
            continue
        if index >= _SEARCHED_ROWS or (last and last.has_body and last.names_cases):
            # Most rows end here, at the cost of one look-up.
            first = next(filter(None, row))
            if not exact_meaning(first) and not (last and first in last.header):
                continue
        header, start = row, index + 1
        if _continues_header(grid, index, mapping):
            header, start = list(map(_combined, row, grid.rows[start])), start + 1
        meanings = _meanings(header, mapping)
        table = Table(header, meanings, index, start, len(grid.rows))
        is_due = not last or not last.has_body or header == last.header or _labels_share(header) > 0.5
        if is_due and _is_header(table, mapping):
            last = table
            yield table


def _meaning(cell: str, mapping: Mapping) -> Meaning | None:
    part = mapping.part_named(cell) if len(cell) < 200 else None
    return Meaning(part, SURE) if part else header_meaning(cell)


def _meanings(row: list[str], mapping: Mapping) -> list[Meaning]:
    return [meaning for cell in row if cell and (meaning := _meaning(cell, mapping))]


def _has_labels_side_by_side(row: list[str], mapping: Mapping) -> bool:
    """In a form, each label has its value next to it."""
    known = [_meaning(cell, mapping) is not None for cell in row if cell]
    return any(one and other for one, other in pairwise(known))


def _is_header(table: Table, mapping: Mapping) -> bool:
    parts = {one.part for one in table.meanings}
    if len(parts) < 2 or not _has_labels_side_by_side(table.header, mapping):
        return False
    if any(looks_like_id(cell) and not _meaning(cell, mapping) for cell in table.header[:2]):
        return False
    return table.has_body or table.has("title") or {"id", "description"} <= parts


def _continues_header(grid: Grid, index: int, mapping: Mapping) -> bool:
    if index + 1 == len(grid.rows) or not _has_labels_side_by_side(grid.rows[index], mapping):
        return False
    upper, lower = grid.rows[index], grid.rows[index + 1]
    if sum((index + 1, column) in grid.above for column in range(len(upper))) >= 2:
        return True
    if sum(map(bool, lower)) < 2 or _labels_share(lower) < 0.7:
        return False
    return not any(looks_like_id(cell) for cell in lower)


def _labels_share(row: list[str]) -> float:
    """Strict, since a case taken for a header would be lost."""
    return sum(label_meaning(cell) is not None for cell in row if cell) / sum(map(bool, row))


def _combined(upper: str, lower: str) -> str:
    if not upper or not lower or key_of(upper) == key_of(lower):
        return upper or lower
    both = one_line(f"{upper} {lower}")
    return both if exact_meaning(both) else lower if header_meaning(lower) else upper
