"""An expert's correction, and the end of a version."""

import subprocess
import sys

import pytest

from tests.review.reviewing import FILES, GOOD, SPEC, VAGUE, found, reviewed, shop
from tests.skills.making import files_in, put
from tests.support.commands import document, truegreen

HERE, VERSION = "truegreen-review/default", "truegreen-review/default/versions/2.4"
ALSO_VAGUE = ("TC-5", "Guest on a tablet", "BR-2", "Rotate a tablet with the basket open", "It looks fine")


def correct(folder, case, verdict, *flags, rule="vague-expected-result"):
    words = (f"--case={case}", f"--rule={rule}", f"--as={verdict}", "--reason=Agreed with the team")
    return document(folder, "cases", "correct", *FILES, *words, *flags)


def learned(folder, code=0):
    result = document(folder, "skill", "eval", "test-case-review", "--case=correction-*", code=code)
    return [one["status"] for one in result["cases"]]


def test_a_wrong_finding_passes_until_the_case_changes(tmp_path):
    name = correct(shop(tmp_path, VAGUE, ALSO_VAGUE), "TC-4", "wrong", "--by=QA lead")["correction"]["id"]
    review = reviewed(tmp_path)
    assert [(case, status) for _, case, status in found(review)] == [("TC-4", "pass"), ("TC-5", "fail")]
    assert review["findings"][0]["message"] == "An expert found this finding wrong: Agreed with the team"
    assert (review["evidence"][1]["ref"], review["cases"][3]["score"]) == (name, 100)

    review = reviewed(shop(tmp_path, (*VAGUE[:4], "It looks good")))
    assert found(review) == [("vague-expected-result", "TC-4", "fail")]
    assert review["warnings"] == [f"TC-4 has changed since the correction {name}, which no longer applies."]


def test_it_becomes_an_eval_case_that_fails_once_the_lesson_is_lost(tmp_path):
    correct(shop(tmp_path, VAGUE), "TC-4", "wrong")
    correct(tmp_path, "TC-3", "missed", rule="conditional-step")
    correct(tmp_path, "BR-2", "missed", rule="TCR-011")
    assert learned(tmp_path) == ["passed"] * 3
    (tmp_path / HERE / "corrections.yaml").unlink()
    assert learned(tmp_path, code=1) == ["failed"] * 3


def test_words_carry_the_lesson_to_other_cases(tmp_path):
    shrug = ("TC-7", "Merge", "BR-2", "Sign in with a full basket", "Hunky-dory")
    correct(shop(tmp_path, VAGUE, ALSO_VAGUE, shrug), "TC-4", "wrong", "--words=looks fine")
    correct(tmp_path, "TC-7", "missed", "--words=hunky-dory")
    later = ("TC-8", "Split", "BR-2", "Move a mug to the wish list", "All is hunky-dory")
    review = reviewed(shop(tmp_path, VAGUE, ALSO_VAGUE, shrug, later))
    assert [case for _, case, _ in found(review)] == ["TC-7", "TC-8"]


def test_a_later_word_replaces_an_earlier_one(tmp_path):
    first = correct(shop(tmp_path, VAGUE), "TC-4", "wrong")["correction"]["id"]
    assert correct(tmp_path, "TC-4", "right")["warnings"] == [f"It replaces {first}."]
    assert (found(reviewed(tmp_path)), learned(tmp_path)) == (
        [("vague-expected-result", "TC-4", "fail")],
        ["passed"],
    )


def test_a_pair_is_corrected_by_either_case(tmp_path):
    correct(shop(tmp_path, ("TC-4", *GOOD[0][1:])), "TC-1", "wrong", rule="duplicate")
    assert (found(reviewed(tmp_path)), learned(tmp_path)) == ([("duplicate", "TC-4", "pass")], ["passed"])


def test_clearing_one_card_does_not_clear_the_next(tmp_path):
    def paying(card):
        return shop(tmp_path, ("TC-9", "Pay", "BR-2", f"Enter the card {card}", "A receipt is sent"))

    correct(paying("4658 5931 0274 6188"), "TC-9", "wrong", rule="sensitive-data")
    assert (found(reviewed(tmp_path)), learned(tmp_path)) == ([], ["passed"])
    assert found(reviewed(paying("5169 3140 7728 3563"), code=1)) == [("sensitive-data", "TC-9", "fail")]


def test_only_the_value_that_the_expert_names_is_stored(tmp_path):
    steps = "Log in with the password Fetl0ck!Maple72 and enter the card 4658 5931 0274 6188"
    shop(tmp_path, ("TC-9", "Pay", "BR-2", steps, "A receipt is sent"))
    words = ("cases", "correct", *FILES, "--case=TC-9", "--rule=sensitive-data", "--as=wrong", "--reason=r")
    assert "holds several values (card, password)" in truegreen(tmp_path, *words, code=2).stderr
    assert "must be a whole value" in truegreen(tmp_path, *words, "--words=9", code=2).stderr
    truegreen(tmp_path, *words, "--words=4658593102746188")
    assert "Maple" not in str(files_in(tmp_path / HERE)) + str(reviewed(tmp_path, code=1))


@pytest.mark.parametrize(
    ("case", "verdict", "rule"), [("TC-9", "right", "TCR-008"), ("TC-1", "wrong", "TCR-042")]
)
def test_what_no_tool_case_can_hold_gets_none(tmp_path, case, verdict, rule):
    shop(tmp_path, ("TC-9", "Pay", "BR-2", "Enter the card 4658 5931 0274 6188", "A receipt is sent"))
    assert correct(tmp_path, case, verdict, rule=rule)["evals"] is None


def test_a_confirmed_judgement_stays_without_its_agent(tmp_path):
    correct(shop(tmp_path), "TC-3", "right", rule="needs-tacit-knowledge")
    assert (found(reviewed(tmp_path)), learned(tmp_path)) == (
        [("needs-tacit-knowledge", "TC-3", "fail")],
        ["passed"],
    )


def test_a_new_pattern_masks_earlier_lessons_and_lets_none_lapse(tmp_path):
    shop(tmp_path, ("TC-9", "Staff", "BR-2", "Sign in as EMP-204817", "It looks fine"))
    correct(tmp_path, "TC-9", "wrong")
    correct(tmp_path, "TC-9", "missed", "--pattern=EMP-\\d{6}", rule="sensitive-data")
    review = reviewed(tmp_path, code=1)
    assert ([status for _, _, status in found(review)], review["warnings"]) == (["fail", "pass"], [])
    assert learned(tmp_path) == ["passed"] * 2
    assert "204817" not in str(files_in(tmp_path / HERE))


def test_confirming_an_experts_own_finding_keeps_its_words(tmp_path):
    correct(shop(tmp_path), "TC-3", "missed", "--words=come back", rule="conditional-step")
    words = ("--case=TC-3", "--rule=conditional-step", "--as=right", "--reason=r")
    assert "an expert's already" in truegreen(tmp_path, "cases", "correct", *FILES, *words, code=2).stderr
    assert found(reviewed(tmp_path)) == [("conditional-step", "TC-3", "fail")]


def test_a_row_chooses_between_cases_with_one_id(tmp_path):
    correct(shop(tmp_path, VAGUE, ("TC-4", *ALSO_VAGUE[1:])), "TC-4", "wrong", "--row=6")
    assert [status for _, _, status in found(reviewed(tmp_path), "vague-expected-result")] == ["fail", "pass"]


def test_corrections_at_the_same_time_are_all_kept(tmp_path):
    command = [sys.executable, "-m", "truegreen", "cases", "correct", *FILES, "--rule=TCR-004", "--as=missed"]
    shop(tmp_path)
    running = [subprocess.Popen([*command, f"--case={row[0]}", "--reason=r"], cwd=tmp_path) for row in GOOD]
    assert [one.wait() for one in running] == [0] * 3
    assert learned(tmp_path) == ["passed"] * 3


def test_missed_data_is_never_stored(tmp_path):
    shop(tmp_path, ("TC-9", "Staff", "BR-2", "Sign in as EMP-204817", "The staff price is listed"))
    correct(tmp_path, "TC-9", "missed", "--pattern=EMP-\\d{6}", rule="sensitive-data")
    assert learned(tmp_path) == ["passed"]
    assert "204817" not in str(files_in(tmp_path / HERE)) + str(reviewed(tmp_path, code=1))


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["--case=TC-77", "--rule=duplicate", "--as=wrong"], "no case or requirement TC-77"),
        (["--case=TC-1", "--rule=dull", "--as=wrong"], "No rule dull"),
        (["--case=TC-1", "--rule=duplicate", "--as=wrong"], "pass --as missed"),
        (["--case=TC-4", "--rule=TCR-003", "--as=missed"], "pass --as right"),
        (["--case=TC-1", "--rule=no-steps", "--as=missed", "--words=x"], "learns no words"),
        (["--case=TC-1", "--rule=TCR-003", "--as=missed", "--pattern=("], "is not valid"),
        (["--case=TC-1", "--rule=sensitive-data", "--as=missed", "--words=secret"], "must not be stored"),
        (["--case=TC-1", "--rule=sensitive-data", "--as=missed", "--pattern=zzz"], "would stay unmasked"),
        (["--case=TC-4", "--rule=TCR-003", "--as=wrong", "--temporary"], "needs the --version"),
    ],
)
def test_a_correction_that_makes_no_sense_records_nothing(tmp_path, words, told):
    assert (
        told
        in truegreen(shop(tmp_path, VAGUE), "cases", "correct", *FILES, "--reason=r", *words, code=2).stderr
    )
    assert not (tmp_path / "truegreen-review").exists()


LAYER = """\
roles: [Guest, Auditor]
fields: {basket: [tote]}
changes: [{requirement: BR-2}]
open_questions: [{requirement: BR-1, question: "30?"}]
confirmed: [Guest, basket, by-query, TCR-104]
rules:
  - {id: TCR-100, name: proved, severity: info, method: words, words: [mug], message: m}
  - {id: TCR-101, name: disproved, severity: info, method: words, words: [items], message: m}
  - {id: TCR-102, name: untried, severity: info, method: words, words: [Overfull], message: m}
  - id: TCR-103
    name: by-query  # asked for by the auditors
    severity: info
    method: sql
    query: sql/ours.sql
    message: m
  - {id: TCR-104, name: freeze, severity: info, method: words, words: [phone], message: m, temporary: true}
  - {id: TCR-003, severity: info}
"""


@pytest.fixture
def ended(tmp_path):
    layers = {
        f"{HERE}/rules.yaml": "# Ours for good\nfields: [total]\n",
        f"{VERSION}/rules.yaml": LAYER,
        f"{VERSION}/sql/ours.sql": "SELECT position FROM truegreen_cases WHERE case_id = 'TC-1'",
    }
    shop(tmp_path, VAGUE, ALSO_VAGUE, spec=SPEC, files=layers)
    for case, verdict, rule, *flags in (
        ("TC-3", "right", "proved"),
        ("TC-1", "right", "disproved"),
        ("TC-2", "wrong", "disproved"),
        ("TC-4", "wrong", "vague-expected-result"),
        ("TC-5", "wrong", "vague-expected-result", "--temporary"),
    ):
        correct(tmp_path, case, verdict, "--version=2.4", *flags, rule=rule)
    return tmp_path


def test_only_what_proved_right_moves_up(ended):
    before = reviewed(ended, "--version=2.4")
    entries = document(ended, "cases", "promote", "--version=2.4")["entries"]
    assert [one["name"] for one in entries if one["moved"] and one["kind"] != "corrections"] == [
        "TCR-100",
        "TCR-103",
        "Guest",
        "basket",
    ]
    assert [one["moved"] for one in entries if one["kind"] == "corrections"] == [
        True,
        False,
        False,
        True,
        False,
    ]

    following = reviewed(ended)
    assert found(
        following, "vague-expected-result", "proved", "disproved", "untried", "by-query", "freeze"
    ) == [
        ("vague-expected-result", "TC-4", "pass"),
        ("vague-expected-result", "TC-5", "fail"),
        ("proved", "TC-3", "fail"),
        ("by-query", "TC-1", "fail"),
    ]
    assert (following["rules"]["TCR-100"]["layer"], following["rules"]["TCR-003"]["severity"]) == (
        "project",
        "warning",
    )
    assert sorted(found(reviewed(ended, "--version=2.4")), key=str) == sorted(found(before), key=str)
    assert learned(ended) == ["passed"] * 5
    assert (ended / HERE / "rules.yaml").read_text() == "# Ours for good\nfields: [total]\n"
    assert (ended / VERSION / "rules.yaml").read_text() == LAYER


def test_a_dry_run_and_a_second_run_change_nothing(ended):
    before = files_in(ended)
    assert "Would move 6 of" in truegreen(ended, "cases", "promote", "--version=2.4", "--dry-run").stdout
    assert files_in(ended) == before
    truegreen(ended, "cases", "promote", "--version=2.4")
    after = files_in(ended)
    assert "Moved 0 of" in truegreen(ended, "cases", "promote", "--version=2.4").stdout
    assert files_in(ended) == after != before


def test_words_that_another_correction_contradicts_stay(tmp_path):
    correct(shop(tmp_path, VAGUE, ALSO_VAGUE), "TC-5", "right", "--version=2.4")
    correct(tmp_path, "TC-4", "wrong", "--version=2.4", "--words=looks fine")
    entries = document(tmp_path, "cases", "promote", "--version=2.4")["entries"]
    assert [(one["moved"], "opposite" in one["reason"]) for one in entries] == [(True, False), (False, True)]


def test_a_query_of_the_same_name_stops_it_before_anything_moves(ended):
    before = files_in(put(ended, {f"{HERE}/sql/ours.sql": "SELECT 2"}))
    assert "Nothing was moved" in truegreen(ended, "cases", "promote", "--version=2.4", code=2).stderr
    assert files_in(ended) == before


def test_a_version_that_has_no_layer(ended):
    assert "only 2.4" in truegreen(ended, "cases", "promote", "--version=2.5", code=2).stderr
