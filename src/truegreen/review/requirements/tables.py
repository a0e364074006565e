"""The rules in a table: one for each row, or one for a card of labelled fields."""

from collections.abc import Iterator

from msgspec.structs import replace

from truegreen.review.requirements import headings, judging
from truegreen.review.requirements.blocks import Row, unwrapped, width_of
from truegreen.review.requirements.columns import Role, role_of
from truegreen.review.requirements.found import Found, Scope
from truegreen.review.requirements.headings import Stance
from truegreen.review.requirements.markers import leading_id, marker_of, whole_id, without_ids
from truegreen.review.requirements.withdrawal import is_withdrawn, is_withdrawn_status
from truegreen.review.requirements.wording import OBLIGATION, ends_sentence, has_rule_word, is_title

_TEXT_ROLES = (Role.STATEMENT, Role.DESCRIPTION)
_SENTENCE_WIDTH = 24
_HEADER_ROWS = 20


def rules_in_table(rows: list[Row], scope: Scope) -> Iterator[Found]:
    rows = [row for row in rows if any(row.cells) or row.struck]
    if not rows or scope.stance is Stance.NONE:
        return
    width = max(len(row.cells) for row in rows)
    rows = [replace(row, cells=row.cells + [""] * (width - len(row.cells))) for row in rows]
    if _is_card(rows):
        yield from _card(rows, scope)
        return
    at = _header_index(rows)
    headers, body = ([""] * width, rows) if at is None else (rows[at].cells, rows[at + 1 :])
    table = _Table([_flat(header) for header in headers], [role_of(header) for header in headers], body)
    if not table.holds_rules():
        return
    inner = scope
    for row in body:
        filled = [cell for cell in row.cells if cell]
        if row.cells == headers:
            continue
        if len(filled) == 1 and width > 1 and not row.struck and not table.is_statement(row):
            inner = replace(
                scope.within(headings.stance_of(filled[0])), section=(*scope.section, _flat(filled[0]))
            )
        elif found := table.rule_in(row, inner):
            yield found


def _flat(cell: str) -> str:
    return unwrapped([line.strip() for line in cell.split("\n")])[0]


def _header_index(rows: list[Row]) -> int | None:
    """The first row that names known columns, under any titles; else the first that has several cells."""
    first = None
    for index, row in enumerate(rows[:_HEADER_ROWS]):
        filled = [cell for cell in row.cells if cell]
        if any(whole_id(cell) for cell in filled[:1]) or (
            len(filled) > 1
            and any(map(ends_sentence, filled[1:]))
            and not any(role_of(cell) is not Role.VALUE for cell in filled)
        ):
            break
        roles = {role_of(cell) for cell in filled}
        if roles & {*_TEXT_ROLES, Role.CRITERIA} and (len(roles) > 1 or len(row.cells) == 1):
            return index
        if len(filled) > 1 and (first is None or len(filled) > sum(map(bool, rows[first].cells)) + 1):
            first = index
    return first


class _Table:
    def __init__(self, headers: list[str], roles: list[Role], body: list[Row]) -> None:
        self.headers, self.roles, self.body = headers, roles, body
        self.id = self._id_column()
        self.statement = self._statement_column()

    def _cells(self, column: int) -> list[str]:
        return [row.cells[column] for row in self.body if row.cells[column]]

    def _width(self, column: int) -> float:
        cells = self._cells(column)
        return sum(map(width_of, cells)) / len(cells) if cells else 0

    def _having(self, *roles: Role) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role in roles]

    def _id_column(self) -> int | None:
        for column in dict.fromkeys([*self._having(Role.ID), *range(min(2, len(self.roles)))]):
            cells = self._cells(column)
            names = [name for name in map(whole_id, cells) if name]
            is_numbering = self.roles[column] in (Role.ID, Role.ROW_NUMBER) or not self.headers[column]
            if self.roles[column] not in (Role.HISTORY, Role.REMARK) and len(names) * 2 > len(cells):
                if is_numbering or not names[0][0].isdigit():
                    return column
        return next((column for column in self._having(Role.ID) if 0 < self._width(column) < 40), None)

    def _statement_column(self) -> int | None:
        named = [column for column in self._having(*_TEXT_ROLES) if column != self.id and self._width(column)]
        values = [column for column in self._having(Role.VALUE) if column != self.id and self._width(column)]
        if named:
            best = max(named, key=self._width)
            has_own_values = len(values) > (0 if self._having(Role.NAME) else 1)
            is_wordy = self.roles[best] is Role.STATEMENT and self._width(best) >= _SENTENCE_WIDTH
            return (
                best if self.id is not None or not has_own_values or (is_wordy and len(values) < 3) else None
            )
        if criteria := self._having(Role.CRITERIA):
            return criteria[0]
        others = [
            column
            for column in self._having(Role.NAME, Role.VALUE)
            if column != self.id and self._width(column)
        ]
        if len(others) == 1 and (
            self.id is not None or self._having(Role.ROW_NUMBER) or len(self.roles) == 1
        ):
            return others[0]
        wordy = [column for column in others if self._width(column) >= _SENTENCE_WIDTH]
        if self.id is not None and len(wordy) == 1 and all(map(ends_sentence, self._cells(wordy[0])[:5])):
            return wordy[0]
        return None

    def holds_rules(self) -> bool:
        has_statements = self.statement is not None and self.roles[self.statement] is Role.STATEMENT
        if has_statements and self.statement is not None and self._width(self.statement) >= _SENTENCE_WIDTH:
            return True
        if len(self._having(Role.HISTORY)) > 1 and (self.id is None or self.roles[0] is Role.HISTORY):
            return False
        labels = [self.headers[0], *self._cells(0)]
        is_about_document = len(self.roles) <= 4 and sum(map(headings.is_field, labels)) * 2 >= len(labels)
        foreign = [
            column
            for column in self._having(Role.NO_RULES)
            if column == 0 or self.headers[column].lower() not in ("termin", "term")
        ]
        return not foreign and not (is_about_document and self.id is None and len(labels) > 2)

    def is_statement(self, row: Row) -> bool:
        return self.statement is not None and not is_title(row.cells[self.statement])

    def rule_in(self, row: Row, scope: Scope) -> Found | None:
        cells = [_flat(cell) for cell in row.cells]
        name = "" if self.id is None else whole_id(cells[self.id]) or cells[self.id].strip("-–—/ ")
        if name.isdecimal() and self.id is not None and self.headers[self.id] == "编号" and len(name) < 3:
            name, scope = "", scope.beneath(name)
        columns = [
            one for one in range(len(cells)) if one != self.id and self.roles[one] is not Role.ROW_NUMBER
        ]
        if self.statement is None:
            text = " | ".join(cells[column] for column in columns if cells[column])
            scope = scope.after(
                " | ".join(self.headers[column] for column in columns if cells[column]).strip(" |")
            )
        else:
            text = cells[self.statement]
            scope = self._beside_statement(cells, columns, scope)
        if not name and (lead := leading_id(text)) and not lead.name[0].isdigit():
            name, text = lead.name, lead.rest
        statuses = [
            cells[column]
            for column in self._having(Role.STATUS, Role.REMARK)
            if column and self.statement is not None
        ]
        if is_withdrawn(text, row.struck) or any(map(is_withdrawn_status, statuses)):
            return Found(text or row.struck, row.place, scope, name, is_withdrawn=True)
        return Found(text, row.place, scope, name) if self._is_rule(name, text, scope) else None

    def _beside_statement(self, cells: list[str], columns: list[int], scope: Scope) -> Scope:
        groups = [cells[column] for column in self._having(Role.GROUP) if cells[column]]
        telling = (Role.NAME, Role.VALUE, Role.CRITERIA, *_TEXT_ROLES)
        shown = [column for column in columns if self.roles[column] in telling and cells[column]]
        beside = [cells[column] for column in shown if column != self.statement]
        headers = " | ".join(filter(None, (self.headers[column] for column in shown))) if beside else ""
        return replace(scope, section=(*scope.section, *groups)).after(headers, " | ".join(beside))

    def _is_rule(self, name: str, text: str, scope: Scope) -> bool:
        if not any(map(str.isalnum, without_ids(text))):
            return False
        if name:
            return judging.is_rule_with_id(name if name[0].isalpha() else "REQ", text, scope)
        if self.statement is None:
            return scope.stance not in (Stance.BACKGROUND, Stance.NONE)
        if self.roles[self.statement] in (Role.STATEMENT, Role.CRITERIA) and scope.stance is Stance.OPEN:
            scope = scope.within(Stance.RULES)
        return judging.is_rule_item(text, scope)


def _is_card(rows: list[Row]) -> bool:
    """One rule or use case, with the labels down the first column."""
    if len(rows[0].cells) not in (2, 4) or len(rows) < 2:
        return False
    labels = [role_of(row.cells[0]) for row in rows]
    return _card_id(rows) != "" and bool(
        {*_TEXT_ROLES, Role.CRITERIA, Role.NAME, Role.REMARK} & set(labels[1:])
    )


def _card_id(rows: list[Row]) -> str:
    named = (
        whole_id(row.cells[1]) for row in rows[:3] if role_of(row.cells[0]) in (Role.ID, Role.ROW_NUMBER)
    )
    lead = leading_id(rows[0].cells[0])
    return next(filter(None, named), lead.name if lead else "")


def _card(rows: list[Row], scope: Scope) -> Iterator[Found]:
    name = _card_id(rows)
    fields = [(role_of(row.cells[0]), _flat(row.cells[1]), row) for row in rows if row.cells[1]]
    if any(role is Role.STATUS and is_withdrawn_status(value) for role, value, _ in fields):
        yield Found("", rows[0].place, scope, name, is_withdrawn=True)
        return
    scope = scope.after(*(value for role, value, _ in fields if role is Role.NAME))
    texts = [field for field in fields if field[0] in _TEXT_ROLES]
    statement = (
        max(texts, key=lambda field: role_of(field[2].cells[0]) is Role.DESCRIPTION)[2] if texts else None
    )
    for role, value, row in fields:
        if row is statement:
            yield Found(value, row.place, scope, name)
        elif role in (Role.CRITERIA, Role.STATEMENT, Role.VALUE):
            for line in filter(None, map(str.strip, row.cells[1].split("\n"))):
                text = marker.rest if (marker := marker_of(line)) else line
                if OBLIGATION.search(text) or (
                    role is not Role.VALUE and (has_rule_word(text) or not is_title(text))
                ):
                    yield Found(text, row.place, scope.beneath(name))
