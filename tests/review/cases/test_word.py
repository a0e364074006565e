"""What is special to cases in Word documents."""

import zipfile

import pytest

from tests.review.requirements.reading import texts
from tests.support.case_files import pairs
from tests.support.word_files import NUMBERED, counting, paragraph, run, saved, table
from truegreen.review.cases.reader import read_cases

HEADER = ["ID", "Steps", "Expected result"]


def cases_in(path):
    return [(case.id, pairs(case)) for case in read_cases([str(path)]).cases]


def test_a_case_reads_as_word_shows_it(tmp_path):
    prompt = f"<w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{paragraph('Click here')}</w:sdtContent>"
    name = f"<w:p>{run('TC')}<w:r><w:noBreakHyphen/></w:r>{run('1')}</w:p>"
    action = f"<w:p>{run('Pay')}{run(' twice', '<w:vanish/>')}<w:moveFrom>{run(' again')}</w:moveFrom></w:p>"
    path = saved(tmp_path, table(HEADER, [name, action, f"<w:sdt>{prompt}</w:sdt>"]))
    assert cases_in(path) == [("TC-1", [("Pay", "")])]


@pytest.mark.parametrize(("pattern", "names"), [("TC-%1", ["TC-7", "TC-8"]), ("%1.", ["7", "8"])])
def test_an_automatic_number_is_the_id_of_its_row(tmp_path, pattern, names):
    rows = [[paragraph("", NUMBERED), action, "Done"] for action in ("Pay", "Leave")]
    path = saved(tmp_path, table(HEADER, *rows), counting(pattern, start=7))
    assert cases_in(path) == [(names[0], [("Pay", "Done")]), (names[1], [("Leave", "Done")])]


@pytest.mark.parametrize("style", ['<w:pStyle w:val="Heading2"/>', ""])
def test_an_automatic_number_is_the_id_of_its_heading(tmp_path, style):
    fields = paragraph("Steps: Pay") + paragraph("Expected result: Done")
    body = "".join(paragraph(title, style + NUMBERED, "<w:b/>") + fields for title in ("Card", "Cash"))
    cases = read_cases([str(saved(tmp_path, body, counting("TC-%1")))]).cases
    assert [(case.id, case.title) for case in cases] == [("TC-1", "Card"), ("TC-2", "Cash")]


@pytest.mark.parametrize(
    ("between", "result"),
    [
        (paragraph("Note: use staging"), ""),
        (table([paragraph("Note", formatting="<w:b/>") + paragraph("Use staging.")]), ""),
        (paragraph("Expected result: Open"), "Open"),
    ],
)
def test_the_steps_go_on_after_what_stands_between_them(tmp_path, between, result):
    case = paragraph("Steps:") + paragraph("Enter", NUMBERED) + between + paragraph("Pay", NUMBERED)
    body = "".join(paragraph(f"{name} Paying", formatting="<w:b/>") + case for name in ("TC-1", "TC-2"))
    steps = [("Enter", result), ("Pay", "")]
    assert cases_in(saved(tmp_path, body, counting("%1."))) == [("TC-1", steps), ("TC-2", steps)]


def test_a_table_of_steps_may_stand_in_a_cell(tmp_path):
    steps = table(["#", "Action", "Expected result"], ["1", "Enter", "Open"], ["2", "Pay", "Done"])
    path = saved(tmp_path, table(["ID", "TC-1"], ["Title", "Paying"], ["Steps", steps]))
    assert cases_in(path) == [("TC-1", [("Enter", "Open"), ("Pay", "Done")])]


def test_a_corrected_value_is_read_as_corrected(tmp_path):
    action = f"<w:p>{run('Pay ')}{run('5', '<w:strike/>')}{run('7')}</w:p>"
    assert cases_in(saved(tmp_path, table(HEADER, ["TC-1", action, "Done"]))) == [
        ("TC-1", [("Pay 7", "Done")])
    ]


def test_a_text_box_is_read_once(tmp_path):
    box = f"<w:drawing><w:txbxContent>{paragraph('Pay')}</w:txbxContent></w:drawing>"
    both = f"<c:Choice>{box}</c:Choice><c:Fallback>{box}</c:Fallback>"
    space = "http://schemas.openxmlformats.org/markup-compatibility/2006"
    action = f'<w:p><w:r><c:AlternateContent xmlns:c="{space}">{both}</c:AlternateContent></w:r></w:p>'
    assert cases_in(saved(tmp_path, table(HEADER, ["TC-1", action, "Done"]))) == [("TC-1", [("Pay", "Done")])]


def test_a_repeated_template_starts_a_case_although_its_labels_are_unknown(tmp_path):
    body = "".join(
        table(["Nummer/Rang", name], ["Verfasser", "Ann"], ["Procedure", "Expected result"], [action, "Done"])
        + paragraph("")
        for name, action in (("A1", "Pay"), ("A2", "Leave"))
    )
    assert [steps for _, steps in cases_in(saved(tmp_path, body))] == [[("Pay", "Done")], [("Leave", "Done")]]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("word/document.xml", "word/document2.xml"),
        (
            "schemas.openxmlformats.org/wordprocessingml/2006/main",
            "purl.oclc.org/ooxml/wordprocessingml/main",
        ),
        (
            "openxmlformats-officedocument.wordprocessingml.document.main",
            "ms-word.document.macroEnabled.main",
        ),
        ('Target="webSettings.xml"', 'Target="NULL"'),
    ],
    ids=["from the web", "strict", "with macros", "with a dead link"],
)
def test_each_way_of_saving_gives_the_same_cases_and_rules(tmp_path, old, new):
    body = paragraph("A card must be valid.") + table(HEADER, ["TC-1", "Pay", "Done"])
    plain, other = saved(tmp_path, body), tmp_path / "other.docx"
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(other, "w") as copy:
        parts = {name: source.read(name) for name in source.namelist()}
        assert any(old.encode() in data for data in parts.values())
        for name, data in parts.items():
            copy.writestr(name.replace(old, new), data.replace(old.encode(), new.encode()))
    assert cases_in(other) == [("TC-1", [("Pay", "Done")])]
    assert texts(other) == texts(plain) and "A card must be valid." in texts(other)
