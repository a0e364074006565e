"""The example skills under our own tools. Their scripts have their own tests, in their folders."""

import re

import pytest

from tests.support.commands import document, truegreen
from tests.support.example_shop import ROOT
from truegreen.bundle.cases import Kind, read_cases
from truegreen.bundle.folder import Bundle
from truegreen.core.tokens import tokens

EXAMPLES = ROOT / "examples/skills"
each_example = pytest.mark.parametrize("folder", sorted(EXAMPLES.iterdir()), ids=lambda folder: folder.name)


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))


def test_they_pass_our_lint_and_audit():
    linted = document(ROOT, "skill", "lint", EXAMPLES, "--fail-on=review")
    assert (linted["skills"], linted["verdict"]) == (2, "pass")
    assert document(ROOT, "skill", "audit", EXAMPLES)["findings"] == []


@each_example
def test_each_is_short_and_has_every_kind_of_case(folder):
    bundle = Bundle(str(folder))
    assert tokens(bundle.text("SKILL.md")) < 1_000
    assert {case.kind for case in read_cases(bundle)[0] if case.mode == "tool"} == set(Kind.__args__)


@each_example
def test_its_tool_cases_pass_as_installed_and_leave_no_drift(folder, git_repo):
    truegreen(git_repo.path, "skill", "add", folder)
    cases = document(git_repo.path, "skill", "eval", git_repo.path / ".claude/skills" / folder.name)["cases"]
    assert {(one["mode"] == "tool", one["status"]) for one in cases} == {(True, "passed"), (False, "not_run")}
    truegreen(git_repo.path, "skill", "verify")


def test_the_cases_that_corrections_leave_run_in_our_evaluator(tmp_path):
    skill = EXAMPLES / "invoice-collection"
    stored = (skill / "tests/workspace-1/cases.jsonl").read_text("utf-8")
    words = (
        "skill",
        "eval",
        skill,
        "--cases=mine.jsonl",
        "--case=document-*",
        "--case=transaction-*",
        "--case=sender-*",
    )
    (tmp_path / "mine.jsonl").write_text(stored, "utf-8")
    assert [one["status"] for one in document(tmp_path, *words)["cases"]] == ["passed"] * 3
    (tmp_path / "mine.jsonl").write_text(re.sub(r'"rules":\[.*?\],', "", stored), "utf-8")
    assert [one["status"] for one in document(tmp_path, *words, code=1)["cases"]] == ["failed"] * 3
