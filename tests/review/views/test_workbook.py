import io
import zipfile

import openpyxl
import pytest
from msgspec.structs import replace
from python_calamine import CalamineWorkbook

from tests.review.views.reviews import HOSTILE, outcome, unchecked
from truegreen.core.text import printable
from truegreen.review.views import sheets
from truegreen.review.views.workbook import to_workbook


def opened(whole):
    return openpyxl.load_workbook(io.BytesIO(to_workbook(whole)))


def records(sheet):
    header, *rows = sheet.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def titled(titles):
    whole = outcome(vague=len(titles))
    whole.cases[3:] = [
        replace(case, title=title) for case, title in zip(whole.cases[3:], titles, strict=True)
    ]
    return whole


@pytest.fixture(scope="module")
def book():
    return opened(outcome())


def test_a_finding_has_its_case_its_words_and_room_for_an_answer(book):
    sheet = book["Findings"]
    assert records(sheet)[1] == {
        "Case or requirement": "TC-4",
        "Title": "Apply a coupon",
        "File": "cases.xlsx",
        "Sheet": "Cart",
        "Row": 5,
        "Rule": "TCR-003 vague-expected-result",
        "Severity": "error",
        "Status": "failed",
        "What it says": "Works fine",
        "Finding": "Say what is seen.",
        "See also": None,
        "Author's answer": None,
        "Comment": None,
    }
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("B2", "A1:M10")
    assert sheet.data_validations.dataValidation[0].formula1 == '"Fixed,Will fix,Not a defect"'


def test_a_case_has_its_steps_its_score_and_what_to_fix(book):
    cleared, repeated, unscored, _ = records(book["Cases"])
    assert cleared["Steps"] == "1. Open the cart\n2. Pay by card"
    assert cleared["Expected result"] == "1. It holds one book\n2. The order is paid"
    assert (cleared["Score"], cleared["What to fix"]) == (100, None)
    assert repeated["What to fix"] == "[warning] It repeats another.\n[suggestion] Shorten the title."
    assert book["Cases"].row_dimensions[2].height == 30
    assert (unscored["Score"], unscored["Requirement"]) == ("No score", "R9")


def test_coverage_questions_rules_and_versions(book):
    assert [(one["Status"], one["Cases"], one["Similar cases"]) for one in records(book["Coverage"])[:3]] == [
        ("✓ covered", "TC-1, TC-2", None),
        ("! unproven", "TC-4", None),
        ("≈ likely", None, "TC-3"),
    ]
    assert [one["Question"] for one in records(book["Questions for the business"])] == [
        "How long is in time?"
    ]
    rules = {one["Rule"]: one for one in records(book["Rules"])}
    assert (rules["TCR-030"]["Result"], rules["TCR-100"]["Layer"]) == ("Not checked", "version layer")
    assert {"Component": "checklist", "Version": "1.2.0"} in records(book["Versions"])


@pytest.mark.parametrize(
    ("language", "names"),
    [("zh", ["概要", "问题", "用例"]), ("pl", ["Podsumowanie", "Uwagi", "Przypadki"])],
)
def test_languages(language, names):
    book = opened(unchecked(language))
    assert book.sheetnames[:3] == names
    assert any("TCR-030" in str(text) for _, text in book.worksheets[0].values)


def test_no_cell_of_any_sheet_is_a_formula_or_a_link():
    data = to_workbook(outcome(extra=HOSTILE))
    book = openpyxl.load_workbook(io.BytesIO(data))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.value is not None]
    assert {cell.data_type for cell in cells} == {"s", "n"} and not any(cell.hyperlink for cell in cells)
    assert {cell.number_format for cell in cells if cell.data_type == "s"} == {"@"}
    assert book["Cases"]["B2"].value == "Pay by card" + printable(HOSTILE)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        assert not any(b"<f>" in archive.read(name) for name in archive.namelist())


def test_their_text_comes_back_as_they_wrote_it():
    formulas = ["=1+1", "+48 600", "-2", "@SUM(A1)", "{=A1}", " =A1", '=HYPERLINK("http://a.test")']
    others = [
        "007",
        "1e5",
        "2026-01-02",
        "TRUE",
        "http://a.test",
        "<r><t>x</t></r>",
        "a_x000D_b",
        "_x000D_x000A_",
    ]
    data = to_workbook(titled(formulas + others))
    rows = CalamineWorkbook.from_filelike(io.BytesIO(data)).get_sheet_by_name("Cases").to_python()
    assert [row[1] for row in rows[4:]] == formulas + others
    cells = openpyxl.load_workbook(io.BytesIO(data))["Cases"]["B"][4:]
    assert [cell.quotePrefix for cell in cells] == [True] * len(formulas) + [False] * len(others)
    assert {cell.data_type for cell in cells} == {"s"}


def test_what_excel_cannot_hold_is_cut_and_told(monkeypatch):
    monkeypatch.setattr(sheets, "MOST_ROWS", 12)
    book = opened(titled(["a" * 40_000, "😀" * 20_000, "b" * 32_767, "c"]))
    plain, wide, whole, _ = (cell.value for cell in book["Cases"]["B"][4:])
    assert len(plain) == 32_767 and plain.endswith("the whole text has 40,000 characters]")
    assert len(wide.encode("utf-16-le")) <= 2 * 32_767 and wide.endswith("20,000 characters]")
    assert whole == "b" * 32_767
    told = [text for label, text in book["Summary"].values if label == "Cut to fit Excel"]
    assert [text.split(",")[0] for text in told] == ["2 cells were too long", "1 row did not fit"]
