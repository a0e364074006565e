"""The cases of one table, and the account of how it was read."""

import re
from dataclasses import replace

import msgspec

from truegreen.core.text import one_line
from truegreen.review.cases.columns import Columns, choose_columns
from truegreen.review.cases.drafts import Origin
from truegreen.review.cases.exports import fold_preconditions, with_habits
from truegreen.review.cases.headers import header_meaning
from truegreen.review.cases.mapping import Mapping
from truegreen.review.cases.model import Reading
from truegreen.review.cases.names import is_case_id
from truegreen.review.cases.notes import places
from truegreen.review.cases.rows import Grouping
from truegreen.review.cases.tables import Grid, Table
from truegreen.review.files.grid import column_letter
from truegreen.review.masking import mask

_OF_TESTS = re.compile(r"(?i)test|case|scenari|przypad|用例|案例|[测測][试試]")
_SHOWN_PARTS = {"script": "steps", "overall": "expected"}


def read_tables(
    grid: Grid,
    tables: list[Table],
    origin: Origin,
    mapping: Mapping,
    module: str = "",
    is_chosen: bool = False,
) -> Reading:
    """The tables have one header, repeated, so their columns are chosen together."""
    header = tables[0].header
    rows = [row for table in tables for row in grid.rows[table.start : table.end]]
    columns = choose_columns(header, rows, mapping, origin.shown, is_chosen)
    if not is_chosen and not columns.has_body:
        return Reading()
    origin, is_export = with_habits(origin, header)
    origin = replace(origin, can_refer=bool(columns.parts.get("references")))
    grouping = Grouping(grid, tables, columns)
    drafts, shared = fold_preconditions(grouping.drafts)
    grouping.passed["preconditions, given to the cases that name them"] = [draft.row for draft in shared]
    for draft in drafts if module else ():
        draft.texts.setdefault("module", [module])
    cases = [draft.finish(origin) for draft in drafts]
    passed = [f"{places(origin.place_word, rows)} ({why})" for why, rows in grouping.passed.items() if rows]
    warnings = [f"{origin.shown}: passed over {'; '.join(passed)}."] if passed else []
    if cases and not is_export:
        warnings += [f"{origin.shown}: {doubt}" for doubt in columns.doubts]
    source = msgspec.structs.replace(
        origin.source(cases),
        header_row=grid.numbers[tables[0].top] if tables[0].top >= 0 else None,
        columns=_shown_columns(columns),
        other_columns=[_shown(columns, index) for index in columns.rest() if header[index]],
    )
    return Reading(cases, [source] if cases else [], warnings)


def may_hold_cases(grid: Grid, table: Table, mapping: Mapping) -> bool:
    """Any table has an "ID" and a "Name". With no steps or results, it must speak of tests."""
    if table.has_body or mapping.fits(table.header):
        return True
    names = [one for one in table.header if (found := header_meaning(one)) and found.part in ("id", "title")]
    cells = (cell for row in grid.rows[table.start : table.start + 5] for cell in row[:2])
    return bool(names) and (any(map(_OF_TESTS.search, names)) or any(map(is_case_id, cells)))


def _shown_columns(columns: Columns) -> dict[str, str]:
    shown: dict[str, list[int]] = {}
    for part, indexes in sorted(columns.taken().items(), key=lambda one: one[1]):
        if part != "type":
            shown.setdefault(_SHOWN_PARTS.get(part, part), []).extend(indexes)
    return {part: ", ".join(_shown(columns, index) for index in indexes) for part, indexes in shown.items()}


def _shown(columns: Columns, index: int) -> str:
    return f"{column_letter(index)}: {mask(one_line(columns.header[index]))}".removesuffix(": ")
