"""A whole month of three mailboxes, through a real Dovecot and a real rclone."""

from types import SimpleNamespace

import openpyxl
import pytest
from books import Books
from month import build
from scoring import run_month, score


@pytest.fixture(scope="module")
def month(tmp_path_factory, dovecot):
    root = tmp_path_factory.mktemp("month")
    build(root / "data")
    books = Books(root / "books")
    truth, runs, lists = run_month(root / "data", books, dovecot)
    found = score(truth, books.register(), lists)
    return SimpleNamespace(data=root / "data", books=books, runs=runs, lists=lists, found=found)


def test_it_files_95_percent_of_the_invoices_and_nothing_else(month):
    assert len(list(month.data.glob("mail/*/*.eml"))) >= 200
    assert len(month.found["not filed"]) <= 0.05 * len(month.found["invoices"])
    assert month.found["filed wrongly"] == []


def test_what_it_cannot_read_is_on_a_short_list(month):
    held = month.books("review")["documents"]
    assert [one for one in month.found["not filed"] if one["readable"]] == []
    assert sum("scan" in one["reason"] or "password" in one["reason"] for one in held) == len(
        month.found["not filed"]
    )
    assert len(held) <= 10


def test_it_matches_90_percent_of_the_payments_and_none_wrongly(month):
    assert len(month.found["not matched"]) <= 0.1 * len(month.found["payable"])
    assert month.found["matched wrongly"] == month.found["needlessly listed"] == []


def test_the_archive_has_each_row_of_the_register_by_year_and_month(month):
    rows = month.books.register()
    assert month.books.archived("remote/Faktury") == sorted(row["File"] for row in rows)
    assert all(row["File"].startswith(f"{row['Date']:%Y/%m}/") for row in rows)


def test_the_mail_is_all_there_and_unread(month, dovecot):
    for box in (month.data / "mail").iterdir():
        flags = dovecot.flags(box.name)
        assert len(flags) == len(list(box.iterdir()))
        assert set(flags) == {(rb"\Recent",)}  # which even a SELECT would have cleared


def test_it_went_a_week_at_a_time(month):
    weeks = [run["summary"].partition(":")[0] for run in month.runs]
    assert weeks[:2] == ["2026-11-01 to 2026-11-07", "2026-11-08 to 2026-11-14"]
    assert len(weeks) == 5


def test_doing_it_all_again_changes_nothing(month):
    before = month.books.snapshot()
    assert month.books.collect()[0]["summary"].startswith("Nothing new")
    again = month.books("match", *(month.data / "statements").iterdir())
    assert [again[name] for name in ("matched", "missing")] == [
        month.lists["matched"],
        month.lists["missing"],
    ]
    assert month.books.snapshot() == before


def test_the_accountant_gets_the_three_lists(month, tmp_path):
    month.books.text("match", "--output", tmp_path / "lists.xlsx")
    sheets = openpyxl.load_workbook(tmp_path / "lists.xlsx").worksheets
    assert {one.title: one.max_row - 1 for one in sheets} == {
        "Missing a document": len(month.lists["missing"]),
        "Doubtful": len(month.lists["doubtful"]),
        "Matched": len(month.lists["matched"]),
    }
