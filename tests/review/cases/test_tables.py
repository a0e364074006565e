import csv
import io
import random
from pathlib import Path

import pytest
import xlsxwriter
from PIL import Image

from tests.support.case_files import Read, counts, pairs
from truegreen.core.errors import InputError
from truegreen.review.cases.reader import read_cases


def test_a_workbook_with_a_cover_a_title_and_merged_cells(read_book: Read) -> None:
    cases = """
        商城测试用例
        Module~模块|Test Case ID~用例编号|Title~标题|Steps~操作步骤|Expected~预期结果|测试结果
        登录|TC-1|登录成功|打开页面|进入首页|通过
        |||输入密码||
        |TC-2|密码错误|1.打开 2.输入|1.显示 2.提示|失败
    """
    reading = read_book({"封面": "项目名称|商城\n版本|1.0", "用例": cases}, "A1:F1 A3:A5 B3:B4 C3:C4 E3:E4")
    first, second = reading.cases
    assert (pairs(first), first.expected) == ([("打开页面", ""), ("输入密码", "")], "进入首页")
    assert (second.module, second.sheet, second.row, second.others) == (
        "登录",
        "用例",
        5,
        {"测试结果": "失败"},
    )
    assert reading.sources[0].header_row == 2
    assert reading.sources[0].columns["expected"] == "E: Expected 预期结果"
    assert '"封面" (2 rows)' in reading.warnings[-1]


@pytest.mark.parametrize(
    ("header", "merges", "top"),
    [
        ("ID|Title|Test steps|\n||Action|Expected", "A1:A2 B1:B2 C1:D1", 1),
        ("ID|Title|Details|\n||Steps|Expected", "", 1),
        ("ID|Title|Steps|Expected\n编号|标题|步骤|预期", "", 1),
        ("Basics||Execution|\nID|Title|Steps|Expected", "A1:B1 C1:D1", 2),
    ],
)
def test_headers_of_two_rows(read_book: Read, header: str, merges: str, top: int) -> None:
    reading = read_book({"S": f"{header}\nT-1|Login|Open it|It opens"}, merges)
    assert [(case.id, case.title, pairs(case)) for case in reading.cases] == [
        ("T-1", "Login", [("Open it", "It opens")])
    ]
    assert reading.sources[0].header_row == top


def test_sections_totals_and_repeated_headers_are_no_cases(read: Read) -> None:
    header = "ID;Tytuł;Kroki;Oczekiwany wynik\n"
    reading = read(f"{header}1. Logowanie\nT1;A;x;y\n\n{header}Koszyk\nT2;B;x;y\nT3\n;Sam tytuł\nRazem;4\n")
    assert [(case.id, case.module) for case in reading.cases] == [
        ("T1", "1. Logowanie"),
        ("T2", "Koszyk"),
        ("T3", "Koszyk"),
        ("row 9", "Koszyk"),
    ]
    assert reading.warnings[0].endswith("passed over rows 2, 6 (section headings); row 10 (totals).")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ID,Title,Steps\nA1,x,a\nA1,y,b", [("A1", 1), ("A1", 1)]),
        ("ID,Title,Steps\nA1,x,a\nA1,x,a", [("A1", 1), ("A1", 1)]),
        ("ID,Title,Steps\nA1,x,1. a 2. b\nA1,x,1. c 2. d", [("A1", 2), ("A1", 2)]),
        ("ID,Title,Steps\nA1,x,a\nA2,y,b\nA1,x,c", [("A1", 1), ("A2", 1), ("A1", 1)]),
        ("ID,Title,Steps\nA1,x,1. a 2. b\n,,1. c 2. d", [("A1", 2), ("row 3", 2)]),
        ("ID,Title,Steps\nA1,x,a\n,x,b", [("A1", 1), ("row 3", 1)]),
        ("Title,Steps\nx,a\nx,b", [("row 2", 1), ("row 3", 1)]),
        ("Title,Step,Action\nx,1,a\nx,2,b\nx,1,c", [("row 2", 2), ("row 4", 1)]),
        ("Title,No.,Action\nx,1,a\n,2,b\ny,1,c", [("row 2", 2), ("row 4", 1)]),
        ("Steps,Expected\na,b\nc,d", [("row 2", 1), ("row 3", 1)]),
        ("Lp.,Tytuł,Kroki\n1,x,a\n2\n3", [("1", 1)]),
        ("ID,Title,Step 1,Expected 1,Step 2,Expected 2\nA1,x,a,b,c,d\nA2,y,a,b,,", [("A1", 2), ("A2", 1)]),
        ("ID,Title,Steps,Expected\nT1,Title,Steps,Expected\n2,Name,Action,Result", [("T1", 1), ("2", 1)]),
        ("Title,Steps,Expected\nTotal,Add,Sum is 5\nOther,Pay,Paid", [("row 2", 1), ("row 3", 1)]),
    ],
)
def test_rows_are_grouped(read: Read, text: str, expected: list[tuple[str, int]]) -> None:
    assert counts(read(text)) == expected


def test_every_layout_of_one_suite_reads_alike(read: Read) -> None:
    chance = random.Random(7)
    headers = [
        "ID Title Steps Expected Actual",
        "编号 标题 步骤 预期 实际结果",
        "ID Tytuł Kroki Oczekiwane Wynik",
    ]
    for _ in range(120):
        suite = [
            (f"TC-{case}", [(f"do {case}x{step}", f"see {step}") for step in range(chance.randint(1, 4))])
            for case in range(chance.randint(1, 5))
        ]
        layout = chance.choice(["one row", "blank id", "repeated id"])
        rows = [chance.choice(headers).split()]
        for name, steps in suite:
            if layout == "one row":
                cells = [
                    "\n".join(f"{at}. {one[side]}" for at, one in enumerate(steps, 1)) for side in (0, 1)
                ]
                rows.append([name, f"About {name}", *cells, "it broke"])
            for at, step in enumerate(steps if layout != "one row" else ()):
                names = ["", ""] if at and layout == "blank id" else [name, f"About {name}"]
                rows.append([*names, *step, "it broke"])
        order, file = chance.sample(range(5), 5), io.StringIO()
        csv.writer(file, delimiter=chance.choice(",;\t")).writerows([row[at] for at in order] for row in rows)
        assert [(case.id, pairs(case)) for case in read(file.getvalue()).cases] == suite


@pytest.mark.parametrize("other", ["Actual", "Status", "Rezultat", "Wynik", "实际结果", "测试结果"])
def test_what_happened_never_fills_an_empty_expectation(read: Read, other: str) -> None:
    assert read(f"ID,Steps,{other},Expected\n1,Open,The page opened,").cases[0].results == []


def test_a_lone_result_column_is_judged_by_its_content(read: Read) -> None:
    assert read("ID,Kroki,Rezultat\n1,Otwórz,Zaliczony").cases[0].results == []
    reading = read("ID,Kroki,Rezultat\n1,Otwórz,Widać stronę")
    assert reading.cases[0].results == ["Widać stronę"]
    assert 'took C "Rezultat" for the expected results' in reading.warnings[0]


def test_polish_data_is_a_date(read: Read) -> None:
    (case,) = read("ID,Data,Kroki,Oczekiwane\n1,05.03.2024,a,b").cases
    assert (case.steps[0].data, case.others) == ("", {"Data": "05.03.2024"})


def test_ambiguous_columns_are_named_and_mapped(read: Read) -> None:
    text = "ID,Steps,Expected result,Expected outcome\n1,Open,first,second"
    with pytest.raises(InputError, match=r'C "Expected result", D "Expected outcome".*--map expected=D'):
        read(text)
    for column, results in [("D", ["second"]), ("expected RESULT", ["first"]), ("", [])]:
        assert read(text, mapping=[f"expected={column}"]).cases[0].results == results
    with pytest.raises(InputError, match=r'--map expected="Outcom" names no column.*A "ID"'):
        read(text, mapping=["expected=Outcom"])


def test_unknown_headers_take_a_mapping(read: Read) -> None:
    text = "Fall,Schritte,Ergebnis\nAnmeldung,Seite öffnen,Formular erscheint"
    with pytest.raises(InputError, match=r'B "Schritte".*--map'):
        read(text)
    for mapping in (
        ["title=A", "steps=B", "expected=C"],
        ["title=Fall", "steps=Schritte", "result=Ergebnis"],
    ):
        (case,) = read(text, mapping=mapping).cases
        assert (case.title, pairs(case)) == ("Anmeldung", [("Seite öffnen", "Formular erscheint")])
    with pytest.raises(InputError, match=r'expected results\. It may be C "Ergebnis".*--map expected=C'):
        read(text.replace("Fall,Schritte", "Title,Steps"))


def test_a_mapped_file_with_no_header_keeps_its_first_row(read: Read) -> None:
    reading = read("TC-1,Open it,It opens\nTC-2,Pay,Paid", mapping=["id=A", "steps=B", "expected=C"])
    assert counts(reading) == [("TC-1", 1), ("TC-2", 1)]


def test_a_form_on_each_sheet(read_book: Read) -> None:
    form = """
        Test Case ID|TC-{0}|Priority|High
        Title|Login {0}|Tester|Ann
        Preconditions|An account
        Step #|Step Details|Expected Results|Actual Results
        1|Open|A form|As expected
        2|Log in|The start page|
        Postconditions|Logged in
    """
    cases = read_book({"One": form.format(1), "Two": form.format(2)}).cases
    assert [(case.id, case.title, case.priority, case.preconditions) for case in cases] == [
        ("TC-1", "Login 1", "High", "An account"),
        ("TC-2", "Login 2", "High", "An account"),
    ]
    assert pairs(cases[1]) == [("Open", "A form"), ("Log in", "The start page")]


def test_stacked_forms_and_a_case_in_each_column(read: Read) -> None:
    stacked = (
        "用例编号,A1\n操作步骤,1.打开 2.点击\n预期结果,成功\n\n用例编号,A2\n操作步骤,退出\n预期结果,回到首页"
    )
    assert counts(read(stacked)) == [("A1", 2), ("A2", 1)]
    assert counts(read("ID,A1,A2\nSteps,open,1. a 2. b\nExpected,x,y")) == [("A1", 1), ("A2", 2)]


def test_sheets_are_chosen_and_places_are_unique(read_book: Read) -> None:
    table, bugs = "Title|Steps|Expected\nx|a|b", "Bug ID|Title|Steps|Expected\nB-1|x|a|b"
    sheets = {"One": table, "Two": table, "Bugs": bugs}
    assert counts(read_book(sheets)) == [("One row 2", 1), ("Two row 2", 1)]
    assert [case.sheet for case in read_book(sheets, sheets=["two", "Bugs"]).cases] == ["Two", "Bugs"]
    with pytest.raises(InputError, match=r'names no sheet\. Choose from "One", "Two", "Bugs"'):
        read_book(sheets, sheets=["Three"])


def test_a_picture_fills_its_cell(tmp_path: Path) -> None:
    Image.new("RGB", (4, 4)).save(tmp_path / "a.png")
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["ID", "Steps", "Expected"])
        sheet.write_row(1, 0, [1, "Open"])
        sheet.insert_image(1, 2, str(tmp_path / "a.png"))
    (case,) = read_cases([str(tmp_path / "a.xlsx")]).cases
    assert (case.id, case.results) == ("1", ["[image]"])


def test_a_help_sheet_is_no_form(read_book: Read) -> None:
    legend = "ID|A unique number for the case\nTitle|A short name\nSteps|What to do\nExpected|What to see"
    reading = read_book({"Cases": "ID|Steps|Expected\nA1|a|b", "Columns": legend})
    assert counts(reading) == [("A1", 1)]
    assert '"Columns" (4 rows)' in reading.warnings[0]


def test_a_case_full_of_header_words_is_no_header(read: Read) -> None:
    row = "页面,查看步骤,输入admin,符合预期\n"
    assert len(read(f"模块,标题,步骤,预期\n{row}{row}").cases) == 2


def test_mapped_letters_leave_the_cover_alone(read_book: Read) -> None:
    sheets = {"Deckblatt": "Projekt|Laden\nAutor|Ann", "Fälle": "Fall|Schritte|Ergebnis\na|b|c"}
    reading = read_book(sheets, mapping=["title=A", "steps=B", "expected=C"])
    assert [case.sheet for case in reading.cases] == ["Fälle"]
