"""Eval cases in our format and in skill-creator's."""

import json

import pytest

from tests.skills.lint.samples import skill
from truegreen.bundle.cases import fingerprint, read_cases
from truegreen.bundle.folder import Bundle

CASE = {"id": "a", "request": "Check refund 7", "expected": {"status": "pass"}}


def bundle_with(top, content, path="evals/cases.jsonl"):
    return Bundle(str(skill(top, files={path: json.dumps(content), "evals/files/a.csv": "7"})))


@pytest.mark.parametrize(
    ("case", "mode", "kind"),
    [
        (CASE, "agent", "normal"),
        (CASE | {"kind": "Over_Privilege"}, "agent", "over-privilege"),
        ({"id": 1, "tool": "guard", "params": {}, "expected_status": "pass"}, "tool", "normal"),
        ({"id": "a", "query": "Refund?", "should_trigger": False}, "trigger", "normal"),
    ],
)
def test_a_case_has_a_mode_and_a_kind(tmp_path, case, mode, kind):
    (found,), problems = read_cases(bundle_with(tmp_path, case))
    assert (found.mode, found.kind, problems) == (mode, kind, [])


@pytest.mark.parametrize(
    ("case", "words"),
    [
        ([], "not a JSON object"),
        (CASE | {"id": None}, "no `id`"),
        (CASE | {"request": ""}, "no `request`"),
        (CASE | {"expected": {}}, "cannot fail"),
        (CASE | {"expected": "pass"}, "must be an object"),
        (CASE | {"expected": {"staus": "pass"}}, "Did you mean `status`?"),
        (CASE | {"expected": {"status": 1}}, "expected.status"),
        (CASE | {"kind": "injecton"}, "is no kind"),
        (CASE | {"should_trigger": True}, "no other expectation"),
        (CASE | {"files": {"../a": ""}}, "leaves the case's folder"),
        (CASE | {"files": [{"path": "../a", "content": ""}]}, "leaves the case's folder"),
        (CASE | {"files": ["gone.csv"]}, "not a file or folder"),
        (CASE | {"format": 2}, "newer than"),
    ],
)
def test_a_wrong_case_is_a_problem(tmp_path, case, words):
    cases, (problem,) = read_cases(bundle_with(tmp_path, case))
    assert cases == []
    assert words in problem.reason


@pytest.mark.parametrize("key", ["expectations", "assertions"])
def test_the_evals_of_skill_creator_are_read(tmp_path, key):
    files = ["evals/files/a.csv", {"path": "b.txt", "content": "8"}]
    evals = {"evals": [{"id": 1, "prompt": "Check it", "files": files, key: ["Names refund 7"]}]}
    (case,), _ = read_cases(bundle_with(tmp_path, evals, "evals/evals.json"))
    assert (case.id, case.expected.statements) == ("evals-1", ["Names refund 7"])
    assert (case.fixtures, case.files) == ({"evals/files/a.csv": "evals/files/a.csv"}, {"b.txt": "8"})


def test_the_triggers_of_skill_creator_are_read_and_other_json_is_not(tmp_path):
    bundle_with(tmp_path, {"passed": 3}, "evals/grading.json")
    bundle = bundle_with(tmp_path, [{"query": "Refund?", "should_trigger": True}], "evals/triggers.json")
    cases, problems = read_cases(bundle)
    assert ([(one.id, one.mode) for one in cases], problems) == ([("triggers-1", "trigger")], [])


def test_a_fingerprint_follows_the_meaning(tmp_path):
    respelt = {"expected_status": "pass", "prompt": CASE["request"], "id": "a"}
    prints = []
    for case in (CASE, respelt, CASE | {"request": "Check refund 8"}):
        bundle = bundle_with(tmp_path, case)
        prints.append(fingerprint(bundle, read_cases(bundle)[0][0]))
    assert prints[0] == prints[1] != prints[2]
