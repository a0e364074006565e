"""Spreadsheets and CSV: a heading for each sheet, and its tables."""

from collections.abc import Iterator

from truegreen.review.files.sheets import Sheet, read_sheets
from truegreen.review.requirements.blocks import Block, Document, Kind, Place, Row, tidy
from truegreen.review.requirements.columns import Role, role_of
from truegreen.review.requirements.wording import is_title


def read_workbook(data: bytes, path: str, encoding: str | None) -> Document:
    document = Document([])
    for sheet in read_sheets(data, path, encoding):
        rows = _rows(sheet)
        if rows and sheet.is_hidden:
            document.warnings.append(f"Sheet {sheet.name} is hidden, so it was not read.")
        elif rows:
            document.blocks.append(Block(Kind.HEADING, sheet.name, rows[0].place, 1))
            document.blocks += _blocks(rows)
    return document


def _rows(sheet: Sheet) -> list[Row]:
    grid = [[tidy(cell.replace("\r\n", "\n").replace("\r", "\n")) for cell in row] for row in sheet.rows]
    for top, left, bottom, right in sheet.merged:
        if top < len(grid) and left < len(grid[top]) and left == right:
            for row in filter(any, grid[top + 1 : bottom + 1]):
                row += [""] * (left + 1 - len(row))
                row[left] = grid[top][left]
    used = sorted({column for row in grid for column, cell in enumerate(row) if cell})
    return [
        Row(
            [row[column] if column < len(row) else "" for column in used],
            Place(number, sheet=sheet.name or None),
        )
        for number, row in enumerate(grid, 1)
        if any(row)
    ]


def _blocks(rows: list[Row]) -> Iterator[Block]:
    for part in _parts(rows):
        if any(sum(map(bool, row.cells)) > 1 for row in part):
            yield Block(Kind.TABLE, "", part[0].place, rows=part)
        else:
            yield from (
                Block(Kind.PARAGRAPH, " ".join("".join(row.cells).split()), row.place) for row in part
            )


def _parts(rows: list[Row]) -> Iterator[list[Row]]:
    """A sheet may hold several tables, each after an empty row and with a header of its own."""
    start = 0
    for index in range(1, len(rows)):
        if rows[index].place.line == rows[index - 1].place.line + 1:
            continue
        is_titled = sum(map(bool, rows[index].cells)) == 1 and index + 1 < len(rows)
        if _is_header(rows[index + is_titled], rows[index - 1]):
            yield rows[start:index]
            if is_titled:
                yield [rows[index]]
            start = index + is_titled
    yield rows[start:]


def _is_header(row: Row, above: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    unknown = [cell for cell in filled if role_of(cell) is Role.VALUE]
    if len(filled) < 2 or any(not is_title(cell) or any(map(str.isdigit, cell)) for cell in unknown):
        return False
    return len(unknown) < len(filled) or len(filled) != sum(map(bool, above.cells))
