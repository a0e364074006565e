from collections.abc import Callable
from pathlib import Path
from typing import Any

import openpyxl
import pytest

from truegreen.review.cases.model import Reading
from truegreen.review.cases.reader import read_cases


@pytest.fixture
def read(tmp_path: Path) -> Callable[..., Reading]:
    def read_text(text: str, name: str = "cases.csv", **options: Any) -> Reading:
        (tmp_path / name).write_bytes(text.encode())
        return read_cases([str(tmp_path / name)], **options)

    return read_text


@pytest.fixture
def read_book(tmp_path: Path) -> Callable[..., Reading]:
    """Each sheet is lines of cells between bars, with ~ for a line break. Merges apply to the last sheet."""

    def read_sheets(texts: dict[str, str], merges: str = "", **options: Any) -> Reading:
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, text in texts.items():
            sheet = book.create_sheet(name)
            for line in text.strip().split("\n"):
                sheet.append([cell.strip().replace("~", "\n") or None for cell in line.split("|")])
        for merge in merges.split():
            sheet.merge_cells(merge)
        book.save(tmp_path / "cases.xlsx")
        return read_cases([str(tmp_path / "cases.xlsx")], **options)

    return read_sheets
