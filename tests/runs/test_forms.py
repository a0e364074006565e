"""Every form of every release tells the same run."""

import pytest

from tests.support.recordings import FORMS, RELEASES, trace_of
from tests.support.runs import OUTCOMES, RED, load, outcomes, result_of
from truegreen.runs.symptom import read_symptom

# By title: the line of test(), the line that failed, and the symptom.
FAILURES = {
    "shows the total": (12, 14, "value"),
    "saves": (17, 20, "absent"),
    "times out": (24, 25, "absent"),
    "throws": (28, 30, "value"),
    "is covered": (33, 34, "covered"),
    "is flaky": (39, 40, "ambiguous"),
}


@pytest.fixture(scope="module", params=RELEASES)
def release(request):
    return request.param


@pytest.fixture(scope="module", params=FORMS)
def form(request):
    return request.param


@pytest.fixture(scope="module")
def run(recorded, release, form):
    return load(recorded(release) / form)


def told_failures(form):
    return {title: facts for title, facts in FAILURES.items() if (form, title) != ("junit.xml", "is flaky")}


def test_outcomes(run, release, form):
    expected = dict(RED if form == "test-results" else OUTCOMES)
    if form == "junit.xml":
        expected["retried › is flaky"] = "passed"  # Playwright writes no sign of the first attempt
    if (release, form) == ("1.40.1", "test-results"):
        expected["retried › is flaky"] = "failed"  # no .last-run.json tells of the retry
    assert outcomes(run) == expected
    assert {(r.test.file, r.test.project) for r in run.results} == {("kiosk.spec.js", "chromium")}
    assert run.errors == []
    no_report = ["No report was given, so tests that left no trace are not counted."]
    assert run.warnings == (no_report if form == "test-results" else [])


def test_errors(run, form):
    for title, facts in told_failures(form).items():
        result = result_of(run, title)
        error = result.attempts[0].errors[-1]
        assert (result.test.line, error.stack[0].line, read_symptom(error.message).kind) == facts
        assert error.stack[0].file == "/tmp/ci/kiosk/e2e/kiosk.spec.js"
        assert not any(noise in error.message for noise in ("\x1b", " | ", "await ", "attachment #"))


def test_messages_are_those_of_the_json_report(run, recorded, release, form):
    reference = load(recorded(release) / "results.json")
    for title in told_failures(form):
        told, wanted = ([e.message for e in result_of(r, title).attempts[0].errors] for r in (run, reference))
        if (release, form) == ("1.40.1", "test-results"):
            # This release's trace has only the failed step's error, without the name of its class.
            told, wanted = [told[-1].removeprefix("Error: ")], [wanted[-1].removeprefix("Error: ")]
        assert told == wanted


def test_attachments(run, recorded, release, form):
    for title in told_failures(form):
        attempt = result_of(run, title).attempts[0]
        trace = trace_of(recorded(release), title.replace(" ", "-"))
        context = trace.with_name("error-context.md")
        assert [place.read() for place in attempt.traces] == [trace.read_bytes()]
        assert attempt.screenshot.read() == trace.with_name("test-failed-1.png").read_bytes()
        assert (attempt.error_context and attempt.error_context.read()) == (
            context.read_bytes() if release >= "1.55" else None
        )
        assert attempt.lost == []


def test_one_trace(recorded, release):
    run = load(trace_of(recorded(release), "saves"))
    assert outcomes(run) == {"cart › saves": "failed"}
    assert run.results[0].attempts[0].screenshot.name == "test-failed-1.png"


@pytest.mark.parametrize("report", ["results.json", "blob-report"])
def test_release_and_attempts(recorded, release, report):
    run = load(recorded(release) / report)
    assert (run.playwright_version, run.root_dir) == (release, "/tmp/ci/kiosk/e2e")
    assert [(a.retry, a.status) for a in result_of(run, "is flaky").attempts] == [
        (0, "failed"),
        (1, "passed"),
    ]
    assert result_of(run, "times out").attempts[0].status == "timedOut"


def test_a_folder_shows_the_flaky_test_that_junit_hides(recorded, release):
    run = load(recorded(release) / "junit.xml", recorded(release) / "test-results")
    assert outcomes(run) == OUTCOMES
    assert [attempt.status for attempt in result_of(run, "is flaky").attempts] == ["failed", "passed"]
