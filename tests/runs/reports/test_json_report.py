import json

import pytest

from tests.support.recordings import NEWEST
from tests.support.runs import OUTCOMES, json_report, load, outcomes
from tests.support.zips import write_files
from truegreen.runs.model import GitInfo


@pytest.fixture
def read(tmp_path):
    return lambda content: load(write_files(tmp_path, {"results.json": content}) / "results.json")


RESAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "npm": lambda text: f"\n> shop@1.0.0 test\n> playwright test\n\n{text}\nnpm error code 1\n",
    "compact": lambda text: json.dumps(json.loads(text)),
    "sorted": lambda text: json.dumps(json.loads(text), sort_keys=True),
    "floats": lambda text: json.dumps(json.loads(text, parse_int=float)),
    "numbers-as-text": lambda text: json.dumps(json.loads(text, parse_int=str, parse_float=str)),
}


@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
def test_a_report_that_another_tool_saved(recorded, read, resave):
    run = read(resave((recorded(NEWEST) / "results.json").read_text(encoding="utf-8")))
    assert outcomes(run) == OUTCOMES
    assert run.results[0].test.line == 7


@pytest.mark.parametrize(
    ("statuses", "expected", "outcome"),
    [
        (["failed", "timedOut"], "passed", "failed"),
        (["timedOut", "passed"], "passed", "flaky"),
        (["failed"], "failed", "passed"),
        (["passed"], "failed", "failed"),
        (["skipped"], "skipped", "skipped"),
        (["skipped"], "passed", "not-run"),
        (["interrupted"], "passed", "not-run"),
        ([], "passed", "not-run"),
    ],
)
def test_outcome(read, statuses, expected, outcome):
    (result,) = read(json_report(*({"status": status} for status in statuses), expected=expected)).results
    assert (result.outcome, result.expected_to_fail) == (outcome, expected == "failed")


def test_a_red_run_with_no_tests(read):
    run = read(json_report(suites=[], errors=[{"message": "\x1b[31mError: port 3000 is used\x1b[39m"}]))
    assert (run.results, [e.error.message for e in run.errors]) == ([], ["Error: port 3000 is used"])


def test_half_an_emoji_and_a_duration_that_was_not_a_number(read):
    result = {"status": "failed", "duration": None, "errors": [{"message": "got \ud83d"}]}
    (attempt,) = read(json_report(result, stats={"duration": None})).results[0].attempts
    assert (attempt.errors[0].message, attempt.duration) == ("got ?", 0)


def test_output_of_a_failed_attempt(read):
    result = {"status": "failed", "stdout": [{"text": "a\n"}, {"buffer": "AA=="}], "stderr": [{"text": "b"}]}
    assert read(json_report(result)).results[0].attempts[0].output == "a\nb"


def test_git_metadata_and_secrets(read):
    config = {
        "metadata": {"gitCommit": {"hash": "abc"}, "ci": {"prBaseHash": "def"}, "gitDiff": "diff"},
        "webServer": [{"env": {"DB_PASSWORD": "db-1234", "PORT": "3000"}}],
        "filteredProjects": [{"use": {"httpCredentials": {"username": "staff", "password": "gate-5678"}}}],
    }
    run = read(json_report(config=config))
    assert (run.git, run.secrets) == (GitInfo("abc", "def", "diff"), ["db-1234", "gate-5678"])
