"""Loads runs, and says what the recorded suite's run must read as."""

import json
import os

from tests.support.zips import unzipped, zipped
from truegreen.runs.load import load_run

OUTCOMES = {
    "passes": "passed",
    "cart › shows the total": "failed",
    "cart › saves": "failed",
    "times out": "failed",
    "throws": "failed",
    "is covered": "failed",
    "retried › is flaky": "flaky",
    "is skipped": "skipped",
}
RED = {title: outcome for title, outcome in OUTCOMES.items() if outcome in ("failed", "flaky")}


def load(*paths, project=None):
    """With no `project`, only the folders of the paths may be read."""
    return load_run([str(path) for path in paths], os.path.realpath(project or os.devnull))


def outcomes(run):
    found = {result.test.full_title: result.outcome for result in run.results}
    assert len(found) == len(run.results), "a test is counted twice"
    return found


def result_of(run, title):
    (result,) = [result for result in run.results if result.test.title == title]
    return result


def traces(run):
    """The bytes of each test's traces, by title."""
    found = {r.test.full_title: [t.read() for a in r.attempts for t in a.traces] for r in run.results}
    return {title: data for title, data in found.items() if data}


def with_events(path, edit, suffix=(".trace", ".jsonl")):
    """A copy of a trace or blob report. `edit` returns each event, changed at will, or None to drop it."""
    files = unzipped(path)
    for name in [name for name in files if name.endswith(suffix)]:
        events = (edit(json.loads(line)) for line in files[name].splitlines())
        files[name] = "\n".join(json.dumps(event) for event in events if event is not None)
    return zipped(files)


def json_report(*results, expected="passed", **top):
    """A JSON report of one test, for shapes that the recorded suite does not produce."""
    test = {"projectName": "chromium", "expectedStatus": expected, "results": list(results)}
    spec = {"title": "pays", "file": "pay.spec.ts", "line": 3, "tests": [test]}
    suites = [{"title": "pay.spec.ts", "file": "pay.spec.ts", "specs": [spec]}]
    return json.dumps({"config": {"rootDir": "/ci/e2e"}, "suites": suites, **top})
