"""Cases written as forms: labels with their values, and perhaps a table of steps."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from truegreen.core.text import one_line
from truegreen.review.cases.cells import plain
from truegreen.review.cases.columns import DATE, STEP_NUMBER, VERDICT
from truegreen.review.cases.drafts import STEP_PARTS, Draft
from truegreen.review.cases.headers import WEAK, Meaning, header_meaning, key_of, label_meaning
from truegreen.review.cases.model import Step
from truegreen.review.cases.names import is_case_id
from truegreen.review.cases.tables import Grid

UNKNOWN = Meaning("other", WEAK)
_LABELLED = re.compile(r"([^:：\n]{1,60})[:：](?!//)(.*)", re.DOTALL)
_MANY_LINES = (*STEP_PARTS, "script", "preconditions", "description", "references", "other")


class Field(NamedTuple):
    meaning: Meaning
    label: str
    value: str


@dataclass(eq=False)
class Form:
    draft: Draft
    heading: str = ""
    level: int = 0
    parent: "Form | None" = None
    holds_cases: bool = False
    first_cell: str = ""  # of the table that holds its fields and then its steps
    is_sure: bool = False  # labels such as "Result" and "Acceptance criteria" occur in any document

    @property
    def is_case(self) -> bool:
        is_scenario = re.search(r"(?im)^(?:then|wtedy)\b|^那么", self.draft.text("script")) is not None
        return self.draft.has_body and (self.is_sure or is_scenario or is_case_id(self.draft.first("id")))


class Forms:
    """Collects fields in the order of a document. A second id or title starts the next case."""

    def __init__(self) -> None:
        self.all = [Form(Draft(1))]
        self.part: str | None = None  # that the next unlabelled text belongs to
        self._label = ""
        self._ranks: dict[str, int] = {}  # of the best label so far, for each part

    @property
    def current(self) -> Form:
        return self.all[-1]

    def start(self, form: Form) -> None:
        self.all.append(form)
        self.part, self._ranks = None, {}

    def open_field(self, field: Field, row: int) -> None:
        (part, rank, _), form = field.meaning, self.current
        if part in ("id", "title"):
            if self._ranks.get(part) == rank or (form.draft.has_body and part in self._ranks):
                self.start(Form(Draft(row), "", form.level, form.parent))
            elif len(self.all) == 1 and not self._ranks.keys() & {"id", "title"}:
                form.draft.row = row
        if self._is_something_else(field):
            part = "other"
        elif rank < self._ranks.get(part, WEAK + 1):
            if part in ("id", "title") and field.value and (rank < WEAK or part in self._ranks):
                self.current.draft.texts.pop(part, None)
            self._ranks[part] = rank
        self.current.is_sure |= part in ("steps", "expected", "script") and rank < WEAK
        self.part, self._label = part, one_line(field.label).strip(":： ")
        self.add_text(field.value)
        if part == "references" and field.value:
            self.part = None

    def _is_something_else(self, field: Field) -> bool:
        part, rank, _ = field.meaning
        if part in ("id", "title", "expected") and self._ranks.get(part, WEAK) < rank:
            return True
        if (part, rank) == ("expected", WEAK):
            return bool(field.value and VERDICT.fullmatch(field.value))
        return part == "defect" or (key_of(field.label) == "data" and bool(DATE.fullmatch(field.value)))

    def add_text(self, text: str) -> None:
        draft, part = self.current.draft, self.part or "description"
        if not (value := plain(text)):
            return
        if part == "other":
            draft.others[self._label] = f"{draft.others.get(self._label, '')[:10_000]}\n{value}".strip()
        else:
            # Indentation tells a nested list from the next step.
            draft.add(part, " " * (len(text) - len(text.lstrip(" "))) + value if part == "steps" else value)
        if part not in _MANY_LINES:
            self.part = None

    def add_grid(self, grid: Grid) -> None:
        columns: dict[str, int] = {}
        first_cell = next((cell for row in grid.rows for cell in row if cell), "")
        if first_cell and first_cell == self.current.first_cell:
            # The same template again, although we may know none of its labels.
            self.start(Form(Draft(grid.numbers[0]), "", self.current.level, self.current.parent))
        for row, number in zip(grid.rows, grid.numbers, strict=True):
            cells = [cell for cell in row if cell]
            if found := step_header(row):
                columns, self.current.is_sure = found, True
                if number not in grid.numbers[:2]:
                    self.current.first_cell = first_cell
            elif not columns or _ends_steps(row, cells, columns):
                columns = {}
                self._add_fields(cells, number)
            else:
                action, result, data = (row[columns[part]] if part in columns else "" for part in STEP_PARTS)
                if STEP_NUMBER.fullmatch(action) or not (action or self.current.draft.step_rows):
                    # "Steps" only heads or counts the rows, and "Inputs" holds the actions.
                    action, data = data, ""
                    columns |= {"steps": columns.pop("data")} if action else {}
                if action or result or data:
                    self.current.draft.step_rows.append(Step(action, result, data, number))
        self.part = None

    def _add_fields(self, cells: list[str], row: int) -> None:
        pending = cells[::-1]
        while pending:
            cell = pending.pop()
            meaning = label_meaning(cell)
            if not meaning and (field := labelled(cell)) and field.meaning.rank < WEAK:
                self.open_field(field, row)
            elif meaning or (pending and not cell[0].isdecimal()):
                # A value may read like a label, but then no value of its own follows it.
                has_value = len(pending) == 1 or (pending and not label_meaning(pending[-1]))
                self.open_field(Field(meaning or UNKNOWN, cell, pending.pop() if has_value else ""), row)
            elif not pending:
                self.add_text(cell)


def labelled(text: str) -> Field | None:
    """Reads a text such as "Priority: high"."""
    found = _LABELLED.match(text)
    meaning = label_meaning(found[1]) if found else None
    return Field(meaning, found[1], found[2].strip()) if found and meaning else None


def _ends_steps(row: list[str], cells: list[str], columns: dict[str, int]) -> bool:
    field = labelled(cells[0])
    meaning = label_meaning(cells[0]) or (field.meaning if field else None)
    if meaning is None or meaning.part == "steps":
        return False
    return row[columns["steps"]] != cells[0] or meaning.part in ("id", "title") or len(cells) == 1


def step_header(row: list[str]) -> dict[str, int]:
    filled = [(column, cell) for column, cell in enumerate(row) if cell]
    if len(filled) < 2 or not any(label_meaning(cell) for _, cell in filled[:2]):
        return {}
    known = [(one, column) for column, cell in filled if (one := header_meaning(cell)) and one.number is None]
    if len(known) < max(2, len(filled) * 0.6):
        return {}
    # The last of the best wins: of "Step" and "Action", the first is the step's number.
    known.sort(key=lambda one: (-one[0].rank, one[1]))
    columns = {meaning.part: column for meaning, column in known}
    is_bare_step = "steps" in columns and key_of(row[columns["steps"]]) in ("step", "krok", "步骤")
    if "description" in columns and ("steps" not in columns or is_bare_step):
        columns["steps"] = columns["description"]
    return columns if "steps" in columns and "expected" in columns else {}
