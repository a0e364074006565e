from pathlib import Path
from typing import Any

import pytest

from tests.support.case_files import Read
from truegreen.core.errors import InputError
from truegreen.review.cases.model import Case
from truegreen.review.cases.reader import read_cases

TABLE = "Title,Steps,Expected\nLogin,Open,A form\n"


def test_a_folder_stands_for_its_case_files(tmp_path: Path) -> None:
    (tmp_path / "more").mkdir()
    for name, text in {"a.csv": TABLE, "more/b.csv": TABLE, "README.md": "# Hi", "~$a.xlsx": "x"}.items():
        (tmp_path / name).write_text(text)
    reading = read_cases([str(tmp_path), str(tmp_path / "a.csv")])
    assert [case.id for case in reading.cases] == ["a.csv row 2", "b.csv row 2"]
    assert "found no cases in README.md" in reading.warnings[0]


def test_an_empty_folder(tmp_path: Path) -> None:
    with pytest.raises(InputError, match="No test cases found under"):
        read_cases([str(tmp_path)])


def test_one_tagged_scenario_shows_that_all_could_refer(tmp_path: Path) -> None:
    (tmp_path / "a.feature").write_text("Feature: F\nScenario: A\nWhen a")
    assert [case.can_refer for case in read_cases([str(tmp_path)]).cases] == [False]
    (tmp_path / "b.feature").write_text("Feature: F\n@REQ-1\nScenario: B\nWhen b")
    assert [case.can_refer for case in read_cases([str(tmp_path)]).cases] == [True, True]


def test_json_goes_to_its_reader(read: Read) -> None:
    reading = read("[1]", "a.json", json_reader=lambda text, path: [Case(text, path=path)])
    assert (reading.cases[0].id, reading.sources[0].format) == ("[1]", "JSON")


def test_csv_saved_as_xls(read: Read) -> None:
    assert read(TABLE.replace(",", "\t"), "a.xls").cases[0].results == ["A form"]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("%PDF-1.4", {}, "is a PDF"),
        ("ID,Title,Steps\n", {}, "a header and no test cases"),
        ("ID,Name,Price\n1,Tea,4", {}, "No test cases found"),
        ("just words", {}, "holds no table"),
        (TABLE, {"mapping": ["colour=A"]}, "names no part of a case"),
        (TABLE, {"mapping": ["steps=Z"]}, "names no column"),
        (TABLE, {"sheets": ["One"]}, "names no sheet"),
        (TABLE, {"encoding": "nope"}, "is no encoding"),
    ],
)
def test_errors_name_the_cause(read: Read, text: str, options: dict[str, Any], message: str) -> None:
    with pytest.raises(InputError, match=message):
        read(text, **options)


def test_cells_in_errors_are_masked(read: Read) -> None:
    with pytest.raises(InputError, match="No test cases found") as caught:
        read("password=Hunter2!x9,other\na,b")
    assert "Hunter2" not in str(caught.value)
