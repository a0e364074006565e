"""`skill eval --cases`."""

import json

import pytest

from tests.support.commands import document, truegreen

SCRIPT = "import json, sys\nprint(json.dumps({'status': json.load(sys.stdin)['say']}))\n"
PAGE = "---\nname: refunds\ndescription: Checks refunds.\nmetadata:\n  tool: scripts/say.py\n---\nRun it.\n"


def case(name, says="pass"):
    return json.dumps({"id": name, "input": {"say": says}, "expected": {"status": "pass"}}) + "\n"


@pytest.fixture
def project(git_repo):
    for path, text in {"SKILL.md": PAGE, "scripts/say.py": SCRIPT, "evals/cases.jsonl": case("own")}.items():
        file = git_repo.path / "refunds" / path
        file.parent.mkdir(exist_ok=True)
        file.write_text(text)
    return git_repo.path


def results(project, *words, code=0):
    found = document(project, "skill", "eval", "refunds", *words, code=code)
    return {one["id"]: one["status"] for one in found["cases"]}


def test_they_run_beside_the_skills_own(project):
    (project / "a.jsonl").write_text(case("first"))
    (project / "b.jsonl").write_text(case("second", says="block"))
    both = ("--cases", "a.jsonl", "--cases", "b.jsonl")
    assert results(project, *both, code=1) == {"own": "passed", "first": "passed", "second": "failed"}
    assert results(project, *both, "--case", "first") == {"first": "passed"}


def test_the_skill_needs_none_of_its_own(project):
    (project / "refunds/evals/cases.jsonl").rename(project / "a.jsonl")
    assert results(project, "--cases", "a.jsonl") == {"own": "passed"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "Cannot read a.jsonl"),
        ("\n", "a.jsonl holds no case"),
        (case("a") + "{oops\n", "a.jsonl:2 is not valid JSON"),
        ('{"input": {"say": "pass"}, "expected": {"status": "pass"}}', "a.jsonl:1 needs an `id`"),
        ('{"id": "idle", "input": {"say": "pass"}}', "idle expects nothing"),
        (case("own"), "another case has the id own"),
        (case("a") * 2, "another case has the id a"),
    ],
)
def test_a_file_that_would_prove_nothing_is_refused(project, text, cause):
    if text:
        (project / "a.jsonl").write_text(text)
    assert cause in truegreen(project, "skill", "eval", "refunds", "--cases", "a.jsonl", code=2).stderr


def test_the_report_cannot_overwrite_them(project):
    (project / "a.jsonl").write_text(case("first"))
    done = truegreen(project, "skill", "eval", "refunds", "--cases", "a.jsonl", "-o", "a.jsonl", code=2)
    assert "overwritten" in done.stderr
