"""A register in a local .xlsx file."""

import datetime
import io
import zipfile
from decimal import Decimal
from pathlib import Path
from typing import Any

from collector.errors import Refusal
from collector.files import configured_path, write_whole
from collector.registers.interface import Cells, Grid, Register, RegisterSettings, Value


class Workbook(RegisterSettings, frozen=True, kw_only=True, tag="workbook"):
    path: str

    def __post_init__(self) -> None:
        if not self.path.lower().endswith(".xlsx"):
            raise ValueError("`path` must end in .xlsx")

    def open(self, workspace: Path) -> Register:
        return _Book(configured_path(workspace, self.path), self.sheet)


def set_cell(sheet: Any, row: int, column: int, value: Value) -> None:
    """Rows and columns count from 0."""
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    cell = sheet.cell(row + 1, column + 1)
    cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", value) or None if isinstance(value, str) else value
    if isinstance(cell.value, str):
        # openpyxl takes text that starts with = for a formula, and Excel does after an edit, without the @.
        cell.data_type, cell.number_format = "s", "@"
    elif isinstance(value, Decimal | datetime.date):
        cell.number_format = "#,##0.00" if isinstance(value, Decimal) else "yyyy-mm-dd"


def dress(sheet: Any) -> None:
    """For a new sheet only: later, the widths are the user's."""
    from openpyxl.styles import Font

    sheet.freeze_panes = "A2"
    for column in sheet.columns:
        column[0].font = Font(bold=True)
        longest = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[column[0].column_letter].width = min(max(longest + 2, 16), 60)


def save(book: Any, path: Path) -> None:
    # Saving over a workbook that is open would lose one side's changes.
    if any(path.with_name(lock).exists() for lock in (f"~${path.name}", f".~lock.{path.name}#")):
        raise Refusal("no_access", f"{path} is open in a spreadsheet program. Close it, and run again.")
    data = io.BytesIO()
    book.save(data)
    write_whole(path, data.getvalue())


class _Book:
    def __init__(self, path: Path, sheet: str) -> None:
        self.path, self.sheet = path, sheet

    def _open(self) -> tuple[Any, Any]:
        import openpyxl

        try:
            book = openpyxl.load_workbook(self.path) if self.path.exists() else openpyxl.Workbook()
            if not self.path.exists():
                book.worksheets[0].title = self.sheet
            return book, book[self.sheet] if self.sheet in book else book.create_sheet(self.sheet)
        except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
            raise Refusal("no_access", f"{self.path} cannot be used as a workbook: {error}.") from error

    def read(self) -> Grid:
        return list(self._open()[1].values)

    def write(self, cells: Cells) -> None:
        book, sheet = self._open()
        is_new = not list(sheet.values)
        for (row, column), value in cells.items():
            set_cell(sheet, row, column, value)
        if is_new:
            dress(sheet)
        save(book, self.path)
