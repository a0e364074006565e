from pathlib import Path

import docx
import pytest

from tests.support.case_files import Read, counts, pairs
from truegreen.core.errors import InputError
from truegreen.review.cases.reader import read_cases

LAYOUTS = [
    "## TC-{0}: Login\n**Requirement:** BR-1\n**Steps:**\n1. Open\n2. Send\n**Expected result:** Sent\n---",
    "## TC-{0} – Login\n- **Wymaganie**: BR-1\n- **Kroki**:\n  1. Open\n  2. Send\n- **Oczekiwane**: Sent",
    "## Login\n- 用例编号：TC-{0}\n- 关联需求：BR-1\n- 测试步骤：1.Open；2.Send\n- 预期结果：Sent",
    "## 1.{0} TC-{0} Login\n### Requirement\nBR-1\n### Steps\n- Open\n- Send\n### ✅ Expected\nSent",
    "**TC-{0}: Login**\n\nRequirement: BR-1\n\nSteps:\n\n1. Open\n2. Send\n   - Expected: Sent",
    "## [TC-{0}] Login\nRefs: BR-1\n\n|#|Action|Expected|\n|-|-|-|\n|1|Open|-|\n|2|Send|Sent|",
    "|ID|TC-{0}|\n|-|-|\n|Title|Login|\n|Requirement|BR-1|\n|Steps|1. Open<br>2. Send|\n|Expected|Sent|",
    "## TC-{0} Login\n|Pole|Wartość|\n|-|-|\n|**Wymaganie**|BR-1|\n|Kroki|1.Open 2.Send|\n|Oczekiwane|Sent|",
    "|ID|Title|Req|Steps|Expected|\n|-|-|-|-|-|\n|TC-{0}|Login|`BR-1`|1. Open<br>2. Send|Sent|",
    "|ID|Title|Req|Steps|Expected|\n\n|-|-|-|-|-|\n\n|TC-{0}|Login|BR-1|1. Open<br>2. Send|Sent|",
    "## TC-{0} Login\nRequirement: BR-1\n\nStep 1: Open\nStep 2: Send\nExpected: Sent",
    "## TC-{0} Login\nRequirement: BR-1\n```gherkin\nGiven Open\nWhen Send\nThen Sent\n```",
    "## TC-{0} Login\nRequirement: BR-1\n- **Given** Open\n- **When** Send\n- **Then** Sent",
    "ID: TC-{0}\nTitle: Login\nRequirement: BR-1\nSteps:\n1. Open\n2. Send\n\nExpected: Sent",
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_markdown_layouts(read: Read, layout: str) -> None:
    cases = read(f"# Shop\n\nSome words.\n\n{layout.format(1)}\n\n{layout.format(2)}\n", "a.md").cases
    assert [(case.id, case.title, case.references, case.actions, case.results) for case in cases] == [
        (name, "Login", ("BR-1",), ["Open", "Send"], ["Sent"]) for name in ("TC-1", "TC-2")
    ]
    assert [case.can_refer for case in cases] == [True, True]


def test_a_heading_with_an_id_is_a_case_and_others_are_named(read: Read) -> None:
    text = "# Cart\nPreconditions: Logged in\n## TC-1 Add\nSteps: Add\n## TC-2 Empty\n## Glossary\nWords"
    reading = read(text, "a.md")
    assert [(case.id, case.row, case.module, case.preconditions) for case in reading.cases] == [
        ("TC-1", 3, "Cart", "Logged in"),
        ("TC-2", 5, "Cart", "Logged in"),
    ]
    assert '"Glossary" (line 6)' in reading.warnings[0]


@pytest.mark.parametrize(
    ("text", "actions", "results"),
    [
        ("1. Open\n\n> Note: use staging\n\n2. Send\n\nExpected: Sent", ["Open", "Send"], ["Sent"]),
        ("1. Open\n\nTest data: Ann\n\n2. Send\n\nExpected: Sent", ["Open", "Send"], ["Sent"]),
        ("1. Open\n\nExpected: Shown\n\n2. Send\n\nExpected: Sent", ["Open", "Send"], ["Shown", "Sent"]),
        ("1. Open\n\nExpected:\n\n2. Shown", ["Open"], ["Shown"]),
        ("1. Open\n\nNotes: two\n\n1. Slow\n2. Old\n\nExpected: Shown", ["Open"], ["Shown"]),
        ("1. Open\n\nExpected: Shown\n\nPostconditions:\n\n2. Signed out", ["Open"], ["Shown"]),
        ("1. Type `~~old~~`\n\nExpected: ~~Saved~~ Struck", ["Type ~~old~~"], ["Struck"]),
        ("1. Type\n\nExpected:\n\n```\na ~~b~~\n```", ["Type"], ["a ~~b~~"]),
        ("1. Pay ~~5~~ 7\n\nExpected: Paid", ["Pay 7"], ["Paid"]),
    ],
)
def test_what_is_a_step(read: Read, text: str, actions: list[str], results: list[str]) -> None:
    (case,) = read(f"## TC-1 Login\n\nSteps:\n\n{text}", "a.md").cases
    assert (case.actions, case.results) == (actions, results)


def test_a_numbered_case_is_not_the_next_step(read: Read) -> None:
    text = "## TC-1 Add\nSteps:\n\n1. Open\n\nPriority: high\n\n2. TC-2 Empty\n\nSteps: Leave"
    assert counts(read(text, "a.md")) == [("TC-1", 1), ("TC-2", 1)]


@pytest.mark.parametrize("entry", ["- [TC-{0} Login](#tc-{0})", "TC-{0} Login .... 3\n"])
def test_a_table_of_contents_holds_no_cases(read: Read, entry: str) -> None:
    contents = "\n".join(entry.format(number) for number in (1, 2))
    text = f"## Contents\n{contents}\n## TC-1 Login\nSteps: Open\n## TC-2 Login\n## TC-2 Login"
    assert counts(read(text, "a.md")) == [("TC-1", 1), ("TC-2", 0), ("TC-2", 0)]


def test_labels_among_the_data_start_no_case(read: Read) -> None:
    text = "## TC-1 Add\n**Test data:**\n- Name: Ann\n- ID: 7\n\n**Steps:** Type <name>"
    (case,) = read(text, "a.md").cases
    assert (case.title, case.steps[0].data, case.actions) == ("Add", "- Name: Ann\n- ID: 7", ["Type <name>"])


def test_a_requirements_document_holds_no_cases(read: Read) -> None:
    text = "## US-1 Pay\nAcceptance criteria:\n- It must work\n\n|ID|Name|\n|-|-|\n|BR-1|Limit|"
    with pytest.raises(InputError, match="No test cases found"):
        read(text, "a.md")


def test_word(tmp_path: Path) -> None:
    document = docx.Document()
    for rows in ([["ID", "Kroki", "Oczekiwany wynik"], ["PT-1", "a\nb", "c"]], [["PT-2", "d", "e"]]):
        table = document.add_table(0, 3)
        for row in rows:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
    document.add_heading("PT-3 Logowanie", 2)
    document.add_paragraph().add_run("Kroki").bold = True
    for text in ("Otwórz", "Wyślij"):
        document.add_paragraph(text, "List Number")
    document.add_paragraph("Oczekiwany wynik: Wysłano")
    document.save(str(tmp_path / "a.docx"))
    reading = read_cases([str(tmp_path / "a.docx")])
    assert counts(reading) == [("PT-1", 2), ("PT-2", 1), ("PT-3", 2)]
    assert (reading.cases[2].actions, reading.cases[2].expected) == (["Otwórz", "Wyślij"], "Wysłano")


FEATURE = """@BR-1 @smoke
Feature: Cart
  Background:
    Given a shop
  Rule: Limits
    Background:
      Given a cart
    @TC-12 @req:cart-limit
    Scenario Outline: Adding
      When I add <count>
      Then I see <count>
      And no error
      Examples:
        | count |
        | 1     |
  Rule: Others
    Scenario: TC-13: Nothing
    Scenario: Leaving
      When I leave
"""


def test_gherkin(read: Read) -> None:
    first, second, third = read(FEATURE, "a.feature").cases
    assert (first.id, first.title, first.module, first.row) == ("TC-12", "Adding", "Cart > Limits", 9)
    assert (first.references, first.data) == (("cart-limit", "BR-1"), "| count |\n| 1 |")
    assert pairs(first) == [("I add <count>", ""), ("", "I see <count>"), ("", "no error")]
    assert (first.preconditions, second.preconditions) == ("a shop\na cart", "a shop")
    assert (second.id, second.title, third.id) == ("TC-13", "Nothing", "Leaving")


@pytest.mark.parametrize(
    "text",
    [
        "# language: pl\nFunkcja: F\nScenariusz: S\nJeśli a\nWtedy b",
        "Funkcja: F\rScenariusz: S\rGdy\xa0a\rWtedy b",
        "功能：F\n场景：S\n当a\n那么b",
        "Feature: F\nScenario: S\n当a\n那么b",
        "# language: de\nFunktionalität: F\nSzenario: S\nWenn a\nDann b",
    ],
)
def test_gherkin_dialects(read: Read, text: str) -> None:
    assert [(case.id, pairs(case)) for case in read(text, "a.feature").cases] == [
        ("S", [("a", ""), ("", "b")])
    ]


def test_broken_gherkin_names_the_line(read: Read) -> None:
    with pytest.raises(InputError, match='line 4, "Thn b", is not valid Gherkin'):
        read("Feature: F\nScenario: S\nWhen a\nThn b", "a.feature")
