import csv
import datetime
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msoffcrypto.format.ooxml import OOXMLFile

from truegreen.core import limits
from truegreen.core.errors import InputError, LimitError
from truegreen.review.files.sheets import read_sheets


def saved(cells: dict[str, object], merge: str = "") -> bytes:
    book, file = openpyxl.Workbook(), io.BytesIO()
    for place, value in cells.items():
        book.active[place] = value
    if merge:
        book.active.merge_cells(merge)
    book.save(file)
    return file.getvalue()


def rows_of(text: str) -> list[list[str]]:
    return read_sheets(text.encode(), "a.csv")[0].rows


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.lists(st.text('ab 1,;|"\n', max_size=12).map(str.strip), min_size=3, max_size=3), max_size=6),
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n"]),
)
def test_what_a_csv_writer_wrote_is_read_back(body: list[list[str]], separator: str, line_end: str) -> None:
    rows, file = [["ID", "Steps", "Expected"], *body], io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator=line_end).writerows(rows)
    assert rows_of(file.getvalue()) == rows


@pytest.mark.parametrize(
    ("text", "second"),
    [
        ("sep=;\na,b;c\n1,2;3\n", ["1,2", "3"]),
        ("a,b\r1,2\r", ["1", "2"]),
        ("a,b\r\n1. x\r2. y,z\r\n", ["1. x\n2. y", "z"]),
        ('a, b\n1, "x, y"\n', ["1", "x, y"]),
        ('a,b\n1,"Save" is shown\n', ["1", "Save is shown"]),
    ],
)
def test_separated_text(text: str, second: list[str]) -> None:
    assert rows_of(text)[1] == second


@pytest.mark.parametrize("text", ['a,b\n1,"cut', 'a,b\n1,"open\n2,"next"\n3,c\n'])
def test_an_open_quote_does_not_swallow_rows(text: str) -> None:
    with pytest.raises(InputError, match="line 2 is not closed"):
        rows_of(text)


def test_cells_keep_their_place_and_read_as_shown() -> None:
    cells = {"B2": 1.0, "C2": 0.1 + 0.2, "D2": datetime.datetime(2024, 3, 5), "E2": True, "B3": 13800138000}
    (sheet,) = read_sheets(saved(cells, "B3:C4"), "named.csv")
    assert sheet.rows[1] == ["", "1", "0.3", "2024-03-05", "TRUE"]
    assert sheet.rows[2][1] == "13800138000"
    assert sheet.merged == [(2, 1, 3, 2)]


def test_html_saved_as_xls() -> None:
    page = "<html><table><tr><td rowspan=2>a<td><ol><li><p>x<li>y</ol><tr><td>b<br>c</table>"
    (sheet,) = read_sheets(page.encode(), "a.xls")
    assert sheet.rows == [["a", "1. x\n2. y"], ["", "b\nc"]]
    assert sheet.merged == [(0, 0, 1, 0)]


def test_xml_saved_as_xls() -> None:
    text = """<?xml version="1.0"?><Workbook xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
    <Worksheet ss:Name="S"><Table><Row ss:Index="2"><Cell ss:Index="2"><Data>a</Data></Cell></Row></Table>
    </Worksheet></Workbook>"""
    (sheet,) = read_sheets(text.encode(), "a.xls")
    assert (sheet.name, sheet.rows) == ("S", [[], ["", "a"]])


def test_opendocument() -> None:
    file, space = io.BytesIO(), "urn:oasis:names:tc:opendocument:xmlns"
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content xmlns:office="{space}:office:1.0" xmlns:table="{space}:table:1.0" '
            f'xmlns:text="{space}:text:1.0"><office:body><office:spreadsheet><table:table table:name="S">'
            '<table:table-row><table:table-cell office:value-type="string"><text:p>Kroki</text:p>'
            "</table:table-cell></table:table-row></table:table></office:spreadsheet></office:body>"
            "</office:document-content>",
        )
    assert read_sheets(file.getvalue(), "a.ods")[0].rows == [["Kroki"]]


def test_an_encrypted_workbook() -> None:
    locked = io.BytesIO()
    OOXMLFile(io.BytesIO(saved({"A1": "a"}))).encrypt("secret", locked)
    with pytest.raises(InputError, match=r"a\.xlsx is encrypted"):
        read_sheets(locked.getvalue(), "a.xlsx")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf\r\n", "is empty"),
        (b"%PDF-1.7\n", "is a PDF"),
        (b"\x89PNG\r\n", "is an image"),
        (b"PK\x03\x04 and no more", "damaged or cut off"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + b"\0" * 600, "damaged or cut off"),
        (b'<?xml version="1.0"?><!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>', "declares XML entities"),
    ],
)
def test_unusable_files_name_the_cause(data: bytes, message: str) -> None:
    with pytest.raises(InputError, match=message):
        read_sheets(data, "a.xlsx")


def test_limits(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(limits, "SHEET_CELLS", 1000)
    with pytest.raises(LimitError, match="stray cell"):
        read_sheets(saved({"A1": "a", "Z100": "b"}), "a.xlsx")
    monkeypatch.setattr(limits, "DOCUMENT_UNPACKED_BYTES", 1000)
    with pytest.raises(LimitError, match="unpacks to"):
        read_sheets(saved({"A1": "a"}), "a.xlsx")
