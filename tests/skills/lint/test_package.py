"""The assets of a full package."""

import json

import pytest

from tests.skills.lint.samples import places, rules, said, skill
from tests.support.commands import document, truegreen

RULE = "  - {id: REF-001, severity: error, method: judgement}\n"
CHECKLIST = f"format: 1\nversion: 1.0.0\nrules:\n{RULE}"
VERSION = "metadata:\n  version: '1.10.0'\n"
CASE = {"id": "a", "request": "Check refund 7", "expected": {"status": "pass"}}


def with_file(top, path, content, **parts):
    files = {"assets/checklist.yaml": CHECKLIST, path: content}
    return skill(top, files=files, body=f"Read `{path}`.", **parts)


@pytest.mark.parametrize("flags", [[], ["--full"], ["--full", "--manual"]])
def test_what_skill_new_makes_passes(tmp_path, flags):
    truegreen(tmp_path, "skill", "new", "refunds", *flags)
    assert document(tmp_path, "skill", "lint", "refunds")["verdict"] == "pass"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "is empty"),
        ("rules: [\n", "not valid YAML"),
        ("rules: []\n", "no list of `rules`"),
        ("format: 2\n", "newer than"),
        (CHECKLIST + RULE, "2 rules with the id REF-001"),
        (CHECKLIST + "  - {severity: error}\n", "no `id` in rule 2"),
        (CHECKLIST.replace("error", "fatal"), "severity “fatal”"),
        (CHECKLIST.replace("judgement", "guess"), "method “guess”"),
        (CHECKLIST.replace("judgement", "words"), "no `words`"),
        (CHECKLIST.replace("judgement", "sql"), "no `query`"),
        (CHECKLIST.replace("judgement", "sql, query: sql/gone.sql"), "not a file of this skill"),
        (CHECKLIST.replace("judgement", "pattern, pattern: '('"), "does not compile"),
    ],
)
def test_an_unusable_checklist_is_an_error(tmp_path, content, words):
    (message,) = said(with_file(tmp_path, "assets/checklist.yaml", content), "invalid-checklist")
    assert words in message


@pytest.mark.parametrize(
    "content",
    [CHECKLIST, RULE, "checks:\n  - {rule_id: A, severity: High, owner: Ada}\n"],
)
def test_a_checklist_may_have_another_layout(tmp_path, content):
    assert rules(with_file(tmp_path, "assets/checklist.yaml", content)) == []


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("- a\n", "not a mapping"),
        ("version: 1\n", "no `weights`"),
        ("weights: {clarity: 60, depth: 30}\n", "add up to 90"),
        ("weights: {clarity: much}\n", "not a number"),
        ("weights: {clarity: .nan}\n", "not a number"),
        ("weights: {REF-002: 100}\n", "REF-002, which the checklist lacks"),
        ("weights: {REF-001: 100}\nvetoes: [REF-009]\n", "REF-009"),
        ("weights: {REF-001: 100}\nvetoes: REF-001\n", "not a list"),
    ],
)
def test_an_unusable_rubric_is_an_error(tmp_path, content, words):
    (message,) = said(with_file(tmp_path, "assets/score-rubric.yaml", content), "invalid-rubric")
    assert words in message


@pytest.mark.parametrize(
    "content",
    [
        "weights: {REF-001: 100}\nvetoes: [REF-001]\n",
        "weights: {clarity: 0.7, depth: 0.2, tone: 0.1}\n",
        "dimensions:\n  - {name: clarity, weight: 60}\n  - {name: depth, weight: 40}\n",
    ],
)
def test_weights_add_up_to_a_hundred_or_to_one(tmp_path, content):
    assert rules(with_file(tmp_path, "assets/score-rubric.yaml", content)) == []


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("{", "not valid JSON"),
        ("[]", "not a JSON object"),
        ('{"type": "text"}', "at type"),
        ('{"required": "id"}', "at required"),
        ('{"$ref": "#/$defs/gone"}', "not a valid schema"),
        ('{"$ref": "gone.json"}', "refers to schemas/gone.json"),
        ('{"$ref": "https://schemas.invalid/a.json"}', "not a file of this skill"),
    ],
)
def test_an_invalid_schema_is_an_error(tmp_path, content, words):
    (message,) = said(with_file(tmp_path, "schemas/input.schema.json", content), "invalid-schema")
    assert words in message


@pytest.mark.parametrize("address", ["money.json", "https://shop.invalid/types/amount"])
def test_a_schema_finds_another_by_file_or_by_id(tmp_path, address):
    files = {
        "schemas/input.json": json.dumps({"$ref": address}),
        "schemas/money.json": '{"$id": "https://shop.invalid/types/amount", "type": "number"}',
    }
    assert rules(skill(tmp_path, files=files, body="The formats are in `schemas/`.")) == []


def test_unsafe_sql_is_an_error_at_its_line(tmp_path):
    folder = with_file(tmp_path, "sql/open.sql", "-- open ones\nSELECT *\nFROM refunds WHERE id = ?")
    assert places(folder, "unsafe-sql") == [("open.sql", 3)]


@pytest.mark.parametrize("path", ["evals/files/db.sql", "assets/schema.sql", "assets/migrations/1.sql"])
def test_sql_that_is_no_query_of_the_skill_may_write(tmp_path, path):
    assert rules(with_file(tmp_path, path, "CREATE TABLE refunds (id int);")) == []


@pytest.mark.parametrize(
    "content", [json.dumps([CASE]), json.dumps([CASE], indent=2), json.dumps(CASE, indent=2)]
)
def test_json_in_place_of_lines_gets_one_error(tmp_path, content):
    (message,) = said(with_file(tmp_path, "evals/cases.jsonl", content), "invalid-evals")
    assert "each case on one line" in message


def test_a_wrong_case_is_an_error_at_its_line(tmp_path):
    lines = [json.dumps(CASE), "", "{", json.dumps(CASE)]
    folder = with_file(tmp_path, "evals/cases.jsonl", "\n".join(lines))
    assert places(folder, "invalid-evals") == [("cases.jsonl", 3), ("cases.jsonl", 4)]


@pytest.mark.parametrize(
    ("path", "content", "keys"),
    [
        ("CHANGELOG.md", "## 1.9.0\n", VERSION),
        ("CHANGELOG.md", "## [1.10.0]\n## [2.0.0] - 2026-01-05\n", VERSION),
        ("notes.md", "", f"{VERSION}version: 1.1.0\n"),
        ("assets/checklist.yaml", f"skill_version: 1.0.0\n{CHECKLIST}", VERSION),
        ("assets/rubric.yaml", "checklist_version: 0.9.0\nweights: {a: 100}\n", ""),
    ],
)
def test_versions_that_differ_are_an_error(tmp_path, path, content, keys):
    assert len(said(with_file(tmp_path, path, content, keys=keys), "version-mismatch")) == 1


@pytest.mark.parametrize(
    "log",
    ["## Unreleased\n## v1.10.0\n## 1.9.0\n", "## 1.9\n## 1.10\n", "## 1.10.0\n## 1.10.0-rc.1\n", "None yet"],
)
def test_a_changelog_may_run_either_way(tmp_path, log):
    assert rules(with_file(tmp_path, "CHANGELOG.md", log, keys=VERSION)) == []
