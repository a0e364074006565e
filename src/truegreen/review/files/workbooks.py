"""Excel and OpenDocument workbooks."""

import datetime
import io
import posixpath
import re

import python_calamine as calamine

from truegreen.core import limits
from truegreen.core.errors import LimitError
from truegreen.review.files.content import Archive, damaged, encrypted
from truegreen.review.files.grid import Sheet, column_index
from truegreen.review.files.markup import Element, parse_part

_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]{1,3})(\d{1,7})"')
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d{1,7})"[^<>]*(?<!/)><(?!/)')
_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"


def read_workbook(data: bytes, path: str) -> list[Sheet]:
    pictures = {}
    if data.startswith(b"PK"):
        archive = Archive(data, path)
        _check_extent(archive)
        pictures = _pictures(archive)
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [
            _sheet(book.get_sheet_by_name(one.name), one, pictures.get(one.name, []))
            for one in book.sheets_metadata
            if one.typ == calamine.SheetTypeEnum.WorkSheet
        ]
    except calamine.PasswordError as error:
        raise encrypted(path) from error
    except BaseException as error:
        # A panic in the Rust parser arrives as a BaseException whose class cannot be imported.
        is_panic = type(error).__name__ == "PanicException"
        if not is_panic and not isinstance(error, calamine.CalamineError | ValueError | OSError):
            raise
        raise (encrypted if _has_password_record(data) else damaged)(path) from error


def _has_password_record(data: bytes) -> bool:
    """In an old .xls, FILEPASS follows the record that opens the workbook."""
    return re.search(rb"\x09\x08\x10\0\0\x06\x05\0.{12}(?:\x86\0\0\0)?\x2f\0", data, re.DOTALL) is not None


def _sheet(
    sheet: calamine.CalamineSheet, about: calamine.SheetMetadata, pictures: list[tuple[int, int]]
) -> Sheet:
    rows = [
        [cell if type(cell) is str else cell_text(cell) for cell in row]
        for row in sheet.to_python(skip_empty_area=False)
    ]
    merged = [(*start, *end) for start, end in sheet.merged_cell_ranges or ()]
    return Sheet(about.name, rows, merged, None, about.visible != calamine.SheetVisibleEnum.Visible, pictures)


def cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        # Excel shows 15 digits, which hides the noise in 0.1 + 0.2.
        return str(int(value)) if value.is_integer() and abs(value) < 1e21 else f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    return str(value)


def _check_extent(archive: Archive) -> None:
    """The parser allocates every cell up to the farthest one, and ends the process where it cannot."""
    for name in archive.names:
        if not re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            continue
        declared = _DIMENSION.findall(archive.read(name, 4096))
        if declared and _area(declared) <= limits.SHEET_CELLS:
            continue
        if _area(_FILLED_CELL.findall(archive.read(name))) > limits.SHEET_CELLS:
            raise LimitError(
                f"A sheet of {archive.path} spans over {limits.SHEET_CELLS:,} cells. "
                "Delete the stray cell far below or to the right of the table (Ctrl+End finds it)."
            )


def _area(cells: list[tuple[bytes, bytes]]) -> int:
    columns = (column_index(letters.decode()) + 1 for letters in {letters for letters, _ in cells})
    return max(columns, default=0) * max((int(row) for _, row in cells), default=0)


def _pictures(archive: Archive) -> dict[str, list[tuple[int, int]]]:
    if not any(name.startswith("xl/media/") for name in archive.names):
        return {}
    parts = _related(archive, "xl/workbook.xml")
    found: dict[str, list[tuple[int, int]]] = {}
    for sheet in _elements(archive, "xl/workbook.xml", "sheet"):
        related = _related(archive, parts.get(sheet.get(_RELATION, ""), "")).values()
        for drawing in (name for name in related if re.search(r"/drawings/[^/]+\.xml$", name)):
            for picture in _elements(archive, drawing, "pic"):
                row, column = (picture.findtext(f"../{{*}}from/{{*}}{tag}", "") for tag in ("row", "col"))
                if row.isdecimal() and column.isdecimal():
                    found.setdefault(sheet.get("name", ""), []).append((int(row), int(column)))
    return found


def _related(archive: Archive, part: str) -> dict[str, str]:
    folder, name = posixpath.split(part)
    return {
        one.get("Id", ""): posixpath.normpath(posixpath.join(folder, one.get("Target", ""))).lstrip("/")
        for one in _elements(archive, f"{folder}/_rels/{name}.rels", "Relationship")
    }


def _elements(archive: Archive, part: str, tag: str) -> list[Element]:
    if part not in archive.names:
        return []
    return list(parse_part(archive, part).iter(f"{{*}}{tag}"))
