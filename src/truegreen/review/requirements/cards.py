"""A table for one rule or use case, with the labels down its first column."""

from collections.abc import Iterator

from truegreen.review.requirements.blocks import Row, flat
from truegreen.review.requirements.columns import Role, role_of
from truegreen.review.requirements.found import Found, Scope
from truegreen.review.requirements.markers import leading_id, marker_of, whole_id
from truegreen.review.requirements.table_shape import TEXT_ROLES
from truegreen.review.requirements.withdrawal import is_withdrawn_status
from truegreen.review.requirements.wording import OBLIGATION, has_rule_word, is_title

_USUAL_LABELS = {*TEXT_ROLES, Role.CRITERIA, Role.NAME, Role.REMARK}


def card_id(rows: list[Row]) -> str | None:
    """None where the table is no card."""
    if len(rows[0].cells) not in (2, 4) or not any(
        role_of(row.cells[0]) in _USUAL_LABELS for row in rows[1:]
    ):
        return None
    labelled = (row.cells[1] for row in rows[:3] if role_of(row.cells[0]) in (Role.ID, Role.ROW_NUMBER))
    lead = leading_id(rows[0].cells[0])
    return next(filter(None, map(whole_id, labelled)), lead.name if lead else None)


def rules_in_card(rows: list[Row], name: str, scope: Scope) -> Iterator[Found]:
    fields = [(role_of(row.cells[0]), row) for row in rows if row.cells[1]]
    if any(role is Role.STATUS and is_withdrawn_status(row.cells[1]) for role, row in fields):
        yield Found("", rows[0].place, scope, name, is_withdrawn=True)
        return
    scope = scope.after(*(flat(row.cells[1]) for role, row in fields if role is Role.NAME))
    wanted = (Role.DESCRIPTION, Role.STATEMENT, Role.NAME)
    statement = next((row for one in wanted for role, row in fields if role is one), None)
    for role, row in fields:
        if row is statement:
            yield Found(flat(row.cells[1]), row.place, scope, name)
        elif role in (Role.CRITERIA, Role.STATEMENT, Role.VALUE):
            for text in _lines(row.cells[1]):
                is_stated = role is not Role.VALUE and (has_rule_word(text) or not is_title(text))
                if is_stated or OBLIGATION.search(text):
                    yield Found(text, row.place, scope.beneath(name))


def _lines(cell: str) -> Iterator[str]:
    for line in filter(None, map(str.strip, cell.split("\n"))):
        marker = marker_of(line)
        yield marker.rest if marker else line
