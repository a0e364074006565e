"""What counts as a rule."""

from pathlib import Path

import pytest

from tests.review.requirements.reading import rules_of, stated, texts, warnings_of, written
from truegreen.review.requirements.engine import read_requirements

RULE = "A coupon must be used within 30 days."


@pytest.mark.parametrize(
    "sentence",
    [
        "Orders over 200 ship free.",
        "The start date cannot be in the past.",
        "Items above 20 kg go by freight.",
        "A buyer must have verified the address.",
        "A team has at most 5 members.",
        "The upload limit is TBD.",
        "Files, e.g. PDF scans, are kept for 7 years.",
        'The page shows "Sorry. We could not find it" for an unknown code.',
        "订单30分钟未支付自动取消。",
        "设备每分钟会上报一次位置。",
        "目的地为必填项。",
        "Konto jest blokowane po 5 próbach.",
        "Faktura zawiera NIP i adres.",
    ],
)
def test_a_statement_of_behaviour_is_a_rule(tmp_path: Path, sentence: str) -> None:
    assert texts(written(tmp_path, f"## Orders\n\n{sentence}")) == [sentence]


@pytest.mark.parametrize(
    "sentence",
    [
        'The key words "MUST" and "SHALL" are to be interpreted as described in RFC 2119.',
        "For example, a coupon from 1 May must be used by 31 May.",
        "Example: a coupon is issued on 1 May. It expires on 31 May.",
        "Must a coupon cover shipping?",
        "Anna said that the colours must change.",
        "Most buyers use a phone.",
        "Priority: must have",
        "See BR-02.",
        "目前客服必须手工核对。",
        "例如，5月1日发放的券必须在5月31日前使用。",
        "Dziś kasjer musi liczyć rabat ręcznie.",
        "<!-- A coupon must not be printed. -->",
        "```\n// a coupon must not be null\n```",
    ],
)
def test_what_stands_beside_a_rule_is_left_out(tmp_path: Path, sentence: str) -> None:
    assert texts(written(tmp_path, f"## Coupons\n\n{RULE}\n\n{sentence}")) == [RULE]


@pytest.mark.parametrize(
    "heading",
    [
        "Background",
        "1.2 Purpose and scope",
        "Out of scope",
        "Open questions",
        "Appendix B: Change log",
        "Meeting notes",
        "Glossary",
        "一、项目背景",
        "附录 A 修订记录",
        "Poza zakresem",
        "Historia zmian",
    ],
)
def test_some_sections_hold_no_rules(tmp_path: Path, heading: str) -> None:
    source = f"## Coupons\n\n{RULE}\n\n## {heading}\n\nStaff must print each coupon."
    assert texts(written(tmp_path, source)) == [RULE]


@pytest.mark.parametrize(
    "heading",
    ["Order history", "Background jobs", "Approvals", "Changes and refunds", "Sample collection", "配送范围"],
)
def test_a_feature_may_have_a_name_like_theirs(tmp_path: Path, heading: str) -> None:
    assert texts(written(tmp_path, f"## {heading}\n\n{RULE}")) == [RULE]


@pytest.mark.parametrize(
    "body",
    [
        "- Voucher: a code that a buyer must type\n- Basket: the goods that are chosen",
        "- 2024-03-01 Coupons must expire.\n- 2024-04-02 The limit is 30 days.",
        "| Version | Date | Description |\n|--|--|--|\n| 1.1 | 2024-03-01 | Coupons must expire. |",
        "| Requirement | Test case |\n|--|--|\n| BR-01 | TC-7 |",
    ],
)
def test_glossaries_histories_and_matrices_are_known_by_their_shape(tmp_path: Path, body: str) -> None:
    assert texts(written(tmp_path, f"## Coupons\n\n{RULE}\n\n## The rest\n\n{body}")) == [RULE]


def test_a_rule_with_an_id_may_stand_in_the_introduction(tmp_path: Path) -> None:
    source = f"## Introduction\n\n- G-1 Sales must grow.\n- BR-1 {RULE}"
    assert stated(written(tmp_path, source)) == [("BR-1", RULE)]


def test_a_list_keeps_its_lead_in_as_context(tmp_path: Path) -> None:
    rules = rules_of(written(tmp_path, "**BR-7** The PIN must:\n\n1. have 4 digits\n2. not be 0000"))
    assert [(rule.text, rule.context, rule.under) for rule in rules] == [
        ("have 4 digits", "The PIN must:", ["BR-7"]),
        ("not be 0000", "The PIN must:", ["BR-7"]),
    ]


def test_the_criteria_of_a_story_stand_under_its_id(tmp_path: Path) -> None:
    source = """\
## 3. Checkout
### 3.2 Paying (US-1)
As a buyer, I want to pay by card.

**Acceptance criteria**
- [ ] The card is charged once
- Given an empty basket
- When I pay
- Then I see a warning
"""
    rules = rules_of(written(tmp_path, source))
    assert [(rule.text, rule.line, rule.under, rule.has_own_id) for rule in rules] == [
        ("The card is charged once", 6, ["3", "3.2", "US-1"], False),
        ("Given an empty basket When I pay Then I see a warning", 7, ["3", "3.2", "US-1"], False),
    ]


@pytest.mark.parametrize(
    "steps",
    [
        "Given a cart\nWhen I pay\nThen it is empty",
        "假如 有商品\n当 付款\n那么 清空",
        "Mając koszyk\nGdy płacę\nWtedy znika",
    ],
)
def test_a_scenario_in_a_code_block_is_one_rule(tmp_path: Path, steps: str) -> None:
    [rule] = rules_of(written(tmp_path, f"```gherkin\nScenario: Paying\n{steps}\n```"))
    assert ("".join(rule.text.split()), rule.context, rule.line) == (
        "".join(steps.split()),
        "Scenario: Paying",
        3,
    )


def test_each_sentence_has_the_line_where_it_starts(tmp_path: Path) -> None:
    source = f"---\ntitle: It must not count\n---\n## 券\n\nA basket must hold\nat most 5 items.\n{RULE}"
    assert [(rule.line, rule.section) for rule in rules_of(written(tmp_path, source))] == [
        (6, "券"),
        (8, "券"),
    ]


@pytest.mark.parametrize(
    "source",
    [
        "- ~~BR-2 A coupon must be printed.~~ Replaced in May.",
        "- BR-2 (withdrawn) A coupon must be printed.",
        "### BR-2 Printing\n\nA coupon must be printed.\n\nStatus: Withdrawn",
        "| ID | Rule | Status |\n|--|--|--|\n| BR-2 | 优惠券必须打印。 | 已废弃 |",
        "| ID | Rule |\n|--|--|\n| ~~BR-2~~ | ~~A coupon must be printed.~~ |",
    ],
)
def test_a_withdrawn_rule_is_named_in_a_warning(tmp_path: Path, source: str) -> None:
    path = written(tmp_path, source)
    assert rules_of(path) == []
    assert [warning.partition(" at ")[0] for warning in warnings_of(path)] == ["BR-2"]


def test_a_corrected_value_is_read_as_corrected(tmp_path: Path) -> None:
    assert texts(written(tmp_path, "A coupon must be used within ~~14~~ 30 days.")) == [RULE]


def test_a_rule_about_cancelling_is_not_withdrawn(tmp_path: Path) -> None:
    rule = "Cancelled in time, a booking is refunded in full."
    assert stated(written(tmp_path, f"BR-1: {rule}")) == [("BR-1", rule)]


@pytest.mark.parametrize("title", ["Cancelled", "作废"])
def test_a_title_that_names_a_state_withdraws_nothing(tmp_path: Path, title: str) -> None:
    assert stated(written(tmp_path, f"### BR-1 {title}\n\n{RULE}")) == [("BR-1", RULE)]


@pytest.mark.parametrize("name", ["EN-01", "MD-12", "CO-3", "POST-01", "TLS-02"])
def test_an_id_may_start_like_a_standard(tmp_path: Path, name: str) -> None:
    assert stated(written(tmp_path, f"- **{name}** {RULE}")) == [(name, RULE)]


@pytest.mark.parametrize("standard", ["EN-1090", "ISO-9001", "SHA-256", "MD5"])
def test_a_standard_is_no_id(tmp_path: Path, standard: str) -> None:
    [rule] = rules_of(written(tmp_path, f"- {standard}: {RULE}"))
    assert rule.text == f"{standard}: {RULE}"


def test_a_statement_cell_has_its_name_as_context(tmp_path: Path) -> None:
    [rule] = rules_of(written(tmp_path, "| Field | Rule | Owner |\n|--|--|--|\n| Phone | 9 digits | Ann |"))
    assert (rule.text, rule.context) == ("9 digits", "Field | Rule > Phone")


def test_an_html_table_repeats_its_merged_cells(tmp_path: Path) -> None:
    source = """\
<table>
<tr><th>Role</th><th>Action</th><th>Allowed</th></tr>
<tr><td rowspan="2">Clerk</td><td>Refund</td><td>no</td></tr>

<tr><td>Sell</td><td>yes</td></tr>
</table>
"""
    assert [(rule.text, rule.context, rule.line) for rule in rules_of(written(tmp_path, source))] == [
        ("Clerk | Refund | no", "Role | Action | Allowed", 3),
        ("Clerk | Sell | yes", "Role | Action | Allowed", 5),
    ]


def test_a_document_without_rules_gives_none(tmp_path: Path) -> None:
    assert rules_of(written(tmp_path, "# Hello\n\nWe had a good year.")) == []


def test_a_table_of_seed_data_holds_no_rule(tmp_path: Path) -> None:
    table = "| ID | Title | Year |\n|---|---|---|\n| BOOK001 | Networks | 2022 |\n| BOOK002 | Linux | 2021 |"
    assert texts(written(tmp_path, f"## Coupons\n\n{RULE}\n\n## Seed data\n\n{table}")) == [RULE]


@pytest.mark.parametrize(
    ("rule", "is_told"),
    [
        ("Mỗi thành viên được mượn tối đa 3 cuốn sách cùng lúc.", True),
        ("Читатель может взять не более 3 книг одновременно.", True),
        ("Żądanie zwrotu można złożyć najpóźniej w ciągu 14 dni.", False),
        ("每位读者最多可以同时借阅3本书。", False),
        ("A café may list at most 3 crêpes on its menu.", False),
    ],
)
def test_another_language_gets_a_warning(tmp_path: Path, rule: str, is_told: bool) -> None:
    _, warnings = read_requirements([str(written(tmp_path, f"BR-01: {rule}"))], None)
    assert any("none of English" in one for one in warnings) == is_told


@pytest.mark.parametrize(
    "box",
    [
        "> **Example**\n>\n> Ann must pay 5 EUR.",
        "> ### Example\n> Ann must pay 5 EUR.",
        "> **Note**\n> This document is a draft.",
        "<blockquote><h3>Example</h3><p>Ann must pay 5 EUR.</p></blockquote>",
        '!!! example "Ann"\n\n    Ann must pay 5 EUR.',
    ],
)
def test_the_title_of_a_box_ends_with_the_box(tmp_path: Path, box: str) -> None:
    path = written(tmp_path, f"# Fees\n\nA fee must be shown.\n\n{box}\n\nA card must be valid.\n")
    assert [(rule.section, rule.text) for rule in rules_of(path)] == [
        ("Fees", "A fee must be shown."),
        ("Fees", "A card must be valid."),
    ]


def test_a_rule_in_an_admonition_is_no_code(tmp_path: Path) -> None:
    path = written(tmp_path, "# Fees\n\n!!! warning\n\n    A card must be valid.\n\nA fee must be shown.")
    assert [(rule.line, rule.text) for rule in rules_of(path)] == [
        (5, "A card must be valid."),
        (7, "A fee must be shown."),
    ]


@pytest.mark.parametrize(
    "rule", ["Only an editor can publish an article.", "Tylko redaktor może pisać.", "只有编辑才能撰稿。"]
)
def test_a_right_that_is_kept_for_one_role_is_a_rule_beside_ids(tmp_path: Path, rule: str) -> None:
    assert texts(written(tmp_path, f"# Orders\n\nBR-1 A fee must be shown.\n\n{rule}"))[1:] == [rule]


@pytest.mark.parametrize("form", ["{}", "<p>{}</p>"])
def test_a_power_does_not_join_its_base(tmp_path: Path, form: str) -> None:
    path = written(tmp_path, form.format("The index must hold 10<sup>6</sup> titles in 2 GB."))
    assert texts(path) == ["The index must hold 10⁶ titles in 2 GB."]
