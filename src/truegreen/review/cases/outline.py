"""Sorts a document's headings and lines into forms, one for each heading."""

import re

from truegreen.review.cases.blocks import Code, Heading, Line
from truegreen.review.cases.cells import plain
from truegreen.review.cases.drafts import Draft
from truegreen.review.cases.forms import UNKNOWN, Field, Form, Forms, labelled
from truegreen.review.cases.headers import SURE, WEAK, label_meaning
from truegreen.review.cases.names import is_case_id, split_name
from truegreen.review.cases.numbering import first_number
from truegreen.review.cases.scenarios import is_scenario
from truegreen.review.files.grid import IMAGE

BELOW_HEADINGS = 7  # the level of a line that serves as one
_LIST_MARK = re.compile(r" *(?:- |\d+\. )?")
_HEADING_NUMBER = re.compile(r"^[\W\d]*[\s.、]|^[一二三四五六七八九十]+、")
_NUMBERED_STEP = re.compile(r"(?i)(?:step|krok|步[骤驟]) ?\d")
_OPENING_CLAUSE = re.compile(r"(?i:given|zakładając)\b|假如|When\b(?!.*,)")
_CLAUSE = re.compile(r"(?i)(?:given|when|then|and|but|examples|gdy|kiedy|wtedy|oraz)\b|那么")
_PROSE_PARTS = ("data", "expected", "steps", "preconditions")
_SHORT_PARTS = ("id", "title", "type", "module", "other")


class Outline(Forms):
    def __init__(self) -> None:
        super().__init__()
        self._are_labels_listed = self._are_steps_named = self._is_label_bare = False
        self._step_indent: int | None = None
        self._next_step: int | None = None
        self._results_before = 0  # how many texts the expected result had at the last step

    def start(self, form: Form) -> None:
        super().start(form)
        self._are_steps_named, self._step_indent, self._next_step = False, None, None

    def add_heading(self, heading: Heading) -> None:
        whole = plain(heading.text).replace(IMAGE, "").strip()
        text = _HEADING_NUMBER.sub("", whole)
        meaning = label_meaning(text)
        field = Field(meaning, text, "") if meaning else labelled(text)
        is_below = heading.level > self.current.level
        if (
            field
            and (is_below or (meaning and heading.level == self.current.level))
            and self._is_field(field)
        ):
            self._open(field, heading.line, False)
        elif is_below and _NUMBERED_STEP.match(text):
            self._add_named_step(text)
        else:
            self._start(whole, heading.level, heading.line)

    def _is_field(self, field: Field) -> bool:
        """The headings "Test cases" and "Module: Cart" open a group, while "Title" has its value below."""
        if field.meaning.part in ("id", "title"):
            return not field.value and (field.meaning.part == "id" or field.meaning.rank == SURE)
        return field.meaning.part != "module"

    def add_code(self, code: Code) -> None:
        if self.part in (None, "description") and is_scenario(code.text):
            self.current.draft.add("script", code.text)
        elif self.part == "steps" and "steps" in self.current.draft.texts:
            self.add_text("      " + code.text.replace("\n", "\n      "))
        else:
            self.add_text(code.text)

    def add_line(self, line: Line) -> None:
        mark = _LIST_MARK.match(line.text)
        text = line.text[mark.end() if mark else 0 :]
        is_listed = text != line.text.lstrip()
        field = _field_in(text, line.bold, is_listed)
        if not field and self._is_next_step(line, text):
            self._resume_steps()
        self._is_label_bare = False
        if self._is_clause(text):
            self.part = "script"
            self.add_text(text)
        elif not is_listed and _NUMBERED_STEP.match(text):
            self._add_named_step(text)
        elif field and not self._is_inner(field, line, is_listed):
            self._open(field, line.line, is_listed)
        elif not field and self._names_case(text, line, is_listed):
            self._start(text, BELOW_HEADINGS, line.line)
        elif line.bold.endswith((":", "：")) and text == line.text and self.part != "steps":
            self._open(Field(UNKNOWN, line.bold, text[len(line.bold) :]), line.line, False)
        else:
            number = first_number(line.text)
            if number == 1 and self.part is None and is_case_id(self.current.draft.first("id")):
                self.part = "steps"
            if number and self.part == "steps":
                if self._step_indent is None:
                    self._step_indent = _indent(line)
                if _indent(line) == self._step_indent:
                    self._next_step, self._results_before = number + 1, len(self._results)
            elif number:
                self._next_step = None  # another list has begun
            self.add_text(line.text)

    @property
    def _results(self) -> list[str]:
        return self.current.draft.texts.get("expected", [])

    def _is_next_step(self, line: Line, text: str) -> bool:
        """A note, data or a result may stand between two steps. Then the count goes on."""
        if self.part == "steps" or not self._next_step or self._is_label_bare:
            return False
        return first_number(line.text) == self._next_step and not is_case_id(split_name(text)[0])

    def _resume_steps(self) -> None:
        self.part = "steps"
        if between := self._results[self._results_before :]:
            del self._results[self._results_before :]
            self.add_text(f"   Expected: {' '.join(between)}")
            self._are_steps_named = True

    def _start(self, text: str, level: int, line: int) -> None:
        parent: Form | None = self.current
        while parent and parent.level >= level:
            parent = parent.parent
        draft = Draft(line)
        for part, value in zip(("id", "title"), split_name(text), strict=True):
            draft.add(part, value)
        self.start(Form(draft, text, level, parent))

    def _open(self, field: Field, line: int, is_listed: bool) -> None:
        if self._are_steps_named and field.meaning.part in ("steps", "expected") and field.value:
            # Between "Step 1" and "Step 2", a result is that step's.
            self.part = "steps"
            self.add_text(f"   {'Expected: ' * (field.meaning.part == 'expected')}{field.value}")
            return
        self._are_labels_listed, self._step_indent, self._is_label_bare = is_listed, None, not field.value
        self.open_field(field, line)

    def _add_named_step(self, text: str) -> None:
        self.part, self._are_steps_named = "steps", True
        self.current.is_sure = True
        self.add_text(text)

    def _is_clause(self, text: str) -> bool:
        if self.part == "script":
            return _CLAUSE.match(text) is not None
        return self.part in (None, "description") and _OPENING_CLAUSE.match(text) is not None

    def _names_case(self, text: str, line: Line, is_listed: bool) -> bool:
        """A line such as "**TC-1: Login**" serves as a heading. "TC-1 has passed" is a precondition."""
        stands_out = (
            bool(line.bold) or self.part is None or (not is_listed and self.part not in _PROSE_PARTS[2:])
        )
        return stands_out and is_case_id(split_name(text)[0])

    def _is_inner(self, field: Field, line: Line, is_listed: bool) -> bool:
        """A label within a field: a step's own "Expected:", or "- Name: Ann" among the data."""
        if self.part == "steps":
            if self._step_indent is not None and _indent(line) > self._step_indent:
                return True
            if first_number(line.text) and not self._are_labels_listed:
                return True
        is_minor = field.meaning.part in _SHORT_PARTS or field.meaning.rank == WEAK
        is_deeper = _indent(line) > 0 or not (self._are_labels_listed or line.bold)
        return is_listed and is_minor and is_deeper and self.part in _PROSE_PARTS


def _field_in(text: str, bold: str, is_listed: bool) -> Field | None:
    if bold and (meaning := label_meaning(bold)):
        return Field(meaning, bold, text[len(bold) :].lstrip(" :：–-"))
    if field := labelled(text):
        return field
    meaning = None if is_listed else label_meaning(text)
    return Field(meaning, text, "") if meaning and meaning.rank < WEAK else None


def _indent(line: Line) -> int:
    return len(line.text) - len(line.text.lstrip())
