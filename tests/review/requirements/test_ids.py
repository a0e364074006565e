"""The document's own ids, and those that we make."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.review.requirements.documents import RULES
from tests.review.requirements.reading import rules_of, stated, warnings_of, written

RULE = "A coupon must be used within 30 days"


@pytest.mark.parametrize(
    ("source", "name"),
    [
        (f"BR-01: {RULE}", "BR-01"),
        (f"- [REQ-1] {RULE}", "REQ-1"),
        (f"1. **FR_AUTH_2.1** – {RULE}", "FR_AUTH_2.1"),
        (f"{RULE} (FR-3).", "FR-3"),
        (f"3.2.1 {RULE}", "3.2.1"),
        (f"第三条 {RULE}", "第三条"),
        (f"§ 4. {RULE}", "§ 4"),
        (f"| # | Description |\n|--|--|\n| **6.5.6** | {RULE} |", "6.5.6"),
        (f"| ID | UC-9 |\n|--|--|\n| Name | Expiry |\n| Description | {RULE} |", "UC-9"),
        (f"### Expiry\n`req~coupon-expiry~1`\n\n{RULE}\n\nNeeds: impl", "req~coupon-expiry~1"),
        (f"### FR-7: Expiry\n\n{RULE}", "FR-7"),
        (f"### Expiry\n**ID:** FR-8\n**Description:** {RULE}\n**Priority:** High", "FR-8"),
        (f"1. {RULE}", None),
        (f"| No. | Requirement |\n|--|--|\n| 1 | {RULE} |", None),
    ],
)
def test_an_own_id_is_kept_out_of_the_text(tmp_path: Path, source: str, name: str | None) -> None:
    assert stated(written(tmp_path, source)) == [(name, RULE)]


@pytest.mark.parametrize(
    "rule", ["AES-256 Encryption must be used.", "2.5 kg is the maximum weight.", "H5 页面必须支持分享。"]
)
def test_a_name_or_a_value_is_no_id(tmp_path: Path, rule: str) -> None:
    assert stated(written(tmp_path, rule)) == [(None, rule)]


def test_a_mention_defines_nothing(tmp_path: Path) -> None:
    source = f"""\
BR-1: {RULE}.

A gift card must expire likewise (BR-1).

| ID | Name | Priority |
|--|--|--|
| BR-1 | Coupon expiry | High |
"""
    path = written(tmp_path, source)
    assert [name for name, _ in stated(path)] == ["BR-1", None]
    assert warnings_of(path) == []


def test_an_id_defined_twice_keeps_both_rules(tmp_path: Path) -> None:
    path = written(tmp_path, f"BR-1: {RULE}.\n\nBR-1: A coupon must not be sold.")
    first, second = rules_of(path)
    assert (first.id, second.under) == ("BR-1", ["BR-1"])
    assert warnings_of(path) == [
        f"BR-1 is defined twice, at line 1 and at line 3. Both are kept, the later one as {second.id}."
    ]


def test_equal_texts_are_told_apart_by_their_section(tmp_path: Path) -> None:
    def ids(*titles: str) -> dict[str, str]:
        source = "".join(f"## {number}. {title}\n\n{RULE}.\n\n" for number, title in enumerate(titles, 1))
        return {rule.section[3:]: rule.id for rule in rules_of(written(tmp_path, source))}

    before = ids("Shop", "Kiosk")
    assert before == ids("Kiosk", "Shop")
    assert before["Shop"] != before["Kiosk"]
    assert re.fullmatch("R-[a-z]{6}-[a-z]+", before["Shop"])


def test_a_changed_value_changes_the_id(tmp_path: Path) -> None:
    ids = {
        rules_of(written(tmp_path, f"The fee must be {fee}."))[0].id for fee in ("1.5", "15", "< 15", "> 15")
    }
    assert len(ids) == 4


SENTENCES = [text for rules in RULES.values() for name, text in rules if not name and text[-1] in ".。"]
FILLERS = ["We had a good year.", "## Delivery", "## 7. Returns", "A parcel must weigh under 9 kg.", "---"]


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(
    parts=st.lists(st.sampled_from(FILLERS), max_size=4).flatmap(
        lambda more: st.permutations(SENTENCES + more)
    ),
    marker=st.sampled_from(["", "- ", "4. ", "> "]),
    suffix=st.sampled_from([".md", ".txt"]),
)
def test_ids_survive_edits_elsewhere_and_texts_are_in_the_source(
    tmp_path_factory: pytest.TempPathFactory, parts: list[str], marker: str, suffix: str
) -> None:
    folder = tmp_path_factory.mktemp("edited")
    original = {rule.text: rule.id for rule in rules_of(written(folder, "\n\n".join(SENTENCES)))}
    source = "\n\n".join(["## Rules", *(marker + part if part in SENTENCES else part for part in parts)])
    edited = {rule.text: rule.id for rule in rules_of(written(folder, source, suffix))}
    assert list(original) == SENTENCES
    assert all(re.fullmatch("R-[a-z]{6}", name) for name in original.values())
    assert original.items() <= edited.items()
    assert all(text in source for text in edited)
