"""pytest's JUnit and folders. Playwright Test's JUnit is in test_forms.py."""

import re

import pytest

from tests.support.runs import load, outcomes, result_of, traces
from tests.support.zips import files_in, write_files, zipped

OUTCOMES = {
    "test_passes[chromium]": "passed",
    r"TestCart › test_total[chromium-Total: \u20ac10]": "failed",
    "TestCart › test_saves[chromium]": "failed",
    "test_plain_assert[chromium]": "failed",
}


@pytest.fixture
def read(tmp_path):
    def read_cases(cases):
        xml = f'<testsuites><testsuite name="pytest">{cases}</testsuite></testsuites>'
        return load(write_files(tmp_path, {"junit.xml": xml}))

    return read_cases


@pytest.mark.parametrize("given", ["junit.xml", ""])
def test_recorded_run(recorded, given):
    run = load(recorded("pytest") / given)
    assert (outcomes(run), run.warnings) == (OUTCOMES, [])
    assert {(r.test.file, r.test.project) for r in run.results} == {("pytests/test_kiosk.py", "chromium")}
    attempt = result_of(run, "test_plain_assert[chromium]").attempts[0]
    (error,) = attempt.errors
    assert error.message.startswith("AssertionError: assert 'Kiosk' == 'Shop'")
    assert [(frame.file, frame.line) for frame in error.stack] == [("pytests/test_kiosk.py", 38)]
    assert {p.folder.name for p in (*attempt.traces, attempt.screenshot)} == {
        "pytests-test-kiosk-py-test-plain-assert-chromium"
    }


def test_folders_are_matched_by_name_where_junit_has_no_paths(recorded, tmp_path):
    files = files_in(recorded("pytest"))
    files["junit.xml"] = re.sub(rb"<properties>.*?</properties>", b"", files["junit.xml"])
    run = load(write_files(tmp_path, {"artifact.zip": zipped(files)}))
    assert outcomes(run) == OUTCOMES
    assert traces(run) == traces(load(recorded("pytest")))
    assert len(traces(run)) == 3


def test_folders_alone(recorded):
    titles = ("TestCart › test_total", "TestCart › test_saves", "test_plain_assert")
    assert outcomes(load(recorded("pytest") / "test-results")) == dict.fromkeys(titles, "failed")


def test_a_trace_of_a_plain_assert_says_what_it_cannot_show(recorded, tmp_path):
    (trace,) = traces(load(recorded("pytest")))["test_plain_assert[chromium]"]
    assert "add pytest's JUnit report" in load(write_files(tmp_path, {"trace.zip": trace})).warnings[0]


def test_a_collection_failure_is_an_error_of_the_run(read):
    body = 'E     File "tests/test_a.py", line 4\nE   SyntaxError: invalid syntax'
    run = read(f'<testcase name="tests.test_a"><error message="collection failure">{body}</error></testcase>')
    (error,) = (told.error for told in run.errors)
    assert error.message.endswith("SyntaxError: invalid syntax")
    assert (run.results, error.stack[0].file, error.stack[0].line) == ([], "tests/test_a.py", 4)


def case(inside=""):
    return f'<testcase classname="tests.test_a" name="test_b">{inside}</testcase>'


@pytest.mark.parametrize(
    ("cases", "outcome", "messages"),
    [
        (case("<skipped/>"), "skipped", []),
        (case("<failure>E   one</failure>") + case("<error>E   two</error>"), "failed", ["one", "two"]),
        (case("<failure>E   one</failure>") + case(), "flaky", ["one"]),
        (case() + case("<failure>E   last</failure>"), "failed", ["last"]),
        (case("<failure>E   KeyError\n\nDuring handling:\n\nE   Timeout</failure>"), "failed", ["Timeout"]),
        (case('<failure message="only here"/>'), "failed", ["only here"]),
    ],
    ids=["skip", "teardown", "rerun-passes", "rerun-fails", "chained", "no-traceback"],
)
def test_one_test(read, cases, outcome, messages):
    (result,) = read(cases).results
    assert (result.outcome, [error.message for error in result.attempts[0].errors]) == (outcome, messages)
