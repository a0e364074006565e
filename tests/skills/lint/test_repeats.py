"""Passages that stand twice, descriptions that compete, and the size of the list."""

import textwrap

import pytest

from tests.skills.lint.samples import DESCRIPTION, PASSAGE, places, rules, said, skill

OTHER = "Draws a map of the warehouse. Use when a picker is lost."
POLISH = (
    "Porównaj kwotę każdego zwrotu z kwotą zapisaną w księdze dla tego zamówienia. "
    "Każdą różnicę większą niż grosz zgłoś osobie, która o to pytała."
)
CHINESE = (
    "将每笔退款的金额与账本中该订单的金额进行比较。超过一分钱的差额都要报告给提问的人。"
    "不要自己修改账本中的任何条目。"
)
LONG = f"{PASSAGE} {POLISH}"


@pytest.mark.parametrize("passage", [PASSAGE, POLISH, CHINESE])
def test_a_passage_twice_in_one_file_cites_both_places(tmp_path, passage):
    body = f"{passage}\n\n```\né = 1\n```\n\n# Later\n\n{passage}"
    assert places(skill(tmp_path, body=body), "duplicated-passage") == [("SKILL.md", 14), ("SKILL.md", 6)]


def test_line_width_case_and_emphasis_hide_no_copy(tmp_path):
    copy = textwrap.fill(PASSAGE.replace("Never", "**NEVER**"), 40)
    folder = skill(tmp_path, files={"guide.md": f"# Guide\n\n{copy}"}, body=f"{PASSAGE}\n\nRead guide.md.")
    assert places(folder, "duplicated-passage") == [("guide.md", 3), ("SKILL.md", 6)]


@pytest.mark.parametrize(
    "part", ["Ask before you send the letter.", f"```\n{PASSAGE}\n```", f"| {PASSAGE.replace('.', ' |')}"]
)
def test_a_short_sentence_code_or_a_table_may_repeat(tmp_path, part):
    assert rules(skill(tmp_path, body=f"{part}\n\n# Later\n\n{part}")) == []


@pytest.mark.parametrize(
    "row",
    ["- [Bank {0}](banks/{0}) - how this bank pays out a refund", "- Bank {0}: https://{0}.invalid/{1}"],
)
def test_a_list_of_links_may_repeat(tmp_path, row):
    links = "\n".join(row.format(number, "refunds/" * 9) for number in range(9))
    assert rules(skill(tmp_path, body=f"{links}\n\n# Later\n\n{links}")) == []


@pytest.mark.parametrize(
    ("count", "text", "findings"), [(2, PASSAGE, 0), (2, LONG, 1), (9, LONG, 1), (40, LONG, 0)]
)
def test_references_get_one_finding_unless_they_share_a_note_or_are_a_manual(tmp_path, count, text, findings):
    files = {f"references/{number}.md": text for number in range(count)}
    assert (
        rules(skill(tmp_path, files=files, body="Look in `references/`."))
        == ["duplicated-passage"] * findings
    )


def test_a_passage_in_two_skills_names_both(tmp_path):
    skill(tmp_path, "maps", description=OTHER, body=PASSAGE)
    skill(tmp_path, "refunds", body=f"Open the ledger.\n\n{PASSAGE}")
    (message,) = said(tmp_path, "duplicated-passage")
    assert "refunds shares 1 passage" in message
    assert "in maps too" in message
    assert places(tmp_path, "duplicated-passage") == [("SKILL.md", 8), ("SKILL.md", 6)]


def test_a_copy_for_each_client_is_neither_duplicate_nor_rival(tmp_path):
    for client in (".claude", ".agents"):
        skill(tmp_path, f"{client}/skills/refunds", body=PASSAGE)
    assert rules(tmp_path) == []


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (DESCRIPTION, "Checks a refund against ledgers. Use when users ask whether the refund went through."),
        (
            "Sprawdza zwroty w księdze. Użyj, gdy klient pyta o zwrot.",
            "Sprawdza zwroty w księdze, gdy klient pyta.",
        ),
        (
            "核对账本中的退款记录。当用户询问退款状态时使用。",
            "核对账本中的退款记录。在用户询问退款状态时使用。",
        ),
    ],
)
def test_descriptions_that_say_the_same_overlap(tmp_path, one, other):
    skill(tmp_path, "first", description=one)
    skill(tmp_path, "second", description=other)
    assert rules(tmp_path) == ["overlapping-descriptions"]


def test_descriptions_that_differ_as_their_names_do_can_be_told_apart(tmp_path):
    for kind in ("card", "cash"):
        about = DESCRIPTION.replace("Checks", f"Checks {kind}") + " Cash and card refunds differ."
        skill(tmp_path, f"{kind}-refunds", description=about)
    skill(tmp_path, "maps", description=OTHER)
    assert rules(tmp_path) == []


@pytest.mark.parametrize(
    ("name", "keys", "is_over"),
    [("s{}", "", True), ("s{}", "disable-model-invocation: true\n", False), ("plugin-{}/s", "", False)],
)
def test_the_listed_skills_of_one_folder_share_a_budget(tmp_path, name, keys, is_over):
    for number in range(10):
        words = " ".join(f"{number}x{at}" for at in range(160))
        skill(tmp_path, name.format(number), description=f"Lists {words}. Use when asked.", keys=keys)
    assert len(said(tmp_path, "list-over-budget")) == is_over
