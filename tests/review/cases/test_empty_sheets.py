"""A new workbook often keeps sheets that nobody wrote on."""

import openpyxl
import pytest

from tests.support.case_files import counts
from truegreen.core.errors import InputError
from truegreen.review.cases.reader import read_cases


def test_an_empty_sheet_is_passed_over_in_silence(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["ID", "Title", "Steps", "Expected result"])
    book.active.append(["TC-1", "Login", "Open", "Shown"])
    book.create_sheet("Sheet2")
    book.save(tmp_path / "a.xlsx")
    reading = read_cases([str(tmp_path / "a.xlsx")])
    assert (counts(reading), reading.warnings) == ([("TC-1", 1)], [])


def test_a_table_of_empty_cells_is_bad_input(read):
    with pytest.raises(InputError, match=r"a\.csv"):
        read(",,\n,,\n", "a.csv")
