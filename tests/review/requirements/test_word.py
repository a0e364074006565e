"""What is special to Word documents."""

import io
from pathlib import Path

import docx
import pytest
from msoffcrypto.format.ooxml import OOXMLFile

from tests.review.requirements.reading import rules_of, stated, texts
from tests.support.word_files import NUMBERED, counting, paragraph, run, saved, table
from truegreen.core import limits
from truegreen.core.errors import InputError, LimitError


def test_tracked_changes_are_read_as_accepted(tmp_path: Path) -> None:
    body = (
        f"<w:p>{run('A fee must be at most ')}<w:del><w:r><w:delText>5</w:delText></w:r></w:del>"
        f"<w:ins>{run('7')}</w:ins>{run(' or 9', '<w:vanish/>')}{run('.')}</w:p>"
        f"<w:p><w:moveFrom>{run('A tip must be optional.')}</w:moveFrom></w:p>"
    )
    assert texts(saved(tmp_path, body)) == ["A fee must be at most 7."]


def test_a_formula_is_part_of_its_rule(tmp_path: Path) -> None:
    formula = "<m:oMath><m:r><m:t>5%</m:t></m:r></m:oMath>"
    body = f"<w:p>{run('A fee must be at most ')}{formula}{run('.')}</w:p>"
    assert texts(saved(tmp_path, body)) == ["A fee must be at most 5%."]


def test_a_power_does_not_join_its_base(tmp_path: Path) -> None:
    power = run("6", '<w:vertAlign w:val="superscript"/>')
    body = f"<w:p>{run('It must hold 10')}{power}{run(' titles.')}</w:p>"
    assert texts(saved(tmp_path, body)) == ["It must hold 10⁶ titles."]


def test_a_box_ends_its_title_unless_it_is_a_banner(tmp_path: Path) -> None:
    banner, title = (paragraph(text, formatting="<w:b/>") for text in ("Cards", "Example"))
    body = (
        table([title + paragraph("Ann must pay 5 EUR.")])
        + paragraph("A fee must be shown.")
        + table([banner])
        + paragraph("A card must be valid.")
    )
    assert [(rule.section, rule.text) for rule in rules_of(saved(tmp_path, body))] == [
        ("", "A fee must be shown."),
        ("Cards", "A card must be valid."),
    ]


def test_content_controls_are_read_and_the_contents_are_not(tmp_path: Path) -> None:
    contents = '<w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj></w:sdtPr>'
    body = (
        f"<w:sdt>{contents}<w:sdtContent>{paragraph('FR-1 Fees must be shown 3')}</w:sdtContent></w:sdt>"
        f"<w:sdt><w:sdtContent>{paragraph('FR-1 A fee must be shown.')}</w:sdtContent></w:sdt>"
    )
    assert stated(saved(tmp_path, body)) == [("FR-1", "A fee must be shown.")]


def test_headings_by_outline_level_or_bold(tmp_path: Path) -> None:
    body = (
        paragraph("Paying", '<w:outlineLvl w:val="0"/>')
        + paragraph("Cards", formatting="<w:b/>")
        + paragraph("A card must be valid.")
    )
    assert [(rule.section, rule.line) for rule in rules_of(saved(tmp_path, body))] == [("Paying > Cards", 3)]


@pytest.mark.parametrize(
    ("form", "pattern", "names"),
    [
        ("decimalZero", "REQ-%1", ["REQ-09", "REQ-10"]),
        ("chineseCounting", "第%1条", ["第九条", "第十条"]),
        ("decimal", "%1.", [None, None]),
    ],
)
def test_automatic_numbers(tmp_path: Path, form: str, pattern: str, names: list[str | None]) -> None:
    rules = ["A card must be valid.", "A fee must be shown."]
    body = "".join(paragraph(rule, NUMBERED) for rule in rules)
    assert stated(saved(tmp_path, body, counting(pattern, form, 9))) == list(zip(names, rules, strict=True))


def test_a_merged_cell_belongs_to_each_of_its_rows(tmp_path: Path) -> None:
    document = docx.Document()
    table = document.add_table(3, 3)
    rows = [["Role", "Action", "Allowed"], ["Clerk", "Refund", "no"], ["", "Sell", "yes"]]
    for row, cells in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, cells, strict=True):
            cell.text = text
    table.cell(1, 0).merge(table.cell(2, 0))
    assert texts(saved(tmp_path, "", document)) == ["Clerk | Refund | no", "Clerk | Sell | yes"]


def test_an_encrypted_document_is_refused(tmp_path: Path) -> None:
    path = saved(tmp_path, paragraph("A card must be valid."))
    plain = io.BytesIO(path.read_bytes())
    with path.open("wb") as file:
        OOXMLFile(plain).encrypt("secret", file)
    with pytest.raises(InputError, match=r"is encrypted.*without the password"):
        rules_of(path)


def test_a_document_that_unpacks_beyond_the_limit_is_refused(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    path = saved(tmp_path, paragraph("A fee must be paid."))
    monkeypatch.setattr(limits, "DOCUMENT_UNPACKED_BYTES", 1000)
    with pytest.raises(LimitError, match="unpacks to"):
        rules_of(path)
