import pytest

from truegreen.review.cases.cells import plain, split_references
from truegreen.review.cases.headers import header_meaning
from truegreen.review.cases.steps import paired


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *[(empty, "") for empty in (" - ", "BRAK", "brak.", "无", "N/A", "/", "<p>&nbsp;</p>")],
        ("0", "0"),
        ("Brak błędu", "Brak błędu"),
        ("<p>Type &quot;a&quot;</p><p>as <name></p>", 'Type "a"\nas <name>'),
        ("Type <script>alert(1)</script> if a < b", "Type <script>alert(1)</script> if a < b"),
        ("![](index.php?/attachments/get/1)", "[image]"),
        ('<img src="a.png">', "[image]"),
        ("**Save** 138****8000", "Save 138****8000"),
        ("a_x000D_\nb", "a\nb"),
    ],
)
def test_plain(text: str, expected: str) -> None:
    assert plain(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("BR-1, BR-2;BR-3\nBR-4、BR-5", ["BR-1", "BR-2", "BR-3", "BR-4", "BR-5"]),
        ("BR-1 BR-2 and 3.1", ["BR-1", "BR-2", "3.1"]),
        ("BR-1/BR-2", ["BR-1", "BR-2"]),
        ("BR-1..BR-4, BR-6 - BR-8", ["BR-1..BR-4", "BR-6 - BR-8"]),
        ("BR-7 (lock, unlock), REQ 8", ["BR-7 (lock, unlock)", "REQ 8"]),
        ("When the cart is empty, pay is off", ["When the cart is empty, pay is off"]),
    ],
)
def test_references(text: str, expected: list[str]) -> None:
    assert list(split_references(text)) == expected


@pytest.mark.parametrize(
    "mark", ["{}. ", "{}.", "{}) ", "{}、", "[{}]", "（{}）", "Step {}: ", "步骤{}：", "Krok {}. ", "{}-"]
)
@pytest.mark.parametrize("joint", ["\n", " ", "；"])
def test_results_are_paired_by_number(mark: str, joint: str) -> None:
    actions = joint.join(mark.format(number) + text for number, text in enumerate(["open", "pay", "go"], 1))
    steps, rest, _ = paired(actions, f"{mark.format(2)}paid{joint}{mark.format(3)}gone", "", True)
    assert [(one.action, one.expected) for one in steps] == [("open", ""), ("pay", "paid"), ("go", "gone")]
    assert rest == ""


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        ("①打开②点击", ["打开", "点击"]),
        ("1. Open 2. Type\n3. Save", ["Open", "Type", "Save"]),
        ("1.5 s after loading, click", ["1.5 s after loading, click"]),
        ("1. Set the count to 2.", ["Set the count to 2."]),
        ("1. Enter 2. 2. Save", ["Enter 2.", "Save"]),
        ("1. Enter 2.50 as price", ["Enter 2.50 as price"]),
        ("1. Fill in\n  1) name\n  2) mail\n2. Save", ["Fill in\n  1) name\n  2) mail", "Save"]),
        ("3-day trial starts", ["3-day trial starts"]),
        ("- open\n- pay", ["open", "pay"]),
        ("open\npay", ["open", "pay"]),
    ],
)
def test_steps_are_split(actions: str, expected: list[str]) -> None:
    assert [step.action for step in paired(actions, "", "", True)[0]] == expected


def test_a_list_of_final_results_belongs_to_the_case() -> None:
    steps, rest, _ = paired("1. a\n2. b\n3. c", "1. saved\n2. mailed", "", True)
    assert ([step.expected for step in steps], rest) == (["", "", ""], "saved\nmailed")


@pytest.mark.parametrize(
    ("part", "headers"),
    [
        ("id", ["TC #", "Test Case ID\n测试用例编号", "用例編號", "Nr przypadku", "L.p."]),
        ("title", ["TYTUŁ", "Tytul", "測試案例名稱", "用例标题*"]),
        ("steps", ["Test Step(s)", "操作步驟", "Czynnosci testowe", "测试步骤（必填）"]),
        ("expected", ["Expected Resutl", "Result (expected)", "預期結果", "Oczekiwany rezultat końcowy"]),
        ("references", ["Req. ID", "關聯需求", "Powiązane wymagania"]),
        ("preconditions", ["Pre-requisites", "Wymagania wstepne", "前置條件"]),
        ("other", ["Actual Results", "Result\n实际结果", "Result (Pass/Fail)", "Rzeczywisty wynik"]),
    ],
)
def test_headers(part: str, headers: list[str]) -> None:
    assert {one: (header_meaning(one) or [None])[0] for one in headers} == dict.fromkeys(headers, part)
