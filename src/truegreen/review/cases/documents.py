"""The cases of a Markdown or Word document: in tables, or each under its heading."""

import re
from dataclasses import replace

import msgspec

from truegreen.core.text import listed
from truegreen.review.cases.blocks import Block, Code, Heading, Line, Tabular
from truegreen.review.cases.drafts import Origin
from truegreen.review.cases.forms import Form
from truegreen.review.cases.headers import SURE, label_meaning
from truegreen.review.cases.mapping import Mapping
from truegreen.review.cases.model import Reading, Source
from truegreen.review.cases.names import is_case_id, looks_like_id
from truegreen.review.cases.notes import MOST_LISTED, NoCasesError, extend, places, quoted
from truegreen.review.cases.outline import BELOW_HEADINGS, Outline
from truegreen.review.cases.table_cases import may_hold_cases, read_tables
from truegreen.review.cases.tables import Grid, Table, assumed_table, find_tables, grid_of


def read_document(blocks: list[Block], origin: Origin, mapping: Mapping) -> Reading:
    outline, reading = Outline(), Reading()
    tables = _Tables(outline, reading, origin, mapping)
    for block in blocks:
        match block:
            case Heading():
                outline.add_heading(block)
            case Line():
                outline.add_line(block)
            case Code():
                outline.add_code(block)
            case Tabular():
                tables.add(grid_of(block.sheet, block.lines))
    extend(reading, _read_forms(outline.all, replace(origin, can_refer=False)))
    tables.finish()
    if not reading.cases:
        raise NoCasesError(
            f"No test cases found in {origin.path}. Write them as a table with a header such as ID, Title, "
            'Steps, Expected result, or each under a heading, with labels such as "Steps:".'
        )
    cases = sorted(reading.cases, key=lambda case: case.row or 0)
    return Reading(cases, _merged(reading.sources), list(dict.fromkeys(reading.warnings)))


class _Tables:
    """A table in a document lists cases, or holds the fields, steps or data of one."""

    def __init__(self, outline: Outline, reading: Reading, origin: Origin, mapping: Mapping) -> None:
        self.outline, self.reading, self.origin, self.mapping = outline, reading, origin, mapping
        self._doubtful: list[tuple[Grid, Table, str]] = []
        self._last: Table | None = None

    def add(self, grid: Grid) -> None:
        if not grid.rows:
            return
        tables, form = find_tables(grid, self.mapping), self.outline.current
        full = [table for table in tables if table.has_body and not table.lists_defects] or self._resumed(
            grid
        )
        if _is_form(grid, full) or (full and self._lists_steps(full[0])):
            self.outline.add_grid(grid)
        elif full and (found := read_tables(grid, full, self.origin, self.mapping, _path(form))).cases:
            form.holds_cases, self._last = True, full[-1]
            extend(self.reading, found)
        elif self.outline.part in ("data", "expected", "steps", "preconditions", "script"):
            self.outline.add_text("\n".join(f"| {' | '.join(row)} |" for row in grid.rows))
        elif table := next(iter(tables), None) or assumed_table(grid, self.mapping):
            self._doubtful.append((grid, table, _path(form)))

    def _resumed(self, grid: Grid) -> list[Table]:
        """A page break or a blank line cuts a table, and the rest has no header."""
        last, first = self._last, grid.rows[0]
        if last and len(last.header) - 2 <= len(first) <= len(last.header) and looks_like_id(first[0]):
            for row in grid.rows:
                row += [""] * (len(last.header) - len(row))
            return [replace(last, top=-1, start=0, end=len(grid.rows))]
        return []

    def _lists_steps(self, table: Table) -> bool:
        if table.has("title") or table.has("id", SURE):
            return False
        is_in_case = is_case_id(self.outline.current.draft.first("id")) or self.outline.part == "steps"
        return is_in_case or (table.has("steps") and not table.names_cases)

    def finish(self) -> None:
        is_alone, passed = not self.reading.cases, []
        for grid, table, module in self._doubtful:
            if is_alone and may_hold_cases(grid, table, self.mapping):
                extend(self.reading, read_tables(grid, [table], self.origin, self.mapping, module, True))
            else:
                passed.append(grid.numbers[0])
        if passed:
            self.reading.warnings.append(
                f"{self.origin.path}: passed over tables with no steps, at {places('line', passed)}."
            )


def _is_form(grid: Grid, tables: list[Table]) -> bool:
    if tables and tables[0].top <= 0 and len(grid.rows[0]) > 2:
        return False
    labels = [label_meaning(next(filter(None, row))) for row in grid.rows[:50]]
    return sum(one is not None and one.part != "other" for one in labels) >= 2


def _read_forms(forms: list[Form], origin: Origin) -> Reading:
    """A heading with no steps is a case where its id or its fields are like its neighbours'."""
    full = [form for form in forms if form.is_case]
    prefixes = {re.sub(r"\d.*", "", form.draft.first("id")) for form in full if form.draft.first("id")}
    families = {form.parent for form in full}
    chosen, passed = [], []
    for form in reversed(_without_contents(forms)):
        own_id, is_sibling = form.draft.first("id"), form.parent in families and bool(form.heading)
        has_case_id = bool(own_id) and (is_case_id(own_id) or re.sub(r"\d.*", "", own_id) in prefixes)
        telling = {"priority", "references"} if prefixes else {"priority", "references", "preconditions"}
        has_fields = is_sibling and bool(form.draft.texts.keys() & telling)
        if is_case := form.is_case or ((has_case_id or has_fields) and not form.holds_cases):
            chosen.append(form)
        elif is_sibling and not form.holds_cases:
            passed.append(f"{quoted(form.heading)} (line {form.draft.row})")
        if form.parent and (is_case or form.holds_cases):
            form.parent.holds_cases = True
    for form in chosen:
        _inherit(form)
    cases = [form.draft.finish(origin) for form in reversed(chosen)]
    warnings = [
        f"{origin.path}: passed over headings with no id or steps: {listed(passed[::-1], MOST_LISTED)}."
    ]
    return Reading(cases, [origin.source(cases)] if cases else [], warnings if passed else [])


def _without_contents(forms: list[Form]) -> list[Form]:
    """A table of contents that was typed by hand names each case before the case itself."""
    last = {form.draft.first("id"): form for form in forms}

    def is_entry(form: Form) -> bool:
        case = last[form.draft.first("id")]
        is_bare = form.level == BELOW_HEADINGS and not form.draft.has_body
        return (
            is_bare and case is not form and form.draft.first("title").startswith(case.draft.first("title"))
        )

    return [form for form in forms if not is_entry(form)]


def _path(form: Form | None) -> str:
    names = []
    while form:
        names.append(form.heading)
        form = form.parent
    return " > ".join(filter(None, reversed(names)))


def _inherit(form: Form) -> None:
    """What a heading says of its group holds for each case in it."""
    texts = form.draft.texts
    if "title" not in texts and "description" in texts:
        texts["title"] = texts["description"][:1]
    texts.setdefault("module", [_path(form.parent)])
    parent = form.parent
    while parent:
        for part in ("preconditions", "references"):
            if part in parent.draft.texts and part not in texts:
                texts[part] = parent.draft.texts[part]
        parent = parent.parent


def _merged(sources: list[Source]) -> list[Source]:
    """A document often has a small table for each module, all with one header."""
    merged: dict[str, Source] = {}
    for source in sources:
        if first := merged.get(key := repr(source.columns)):
            cases, steps = first.cases + source.cases, first.steps + source.steps
            source = msgspec.structs.replace(first, cases=cases, steps=steps)
        merged[key] = source
    return list(merged.values())
