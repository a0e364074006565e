"""The cases of a Markdown or Word document: in tables, or each under its heading."""

import re
from dataclasses import replace

import msgspec

from truegreen.review.cases.blocks import Block, Code, Heading, Line, Tabular
from truegreen.review.cases.drafts import Draft, Origin
from truegreen.review.cases.forms import Form, Forms, labelled
from truegreen.review.cases.headers import WEAK, Meaning, label_meaning
from truegreen.review.cases.mapping import Mapping
from truegreen.review.cases.model import Reading, Source
from truegreen.review.cases.names import is_case_id, split_name
from truegreen.review.cases.notes import NoCasesError, extend, listed, places, quoted
from truegreen.review.cases.numbering import first_number
from truegreen.review.cases.scenarios import is_scenario
from truegreen.review.cases.table_cases import read_tables
from truegreen.review.cases.tables import Grid, Table, assumed_table, find_tables, grid_of

_LIST_MARK = re.compile(r" *(?:- |\d+\. )?")
_UNDER_ANY_HEADING = 7
_CLAUSE = re.compile(r"(?i)(?:given|when|then|and|but|zakładając|gdy|kiedy|wtedy|oraz)\b|假如|那么")


def read_document(blocks: list[Block], origin: Origin, mapping: Mapping) -> Reading:
    outline = _Outline(origin, mapping)
    for block in blocks:
        outline.add(block)
    reading = outline.finish()
    if not reading.cases:
        raise NoCasesError(
            f"No test cases found in {origin.path}. Write them as a table with a header such as ID, Title, "
            'Steps, Expected result, or each under a heading, with labels such as "Steps:".'
        )
    return reading


class _Outline:
    def __init__(self, origin: Origin, mapping: Mapping) -> None:
        self.origin, self.mapping = origin, mapping
        self.forms, self.reading = Forms(), Reading()
        self._is_label_listed = False
        self._doubtful: list[tuple[Grid, Table, str]] = []

    def add(self, block: Block) -> None:
        if isinstance(block, Heading):
            self._add_heading(block)
        elif isinstance(block, Line):
            self._add_line(block)
        elif isinstance(block, Tabular):
            self._add_table(grid_of(block.sheet, block.lines))
        elif isinstance(block, Code) and self.forms.part is None and is_scenario(block.text):
            self.forms.current.draft.add("script", block.text)
        elif self.forms.part == "steps" and "steps" in self.forms.current.draft.texts:
            self.forms.add_text("   " + block.text.replace("\n", "\n   "))
        else:
            self.forms.add_text(block.text)

    def _add_heading(self, heading: Heading) -> None:
        text = re.sub(r"^[\W\d]*[\s.、]|^[一二三四五六七八九十]+、", "", heading.text)
        meaning, current = label_meaning(text), self.forms.current
        field = (meaning, text, "") if meaning else labelled(text)
        is_inside = heading.level > current.level or (heading.level == current.level and bool(meaning))
        if field and field[0].part not in ("id", "title", "module") and is_inside:
            self.forms.open_field(*field, heading.line)
        elif meaning and meaning[:2] in (("id", 0), ("id", 1), ("title", 0)) and is_inside:
            self.forms.open_field(meaning, text, "", heading.line)
        elif re.match(r"(?i)(?:step|krok|步[骤驟]) ?\d", text) and is_inside:
            self.forms.part = "steps"
            self.forms.add_text(text)
        else:
            self._start(heading.text, heading.level, heading.line)

    def _start(self, text: str, level: int, line: int) -> None:
        parent: Form | None = self.forms.current
        while parent and parent.level >= level:
            parent = parent.parent
        draft = Draft(line)
        for part, value in zip(("id", "title"), split_name(text), strict=True):
            draft.add(part, value)
        self.forms.start(Form(draft, text, level, parent))

    def _add_line(self, line: Line) -> None:
        mark = _LIST_MARK.match(line.text)
        text = line.text[mark.end() if mark else 0 :]
        meaning = label_meaning(line.bold) if line.bold else None
        field = (meaning, line.bold, text[len(line.bold) :].lstrip(" :：–-")) if meaning else labelled(text)
        if not field and text == line.text and (meaning := label_meaning(text)) and meaning.rank < WEAK:
            field = meaning, text, ""
        part, draft = self.forms.part, self.forms.current.draft
        is_listed = text != line.text and not line.bold
        if (
            _CLAUSE.match(text)
            and part in (None, "script", "description")
            and (part == "script" or _opens(text))
        ):
            self.forms.part = "script"
            self.forms.add_text(text)
        elif field and self._is_inner(field[0].part, line, is_listed):
            self.forms.add_text(line.text)
        elif field:
            self._is_label_listed = text != line.text
            self.forms.open_field(*field, line.line)
        elif (
            is_case_id(split_name(text)[0])
            and (line.bold or part is None or text == line.text)
            and (part != "preconditions" or line.bold == text)
        ):
            self._start(text, _UNDER_ANY_HEADING, line.line)
        elif line.bold.endswith((":", "：")) and text == line.text and part != "steps":
            self.forms.open_field(Meaning("other", WEAK), line.bold, text[len(line.bold) :], line.line)
        else:
            if part is None and first_number(line.text) == 1 and is_case_id(draft.first("id")):
                self.forms.part = "steps"
            self.forms.add_text(line.text)

    def _is_inner(self, part: str, line: Line, is_listed: bool) -> bool:
        """A label within a field: a step's own "Expected:", or "- Name: Ann" among the data."""
        current, texts = self.forms.part, self.forms.current.draft.texts
        if current == "steps" and "steps" in texts:
            indent = len(line.text) - len(line.text.lstrip())
            last = next((one for one in texts["steps"][:-20:-1] if first_number(one)), None)
            if (
                last is not None
                and indent > len(last) - len(last.lstrip())
                and (part == "expected" or is_listed)
            ):
                return True
        is_minor = part in ("id", "title", "type", "module", "other")
        return (
            is_listed
            and is_minor
            and current in ("data", "expected", "steps", "preconditions")
            and (not self._is_label_listed or line.text.startswith(" "))
        )

    def _add_table(self, grid: Grid) -> None:
        tables, form = find_tables(grid, self.mapping), self.forms.current
        full = [table for table in tables if table.has_body and not table.lists_defects]
        labels = [label_meaning(next(filter(None, row))) for row in grid.rows[:50]]
        is_form = sum(one is not None and one.part != "other" for one in labels) >= 2 and (
            not full or full[0].top > 0 or len(grid.rows[0]) == 2
        )
        is_named = is_case_id(form.draft.first("id")) or self.forms.part == "steps"
        names_cases = any(
            one.has("title") or one.has("id", 0) or (one.names_cases and not is_named) for one in full
        )
        if full and not is_form and (names_cases or not (is_named or full[0].has("steps"))):
            form.holds_cases = True
            extend(self.reading, read_tables(grid, full, self.origin, self.mapping, _path(form)))
        elif is_form or full:
            self.forms.add_grid(grid)
        elif self.forms.part in ("data", "expected", "steps", "preconditions"):
            self.forms.add_text("\n".join(" | ".join(row) for row in grid.rows))
        elif table := next(iter(tables), None) or assumed_table(grid, self.mapping):
            self._doubtful.append((grid, table, _path(form)))

    def finish(self) -> Reading:
        forms = self._case_forms()
        for form in forms:
            _inherit(form)
        origin = replace(self.origin, can_refer=False)
        if cases := [form.draft.finish(origin) for form in forms]:
            extend(self.reading, Reading(cases, [origin.source(cases)]))
        self._finish_doubtful()
        self.reading.cases.sort(key=lambda case: case.row or 0)
        self.reading.sources = _merged(self.reading.sources)
        self.reading.warnings = list(dict.fromkeys(self.reading.warnings))
        return self.reading

    def _case_forms(self) -> list[Form]:
        """A heading with no steps is a case where its id or its fields are like its neighbours'."""
        full = [form for form in self.forms.all if form.draft.has_body]
        prefixes = {re.sub(r"\d.*", "", form.draft.first("id")) for form in full if form.draft.first("id")}
        families = {id(form.parent) for form in full}
        cases, passed = [], []
        for form in reversed(self.forms.all):
            own_id, is_sibling = form.draft.first("id"), id(form.parent) in families
            has_case_id = bool(own_id) and (is_case_id(own_id) or re.sub(r"\d.*", "", own_id) in prefixes)
            has_fields = is_sibling and form.draft.texts.keys() & {"preconditions", "priority", "references"}
            is_bare_case = (has_case_id or (has_fields and form.heading)) and not form.holds_cases
            if is_case := form.draft.has_body or is_bare_case:
                cases.append(form)
            elif is_sibling and form.heading and not form.holds_cases:
                passed.append(f"{quoted(form.heading)} (line {form.draft.row})")
            if form.parent and (is_case or form.holds_cases):
                form.parent.holds_cases = True
        if passed:
            self.reading.warnings.append(
                f"{self.origin.path}: passed over headings with no id or steps: {listed(passed[::-1])}."
            )
        return cases[::-1]

    def _finish_doubtful(self) -> None:
        is_alone, passed = not self.reading.cases, []
        for grid, table, module in self._doubtful:
            is_mapped = is_alone and bool(self.mapping.resolve(table.header))
            if is_mapped or (
                is_alone
                and (table.has("id", 0) or table.has_body or (table.has("id") and table.has("title")))
            ):
                extend(self.reading, read_tables(grid, [table], self.origin, self.mapping, module))
            else:
                passed.append(grid.numbers[0])
        if passed:
            self.reading.warnings.append(
                f"{self.origin.path}: passed over tables with no steps or results, at {places('line', passed)}."
            )


def _opens(text: str) -> bool:
    return re.match(r"(?i)given\b|zakładając|假如", text) is not None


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
            source = msgspec.structs.replace(
                first, cases=first.cases + source.cases, steps=first.steps + source.steps
            )
        merged[key] = source
    return list(merged.values())
