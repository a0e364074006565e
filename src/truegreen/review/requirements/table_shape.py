"""Where a table has its header, its ids and its statements."""

from truegreen.review.requirements.blocks import Row, flat, width_of
from truegreen.review.requirements.columns import Role, role_of
from truegreen.review.requirements.labels import is_field
from truegreen.review.requirements.markers import whole_id
from truegreen.review.requirements.wording import ends_sentence, has_rule_word, is_title

TEXT_ROLES = (Role.STATEMENT, Role.DESCRIPTION)
_HEADER_ROWS = 20
_SAMPLE = 200
_LONGEST_ID = 40
_LONGEST_NAME = 50
# Elsewhere than in the first column, these head a deadline or a channel.
_FOREIGN_ONLY_AT_FIRST = ("term", "termin", "email", "e-mail")


class Shape:
    def __init__(self, rows: list[Row]) -> None:
        at = _header_index(rows)
        self.header = [""] * len(rows[0].cells) if at is None else rows[at].cells
        self.body = rows if at is None else rows[at + 1 :]
        self.names = [flat(cell) for cell in self.header]
        self.roles = [role_of(cell) for cell in self.header]
        self.id = self._id_column()
        self.statement = self._statement_column()

    def having(self, *roles: Role) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role in roles]

    def holds_rules(self) -> bool:
        is_blank = not self._filled(*TEXT_ROLES, Role.CRITERIA, Role.NAME, Role.VALUE)
        if self.having(Role.STATEMENT) and is_blank and not any(row.struck for row in self.body):
            return False
        if self.statement in self.having(Role.STATEMENT) and self._has_sentences(self.statement or 0):
            return True
        if len(self.having(Role.HISTORY)) > 1 and (self.id is None or self.roles[0] is Role.HISTORY):
            return False
        for column in self.having(Role.NO_RULES):
            if column == 0 or self.names[column].lower() not in _FOREIGN_ONLY_AT_FIRST:
                return False
        return self.share_of_fields() < 0.5 or len(self.body) < 2

    def share_of_fields(self) -> float:
        """Of the first column, how much is labels such as Author and Version."""
        labels = [self.names[0], *self._cells(0)]
        return 0 if self.id is not None else sum(map(is_field, labels)) / len(labels)

    def _cells(self, column: int) -> list[str]:
        return [row.cells[column] for row in self.body[:_SAMPLE] if row.cells[column]]

    def _width(self, column: int) -> float:
        cells = self._cells(column)
        return sum(map(width_of, cells)) / len(cells) if cells else 0

    def _filled(self, *roles: Role) -> list[int]:
        return [column for column in self.having(*roles) if column != self.id and self._cells(column)]

    def _has_sentences(self, column: int) -> bool:
        cells = self._cells(column)
        return sum(map(_is_sentence, cells)) * 2 >= len(cells)

    def _id_column(self) -> int | None:
        for column in dict.fromkeys([*self.having(Role.ID), *range(min(2, len(self.roles)))]):
            cells = self._cells(column)
            ids = [name for name in map(whole_id, cells) if name]
            is_numbering = self.roles[column] in (Role.ID, Role.ROW_NUMBER) or not self.names[column]
            holds_ids = len(ids) * 2 > len(cells) and (is_numbering or not ids[0][0].isdigit())
            if holds_ids and self.roles[column] not in (Role.HISTORY, Role.REMARK):
                return column
        return next(filter(self._holds_other_ids, self.having(Role.ID)), None)

    def _holds_other_ids(self, column: int) -> bool:
        """Ids of any shape, such as 1041 or Sale.Search, where the header leaves no doubt."""
        is_plain = any(word in self.names[column].lower() for word in ("id", "编号", "标识"))
        return is_plain and 0 < self._width(column) < _LONGEST_ID

    def _statement_column(self) -> int | None:
        """None where it takes the whole row to state the rule."""
        if named := self._filled(*TEXT_ROLES) or self._filled(Role.CRITERIA):
            best, values = max(named, key=self._width), self._filled(Role.VALUE)
            if values and values[0] < best and not self._filled(Role.NAME):
                values.pop(0)  # it names the row
            is_declared = self.id is not None or (self.roles[best] is Role.STATEMENT and len(values) < 2)
            return best if not values or (is_declared and self._has_sentences(best)) else None
        others = self._filled(Role.NAME, Role.VALUE)
        is_numbered = self.id is not None or bool(self.having(Role.ROW_NUMBER))
        if len(others) == 1 and (is_numbered or len(self.roles) == 1):
            return others[0]
        whole = [column for column in others if all(map(ends_sentence, self._cells(column)[:5]))]
        return whole[0] if is_numbered and len(whole) == 1 else None


def _is_sentence(cell: str) -> bool:
    return (
        ends_sentence(cell) or width_of(cell) > _LONGEST_NAME or (has_rule_word(cell) and not is_title(cell))
    )


def _header_index(rows: list[Row]) -> int | None:
    """The first row that names known columns, under any titles; else the first that has several cells."""
    first = None
    for index, row in enumerate(rows[:_HEADER_ROWS]):
        filled = [cell for cell in row.cells if cell]
        roles = {role_of(cell) for cell in filled}
        is_data = roles == {Role.VALUE} and any(map(ends_sentence, filled[1:]))
        if is_data or any(map(whole_id, filled[:1])):
            break
        if roles & {*TEXT_ROLES, Role.CRITERIA} and (len(roles) > 1 or len(row.cells) == 1):
            return index
        if len(filled) > 1 and (first is None or len(filled) > sum(map(bool, rows[first].cells)) + 1):
            first = index
    return first
