"""A run told only by its test-results folder, or by one trace: each folder is one attempt."""

import re
from collections import defaultdict
from hashlib import sha1

import msgspec

from truegreen.core.errors import InputError
from truegreen.core.text import decode, path_parts
from truegreen.runs.attachments import add_attachment, kind_of
from truegreen.runs.error_text import errors_in_context
from truegreen.runs.model import Attempt, Outcome, Run, TestError, TestId, TestResult
from truegreen.runs.place import Place
from truegreen.runs.trace.model import Step
from truegreen.runs.trace.reader import Trace, open_trace

_RETRY = re.compile(r"-retry(\d+)(?=(?:-repeat\d+)?$)")


class _LastRun(msgspec.Struct, rename="camel"):
    status: str = ""
    failed_tests: list[str] = []


class FolderResult(msgspec.Struct):
    """`name` is the folder's, without the retry. pytest's JUnit is matched by it."""

    name: str
    result: TestResult


def read_folders(
    traces: list[Place], companions: list[Place], last_run: Place | None
) -> tuple[Run, list[FolderResult]]:
    attempts: dict[tuple[Place, str], dict[int, Attempt]] = defaultdict(dict)
    for place, kind in [(trace, "trace") for trace in traces] + [
        (c, kind_of("", c.name)) for c in companions
    ]:
        # Traces that were saved side by side under other names are different tests.
        home = place.folder if kind != "trace" or re.fullmatch(r"trace(-\d+)?\.zip", place.name) else place
        retry = _RETRY.search(home.name)
        number = int(retry[1]) if retry else 0
        attempt = attempts[home.folder, _RETRY.sub("", home.name)].setdefault(
            number, Attempt("passed", retry=number)
        )
        add_attachment(attempt, kind or "trace", place)
    run = Run("traces", [])
    found = []
    for (parent, name), by_retry in attempts.items():
        ordered = [by_retry[number] for number in sorted(by_retry)]
        tests = [test for attempt in ordered if (test := _read_attempt(attempt, name, run))]
        if not tests and not any(attempt.failed for attempt in ordered):
            continue
        source = str(ordered[0].traces[0] if ordered[0].traces else parent.child(name))
        outcome: Outcome = "failed" if ordered[-1].failed else "flaky" if ordered[-1].retry else "passed"
        if ordered[-1].status == "interrupted":
            outcome = "failed" if any(attempt.failed for attempt in ordered) else "not-run"
        test = tests[0] if tests else TestId(name, (), "", None, "")
        found.append(FolderResult(name, TestResult(test, outcome, ordered, source=source)))
    run.results = [folder.result for folder in found]
    run.started = min(
        (a.started for result in run.results for a in result.attempts if a.started), default=None
    )
    if last_run:
        _apply_last_run(found, read_last_run(last_run))
    return run, found


def read_last_run(place: Place) -> _LastRun:
    try:
        return msgspec.json.decode(decode(place.read()), type=_LastRun)
    except (ValueError, InputError):
        return _LastRun()


def _read_attempt(attempt: Attempt, folder: str, run: Run) -> TestId | None:
    test = None
    for place in attempt.traces:
        try:
            with open_trace(place) as trace:
                test = test or _identify(trace, folder)
                attempt.started, attempt.output = trace.started, trace.output
                attempt.errors += trace.errors or [_step_error(step) for step in [trace.failing_step] if step]
                run.playwright_version = trace.playwright_version or run.playwright_version
                run.warnings += trace.warnings
                context = decode(trace.read(trace.attachments.get("error-context")))
                if not trace.title and (named := _named_in(context, folder)):
                    test = named
                if trace.damaged and not attempt.errors:
                    attempt.status = "interrupted"  # the lost part may have held the failure
                if not trace.has_runner and not attempt.errors and not attempt.screenshot:
                    run.warnings.append(
                        f"{place} records no failed step. A failed Python assert leaves none: add pytest's "
                        "JUnit report (--junitxml) if the test was red."
                    )
        except InputError as error:
            run.warnings.append(str(error))
    if attempt.error_context and not attempt.errors:
        try:
            context = decode(attempt.error_context.read())
        except InputError as error:
            run.warnings.append(str(error))
            context, attempt.error_context, attempt.status = "", None, "failed"
        attempt.errors = errors_in_context(context)
        test = test or _named_in(context, folder)
    if (
        attempt.errors
        or attempt.error_context
        or (attempt.screenshot and "failed" in attempt.screenshot.name)
    ):
        attempt.status = "failed"
    return test


def _step_error(step: Step) -> TestError:
    """A library trace has no account of the test's error, so its failed call stands in."""
    log = "".join(f"\n  - {line}" for line in step.log)
    return TestError(f"{step.title}: {step.error or 'did not finish'}\nCall log:{log}", step.stack)


def _identify(trace: Trace, folder: str) -> TestId:
    if titled := re.fullmatch(r"(.+?):(\d+) › (.+)", trace.title, re.DOTALL):
        *describe, title = titled[3].split(" › ")
        project = _project(folder, title) or (trace.browser if folder.endswith(trace.browser) else "")
        return TestId(title, tuple(describe), titled[1].replace("\\", "/"), int(titled[2]), project)
    frames = [frame for step in trace.steps for frame in step.stack]
    for frame in frames:
        *classes, function = frame.function.split(".")
        if function.startswith("test"):
            return TestId(function, tuple(classes), frame.file.replace("\\", "/"), None, trace.browser)
    file = frames[-1].file.replace("\\", "/") if frames else ""
    return TestId(trace.title or folder, (), file, None, trace.browser)


def _named_in(context: str, folder: str) -> TestId | None:
    named = re.search(r"(?m)^- Name: (.+?)\r?\n- Location: .*?:(\d+):\d+", context)
    if not named or " >> " not in named[1]:
        return None
    file, *describe, title = named[1].split(" >> ")
    return TestId(title, tuple(describe), file.replace("\\", "/"), int(named[2]), _project(folder, title))


def _project(folder: str, title: str) -> str:
    """What follows the title in the folder's name. A long name is cut in the middle, so try its end."""
    slug = re.sub(r"[\x00-\x2c\x2e\x2f\x3a-\x40\x5b-\x60\x7b-\x7f]+", "-", title)[-12:]
    _, found, rest = re.sub(r"-repeat\d+$", "", folder).rpartition(f"{slug}-")
    return rest if found else ""


def _test_id(test: TestId, project: str) -> str:
    def digest(text: str) -> str:
        return sha1(text.encode(errors="replace"), usedforsecurity=False).hexdigest()[:20]

    file = "/".join(path_parts(test.file))
    titles = "\x1e".join((file, *test.describe, test.title))
    return f"{digest(file)}-{digest(f'[project={project}]{titles}')}"


def _apply_last_run(found: list[FolderResult], last: _LastRun) -> None:
    """A passing retry usually leaves no folder. Only .last-run.json shows that the test ended green."""
    red = [folder.result for folder in found if folder.result.outcome == "failed"]
    failed = set(last.failed_tests)
    listed = [
        result
        for result in red
        if any(
            _test_id(result.test, name) in failed
            for name in (result.test.project, result.test.project.replace("-", " "))
        )
    ]
    # Unless every listed id is recognised, an unlisted test may only be one whose id we got wrong.
    if last.status == "passed" or (failed and len(listed) == len(failed)):
        still_red = set(map(id, listed))
        for result in red:
            if id(result) not in still_red:
                result.outcome = "flaky"
                result.attempts.append(Attempt("passed", retry=result.attempts[-1].retry + 1))
