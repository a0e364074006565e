"""The cases of a workbook or CSV file, sheet by sheet."""

import re
from dataclasses import replace
from itertools import groupby

from truegreen.core.text import counted, listed
from truegreen.review.cases.drafts import Origin
from truegreen.review.cases.forms import Forms
from truegreen.review.cases.headers import SURE, Meaning, label_meaning
from truegreen.review.cases.mapping import Mapping, named_columns
from truegreen.review.cases.model import Reading
from truegreen.review.cases.notes import NoCasesError, extend, places, quoted
from truegreen.review.cases.table_cases import may_hold_cases, read_tables
from truegreen.review.cases.tables import Grid, Table, assumed_table, find_tables, grid_of
from truegreen.review.files.grid import Sheet

_HELP = re.compile(r"(?i)^(?:help|legenda?|readme|guide|instru\w+|pomoc|帮助|.{0,4}[说說]明)$")
_PROSE = re.compile(r"[，。]|^(?:\S+ ){3}|^\D*[ 一-鿿]\D*$")


def read_spreadsheet(sheets: list[Sheet], origin: Origin, mapping: Mapping, is_chosen: bool) -> Reading:
    """Lists of titles and unknown headers count only where nothing is better, or `--sheet` chose them."""
    grids = [(replace(origin, sheet=one.name, encoding=one.encoding), grid_of(one)) for one in sheets]
    readings = [_read_plain_cases(grid, place, mapping) for place, grid in grids]
    if is_chosen or not any(one.cases for one in readings):
        readings = [
            reading if reading.cases else _read_doubtful_cases(grid, place, mapping)
            for reading, (place, grid) in zip(readings, grids, strict=True)
        ]
    whole, passed = Reading(), []
    for sheet, (place, grid), reading in zip(sheets, grids, readings, strict=True):
        extend(whole, reading)
        if reading.cases and sheet.is_hidden:
            whole.warnings.append(f"{place.shown} is hidden, and was read. To leave it out, use --sheet.")
        elif not reading.cases and grid.rows:
            passed.append(f"{quoted(sheet.name)} ({counted(len(grid.rows), 'row')})")
    if not whole.cases:
        raise _no_cases(grids, origin, mapping)
    if passed:
        whole.warnings.append(
            f"{origin.path}: passed over sheets with no table of steps or expected results: "
            f"{listed(passed, 50)}. To read one, name it with --sheet."
        )
    return whole


def _read_plain_cases(grid: Grid, origin: Origin, mapping: Mapping) -> Reading:
    tables = find_tables(grid, mapping)
    full = [table for table in tables if table.has_body and not table.lists_defects]
    if not any(table.names_cases for table in full) or _has_form_above(grid, full):
        forms = _read_forms(grid, origin, mapping)
        if forms.cases:
            return forms
    return _read_all(grid, full, origin, mapping)


def _has_form_above(grid: Grid, tables: list[Table]) -> bool:
    """A table of steps may call its numbers "ID"."""
    if any(table.has("title") or table.has("id", SURE) for table in tables):
        return False
    labels = (label_meaning(next(filter(None, row))) for row in grid.rows[: tables[0].top])
    return Meaning("id", SURE) in labels


def _read_doubtful_cases(grid: Grid, origin: Origin, mapping: Mapping) -> Reading:
    tables = find_tables(grid, mapping)
    if not tables and (table := assumed_table(grid, mapping)):
        tables = [table]
    return _read_all(
        grid, [one for one in tables if may_hold_cases(grid, one, mapping)], origin, mapping, True
    )


def _read_all(
    grid: Grid, tables: list[Table], origin: Origin, mapping: Mapping, is_chosen: bool = False
) -> Reading:
    reading, read = Reading(), []
    for alike in (list(group) for _, group in groupby(tables, key=lambda table: table.header)):
        found = read_tables(grid, alike, origin, mapping, "", is_chosen)
        extend(reading, found)
        read += alike if found.cases else []
    if not reading.cases:
        return Reading()
    inside = {
        index for table in read for index in range(table.start if table.top < 0 else table.top, table.end)
    }
    if outside := [number for index, number in enumerate(grid.numbers) if index not in inside]:
        reading.warnings.insert(
            0, f"{origin.shown}: passed over {places('row', outside)} (outside the table)."
        )
    return reading


def _read_forms(grid: Grid, origin: Origin, mapping: Mapping) -> Reading:
    if turned := _turned(grid):
        origin = replace(origin, place_word="column")
        return _read_all(turned, find_tables(turned, mapping), origin, mapping)
    forms = Forms()
    forms.add_grid(grid)
    drafts = [form.draft for form in forms.all if form.draft.texts.keys() & {"id", "title"}]
    if not drafts or not any(form.is_case for form in forms.all):
        return Reading()
    if len(drafts) == 1 and (_HELP.search(origin.sheet) or _PROSE.search(drafts[0].first("id"))):
        return Reading()  # a help sheet has every label too, each with its explanation
    can_refer = any("references" in draft.texts for draft in drafts)
    origin = replace(origin, format=f"{origin.format} form", can_refer=can_refer)
    cases = [draft.finish(origin) for draft in drafts]
    return Reading(cases, [origin.source(cases)])


def _turned(grid: Grid) -> Grid | None:
    """Labels down the first column, and a case in each further one."""
    labels = [label_meaning(row[0]) for row in grid.rows[:40]]
    names = [row for row, one in zip(grid.rows, labels, strict=False) if one and one.part in ("id", "title")]
    if len(grid.rows) > 40 or not names or sum(map(bool, labels)) < len(labels) * 0.7:
        return None
    if any(sum(map(bool, row)) < 3 or any(map(label_meaning, row[1:])) for row in names):
        return None
    return grid_of(Sheet("", [list(column) for column in zip(*grid.rows, strict=True)]))


def _no_cases(grids: list[tuple[Origin, Grid]], origin: Origin, mapping: Mapping) -> NoCasesError:
    for place, grid in sorted(grids, key=lambda one: -len(one[1].rows)):
        table = next(iter(find_tables(grid, mapping)), None) or assumed_table(grid, mapping)
        if table and table.start == len(grid.rows) and table.meanings:
            return NoCasesError(f"{place.shown} has a header and no test cases under it. Export it again.")
        if table:
            mapping.resolve(table.header)
            first = grid.rows[table.top if table.top >= 0 else table.start]
            columns = named_columns(first, [index for index, cell in enumerate(first) if cell])
            return NoCasesError(
                f"No test cases found in {place.shown}: no header names the steps or the expected results. "
                f"Its columns are {columns}. If they hold cases, name them, as in "
                "--map title=B --map steps=C --map expected=D."
            )
    return NoCasesError(
        f"No test cases found in {origin.path}: it holds no table. "
        "Give a file with a header such as ID, Title, Steps, Expected result."
    )
