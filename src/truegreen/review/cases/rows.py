"""Groups the rows of a table into cases."""

import re
from collections import defaultdict

from truegreen.core.text import one_line
from truegreen.review.cases.columns import Columns
from truegreen.review.cases.drafts import STEP_PARTS, Draft
from truegreen.review.cases.model import Step
from truegreen.review.cases.names import looks_like_id
from truegreen.review.cases.numbering import first_number
from truegreen.review.cases.tables import Grid, Table
from truegreen.review.files.grid import column_letter

_TOTAL = re.compile(
    r"(?i)(?:(?:grand |sub)?totals?(?: (?:number of |no\.? of )?(?:test )?(?:cases|tests|passed|failed))?|sum"
    r"|razem|suma|łącznie|ogółem|liczba (?:przypadków|testów)|(?:用例)?[合总總小共][计計数數]|共)"
    r"[\s:：]*(?:\d[\d.,]*(?: ?[^\W\d]+){0,3})?"
)
_FIGURE = re.compile(r"^(?!1[.)、]\D).{0,20}\d.{0,12}$|[:：]$")
_CASE_PARTS = ("priority", "references", "module", "preconditions", "description")


class Grouping:
    def __init__(self, grid: Grid, tables: list[Table], columns: Columns) -> None:
        self.grid, self.columns = grid, columns
        self.passed: dict[str, list[int]] = defaultdict(list)
        self._at = {part: indexes[0] for part, indexes in columns.parts.items() if indexes}
        self._body = [i for part in (*STEP_PARTS, "script", "overall") for i in columns.taken().get(part, ())]
        self._others = _unique_names(columns)
        span = [index for table in tables for index in range(table.start, table.end)]
        self._id_shapes = {_shape(self._cell(one, "id")) for one in span[:500] if self._has_body(one)}
        self._id_shapes.discard("")
        self.drafts = [self._draft(section, indexes) for section, indexes in self._groups(span)]

    def _groups(self, span: list[int]) -> list[tuple[str, list[int]]]:
        groups: list[tuple[str, list[int]]] = []
        section, is_open = "", False
        for index in span:
            if reason := self._why_no_case(index, is_open):
                self.passed[reason].append(self.grid.numbers[index])
                if reason == "section headings":
                    section, is_open = " ".join(filter(None, self.grid.rows[index])), False
            elif is_open and self._continues(groups[-1][1], index):
                groups[-1][1].append(index)
            else:
                groups.append((section, [index]))
                is_open = True
        return groups

    def _cell(self, index: int, part: str) -> str:
        return self.grid.rows[index][self._at[part]] if part in self._at else ""

    def _has_body(self, index: int) -> bool:
        row = self.grid.rows[index]
        return any(row[column] for column in self._body)

    def _why_no_case(self, index: int, is_open: bool) -> str | None:
        filled = [cell for cell in self.grid.rows[index] if cell]
        if _TOTAL.fullmatch(filled[0]) and all(
            _FIGURE.search(one) or _TOTAL.fullmatch(one) for one in filled[1:]
        ):
            return "totals"
        own_id, title = self._cell(index, "id"), self._cell(index, "title")
        if len(filled) == 1:
            is_id = bool(own_id) and (looks_like_id(own_id) or _shape(own_id) in self._id_shapes)
            if is_id and self.columns.is_serial and own_id.rstrip(".").isdecimal():
                return "only a row number"
            is_banner = index in self.grid.banners and not self._has_body(index)
            if not is_id and (own_id or is_banner or self._cell(index, "module")):
                return "section headings"
        if len(filled) == 2 and own_id[:1].isdecimal() and self._heads_numbers(index, own_id):
            return "section headings"
        if own_id or title or self._has_body(index):
            return None
        is_adjacent = is_open and self.grid.numbers[index] == self.grid.numbers[index - 1] + 1
        is_merged = any((index, self._at.get(part)) in self.grid.above for part in ("id", "title"))
        if is_open and is_merged:
            return None
        if is_adjacent and any(self._cell(index, part) for part in ("preconditions", "references", "tags")):
            return None
        return "no id, title, step or result"

    def _heads_numbers(self, index: int, number: str) -> bool:
        """As "1.2 Login" heads 1.2.1 and 1.2.2."""
        if self._has_body(index) or index + 1 == len(self.grid.rows):
            return False
        is_followed = self._cell(index + 1, "id").startswith(f"{number.rstrip('.')}.")
        return is_followed or any(
            self.grid.rows[index][at] for at, _ in self._others if at <= self._at["id"] + 1
        )

    def _continues(self, group: list[int], index: int) -> bool:
        first = group[0]
        own_id, title = self._cell(index, "id"), self._cell(index, "title")
        if own_id and own_id != self._cell(first, "id"):
            return False
        if title and title != self._cell(first, "title"):
            return False
        if not self._has_body(index):
            return not title and (not own_id or self._has_body(first))
        number, last = self._step_number(index), self._step_number(group[-1])
        if number is not None and last is not None:
            return number > last or (number > 1 and not title)
        if "id" not in self._at and "title" not in self._at:
            return not self._cell(index, "steps") and "steps" in self._at
        if title and len(group) == 1 and self.grid.rows[first] == self.grid.rows[index]:
            return False
        if title and not own_id:
            # One title over several full rows is several cases. A step's row leaves the rest blank.
            filled = [[part for part in _CASE_PARTS if self._cell(one, part)] for one in (first, index)]
            return (number or 0) > 1 or (len(filled[0]) >= 2 and not filled[1] and not self.grid.above)
        return bool(own_id) or not self._stands_alone(first, index)

    def _step_number(self, index: int) -> int | None:
        if "step-number" in self._at:
            found = re.search(r"\d{1,6}", self._cell(index, "step-number"))
            return int(found[0]) if found else None
        return first_number(self._cell(index, "steps"))

    def _stands_alone(self, first: int, index: int) -> bool:
        """A case whose id and title were forgotten still fills the cells that a mere step leaves blank."""
        own = [part for part in _CASE_PARTS if self._cell(index, part)]
        differs = any(self._cell(index, part) != self._cell(first, part) for part in own)
        return len(own) >= 2 and differs and bool(self._cell(index, "steps"))

    def _draft(self, section: str, indexes: list[int]) -> Draft:
        grid, first = self.grid, indexes[0]
        rows = [grid.rows[index] for index in indexes]
        if grid.above:
            rows[0] = [grid.rows[grid.above.get((first, at), first)][at] for at in range(len(rows[0]))]
        draft = Draft(grid.numbers[first])
        parts = self.columns.parts
        step_parts = self._parts_by_step(indexes)
        for row in rows:
            for part, columns in parts.items():
                if part not in step_parts:
                    for column in columns:
                        draft.add(part, row[column])
            for column, name in self._others:
                if row[column]:
                    draft.others.setdefault(name, row[column])
        if "module" not in draft.texts:
            draft.add("module", section)
        groups = self.columns.numbered or [{part: self._at[part] for part in step_parts}]
        for index, row in zip(indexes, rows, strict=True):
            for group in groups:
                action, result, data = (row[group[part]] if part in group else "" for part in STEP_PARTS)
                if action or result or data:
                    draft.step_rows.append(Step(action, result, data, grid.numbers[index]))
        return draft

    def _parts_by_step(self, indexes: list[int]) -> list[str]:
        """One action has nothing to be kept apart from. A cell merged over all steps is the case's."""
        if len(indexes) == 1 or sum(bool(self._cell(index, "steps")) for index in indexes) < 2:
            return []
        return [
            part
            for part in STEP_PARTS
            if part in self._at
            and (part == "steps" or self.grid.above.get((indexes[-1], self._at[part])) != indexes[0])
        ]


def _shape(text: str) -> str:
    """Alike for the ids of one table, and empty for prose."""
    if re.search(r"\d", text):
        return re.sub(r"\d+", "0", text)
    return "word" if len(text.split()) == 1 else ""


def _unique_names(columns: Columns) -> list[tuple[int, str]]:
    names: dict[str, int] = {}
    for index in columns.rest():
        name = one_line(columns.header[index])
        names[f"{name} ({column_letter(index)})".strip() if not name or name in names else name] = index
    return [(index, name) for name, index in names.items()]
