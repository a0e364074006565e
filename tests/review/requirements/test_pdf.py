"""What is special to PDF."""

import sys
from pathlib import Path

import pytest
from reportlab.pdfgen.canvas import Canvas

from tests.review.requirements.reading import rules_of, stated, warnings_of
from tests.review.requirements.rendering import render
from truegreen.core.errors import InputError


def printed(folder: Path, pages: list[list[str]], password: str | None = None) -> Path:
    canvas = Canvas(str(path := folder / "rules.pdf"), encrypt=password)
    for number, lines in enumerate(pages, 1):
        canvas.rect(400, 300, 50, 50, fill=1)
        if lines:
            canvas.drawString(72, 800, "Copies must not leave the company")
            canvas.drawString(280, 30, f"{number} / {len(pages)}")
        for index, line in enumerate(lines):
            canvas.drawString(72, 700 - 14 * index, line)
        canvas.showPage()
    canvas.save()
    return path


def test_a_rule_runs_over_a_hyphen_and_a_page_break(tmp_path: Path) -> None:
    pages = [
        ["FR-1 A card must be valid.", "FR-2 The shop must send each buyer a written confir-"],
        ["mation within 2 hours.", "FR-3 A fee must be shown."],
    ]
    assert [(rule.id, rule.text, rule.page) for rule in rules_of(printed(tmp_path, pages))] == [
        ("FR-1", "A card must be valid.", 1),
        ("FR-2", "The shop must send each buyer a written confirmation within 2 hours.", 1),
        ("FR-3", "A fee must be shown.", 2),
    ]


def test_a_table_runs_over_pages(tmp_path: Path) -> None:
    rules = [(f"FR-{number}", f"Lane {number} must be open.") for number in range(1, 60)]
    table = "| ID | Rule |\n|--|--|\n" + "".join(f"| {name} | {text} |\n" for name, text in rules)
    path = render(table, tmp_path / "rules.pdf")
    assert stated(path) == rules
    assert rules_of(path)[-1].page == 2


def test_a_page_without_text_is_named(tmp_path: Path) -> None:
    path = printed(tmp_path, [["A card must be valid."], [], ["A fee must be shown."]])
    assert warnings_of(path) == ["No text on page 2: any rule in a scan or a picture there is missing."]


def test_a_scan_is_refused(tmp_path: Path) -> None:
    with pytest.raises(InputError, match=r"probably a scan.*OCR"):
        rules_of(printed(tmp_path, [[], []]))


def test_an_encrypted_file_is_refused(tmp_path: Path) -> None:
    with pytest.raises(InputError, match="is encrypted"):
        rules_of(printed(tmp_path, [["A card must be valid."]], "secret"))


def test_the_missing_extra_is_named(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(sys.modules, "pdfplumber", None)
    with pytest.raises(InputError, match=r"truegreen\[pdf\]"):
        rules_of(printed(tmp_path, [["A card must be valid."]]))
