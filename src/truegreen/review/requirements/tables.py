"""The rules in a table: one for each row."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from truegreen.review.requirements import judging
from truegreen.review.requirements.blocks import Row, flat
from truegreen.review.requirements.cards import card_id, rules_in_card
from truegreen.review.requirements.columns import Role
from truegreen.review.requirements.found import Found, Scope
from truegreen.review.requirements.headings import Stance, stance_of
from truegreen.review.requirements.markers import ids_in, leading_id, whole_id, without_ids
from truegreen.review.requirements.table_shape import TEXT_ROLES, Shape
from truegreen.review.requirements.withdrawal import is_withdrawn, is_withdrawn_status
from truegreen.review.requirements.wording import is_title


def rules_in_table(rows: list[Row], scope: Scope) -> Iterator[Found]:
    rows = [row for row in rows if any(row.cells) or row.struck]
    if not rows or scope.stance is Stance.NONE:
        return
    width = max(len(row.cells) for row in rows)
    rows = [replace(row, cells=row.cells + [""] * (width - len(row.cells))) for row in rows]
    if name := card_id(rows):
        yield from rules_in_card(rows, name, scope)
        return
    shape = Shape(rows)
    if not shape.holds_rules() or (scope.is_on_cover and shape.share_of_fields()):
        return
    inner = scope
    for row in shape.body:
        if title := _title_in(row, shape):
            inner = replace(scope.within(stance_of(title)), section=(*scope.section, title))
        elif row.cells != shape.header and (found := _rule_in(row, shape, inner)):
            yield found


def _title_in(row: Row, shape: Shape) -> str:
    """A row with one filled cell heads the rows below it."""
    filled = [cell for cell in row.cells if cell]
    is_statement = shape.statement is not None and not is_title(row.cells[shape.statement])
    return flat(filled[0]) if len(filled) == 1 < len(row.cells) and not (row.struck or is_statement) else ""


def _rule_in(row: Row, shape: Shape, scope: Scope) -> Found | None:
    cells = [flat(cell) for cell in row.cells]
    name = "" if shape.id is None else whole_id(cells[shape.id]) or cells[shape.id].strip("-–—/ ")
    if name.isdecimal() and len(name) < 3 and shape.names[shape.id or 0] == "编号":  # also heads row numbers
        name, scope = "", scope.beneath(name)
    skipped = (shape.id, *shape.having(Role.ROW_NUMBER))
    columns = [column for column, cell in enumerate(cells) if cell and column not in skipped]
    if shape.statement is None:
        text, statuses = _joined(cells, columns), []
        scope = scope.after(_joined(shape.names, columns))
    else:
        text = cells[shape.statement]
        statuses = [cells[column] for column in shape.having(Role.STATUS, Role.REMARK) if column]
        scope = _beside_statement(cells, columns, shape, scope)
    if not name and (lead := leading_id(text)) and not lead.name[0].isdigit():
        name, text = lead.name, lead.rest.removeprefix("| ")
    if is_withdrawn(text, row.struck) or any(map(is_withdrawn_status, statuses)):
        name = name or next(iter(ids_in(row.struck)), "")
        return Found(text or row.struck, row.place, scope, name, is_withdrawn=True)
    return Found(text, row.place, scope, name) if _is_rule(name, text, shape, scope) else None


def _joined(cells: list[str], columns: Iterable[int]) -> str:
    return " | ".join(cells[column] for column in columns if cells[column])


def _beside_statement(cells: list[str], columns: list[int], shape: Shape, scope: Scope) -> Scope:
    groups = [cells[column] for column in columns if shape.roles[column] is Role.GROUP]
    telling = (Role.NAME, Role.VALUE, Role.CRITERIA, *TEXT_ROLES)
    shown = [column for column in columns if shape.roles[column] in telling]
    beside = _joined(cells, (column for column in shown if column != shape.statement))
    scope = replace(scope, section=(*scope.section, *groups))
    return scope.after(_joined(shape.names, shown), beside) if beside else scope


def _is_rule(name: str, text: str, shape: Shape, scope: Scope) -> bool:
    if not any(map(str.isalnum, without_ids(text))):
        return False
    if name[:1].isalpha():
        return judging.is_rule_with_id(name, text, scope)
    if name or shape.statement is None:
        return scope.stance not in (Stance.BACKGROUND, Stance.NONE)
    if shape.roles[shape.statement] in (Role.STATEMENT, Role.CRITERIA) and scope.stance is Stance.OPEN:
        scope = scope.within(Stance.RULES)
    return judging.is_rule_item(text, scope)
