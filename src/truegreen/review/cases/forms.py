"""Cases written as forms: labels with their values, and perhaps a table of steps."""

import re
from dataclasses import dataclass

from truegreen.core.text import one_line
from truegreen.review.cases.cells import plain
from truegreen.review.cases.columns import DATE, VERDICT
from truegreen.review.cases.drafts import Draft
from truegreen.review.cases.headers import WEAK, Meaning, header_meaning, key_of, label_meaning
from truegreen.review.cases.model import Step
from truegreen.review.cases.tables import Grid

_LABELLED = re.compile(r"([^:：\n]{1,60})[:：](?!//)(.*)", re.DOTALL)
_STEP_PARTS = ("steps", "expected", "data")
_MANY_LINES = ("steps", "expected", "script", "data", "preconditions", "description", "references")


@dataclass
class Form:
    draft: Draft
    heading: str = ""
    level: int = 0
    parent: "Form | None" = None
    holds_cases: bool = False


class Forms:
    """Collects fields in the order of a document. A second id or title starts the next case."""

    def __init__(self) -> None:
        self.all = [Form(Draft(1))]
        self.part: str | None = None  # that the next unlabelled text belongs to
        self._label = ""
        self._filled: dict[str, int] = {}

    @property
    def current(self) -> Form:
        return self.all[-1]

    def start(self, form: Form) -> None:
        self.all.append(form)
        self.part, self._filled = None, {}

    def open_field(self, meaning: Meaning, label: str, value: str, row: int) -> None:
        part, draft = meaning.part, self.current.draft
        if part in ("id", "title"):
            is_first = len(self.all) == 1 and not self._filled.keys() & {"id", "title"}
            if self._filled.get(part) == meaning.rank or (draft.has_body and self._filled.keys() >= {part}):
                self.start(Form(Draft(row), "", self.current.level, self.current.parent))
            elif is_first:
                draft.row = row
        is_outdone = self._filled.get(part, WEAK) < meaning.rank and part in ("id", "title", "expected")
        is_verdict = meaning[:2] == ("expected", WEAK) and value and VERDICT.fullmatch(value)
        if (
            is_outdone
            or is_verdict
            or part == "defect"
            or (key_of(label) == "data" and DATE.fullmatch(value))
        ):
            part = "other"
        elif meaning.rank < self._filled.get(part, WEAK + 1):
            if part in ("id", "title") and value and (meaning.rank < WEAK or part in self._filled):
                self.current.draft.texts.pop(part, None)
            self._filled[part] = meaning.rank
        self.part, self._label = part, one_line(label).strip(":： ")
        self.add_text(value)

    def add_text(self, text: str) -> None:
        draft, part = self.current.draft, self.part or "description"
        if not (value := plain(text)):
            return
        if part == "other":
            draft.others[self._label] = f"{draft.others.get(self._label, '')[:10_000]}\n{value}".strip()
        else:
            # Indentation tells a nested list from the next step.
            draft.add(part, text[: len(text) - len(text.lstrip(" "))] + value)
        if part not in (*_MANY_LINES, "other"):
            self.part = None

    def add_grid(self, grid: Grid) -> None:
        step_columns: dict[str, int] = {}
        for row, number in zip(grid.rows, grid.numbers, strict=True):
            cells = [cell for cell in row if cell]
            if found := _step_header(row):
                step_columns = found
            elif not step_columns or self._ends_steps(row, cells, step_columns):
                step_columns = {}
                self._add_fields(cells, number)
            else:
                texts = (row[step_columns[part]] if part in step_columns else "" for part in _STEP_PARTS)
                action, result, data = texts
                if action or result or data:
                    self.current.draft.step_rows.append(Step(action, result, data, number))
        self.part = None

    def _ends_steps(self, row: list[str], cells: list[str], step_columns: dict[str, int]) -> bool:
        meaning = label_meaning(cells[0]) or (labelled(cells[0]) or (None,))[0]
        if meaning is None or meaning.part == "steps":
            return False
        return row[step_columns["steps"]] != cells[0] or meaning.part in ("id", "title") or len(cells) == 1

    def _add_fields(self, cells: list[str], row: int) -> None:
        pending = cells[::-1]
        while pending:
            cell = pending.pop()
            meaning = label_meaning(cell)
            if not meaning and (found := labelled(cell)) and found[0].rank < WEAK:
                self.open_field(*found, row)
            elif meaning or (pending and not cell[0].isdecimal()):
                # A value may read like a label, but then no value of its own follows it.
                has_value = len(pending) == 1 or (pending and not label_meaning(pending[-1]))
                self.open_field(
                    meaning or Meaning("other", WEAK), cell, pending.pop() if has_value else "", row
                )
            elif not pending:
                self.add_text(cell)


def labelled(text: str) -> tuple[Meaning, str, str] | None:
    """The meaning, label and value of a text such as "Priority: high"."""
    found = _LABELLED.match(text)
    meaning = label_meaning(found[1]) if found else None
    return (meaning, found[1], found[2].strip()) if found and meaning else None


def _step_header(row: list[str]) -> dict[str, int]:
    filled = [(column, cell) for column, cell in enumerate(row) if cell]
    if len(filled) < 2 or not any(label_meaning(cell) for _, cell in filled[:2]):
        return {}
    known = [(one, column) for column, cell in filled if (one := header_meaning(cell)) and one.number is None]
    if len(known) < max(2, len(filled) * 0.6):
        return {}
    # Of "Step" and "Action", the first is the step's number.
    known.sort(key=lambda one: (-one[0].rank, one[1]))
    columns = {meaning.part: column for meaning, column in known}
    is_bare_step = "steps" in columns and key_of(row[columns["steps"]]) in ("step", "krok", "步骤")
    if "description" in columns and ("steps" not in columns or is_bare_step):
        columns["steps"] = columns["description"]
    return columns if "steps" in columns and "expected" in columns else {}
