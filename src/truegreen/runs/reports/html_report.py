"""The report of Playwright's `html` reporter: a zip of JSON files inside index.html."""

import io
import re
from typing import Any

import msgspec

from truegreen.core.errors import InputError
from truegreen.runs.archive import Archive
from truegreen.runs.attachments import Attachments
from truegreen.runs.model import Frame, Outcome, Run, RunError, TestId, TestResult
from truegreen.runs.place import Place
from truegreen.runs.reports import shared

# The element around the data differs between releases; this prefix does not. UEsD is a zip's magic.
EMBEDDED_ZIP = b"data:application/zip;base64,UEsD"
_OUTCOMES: dict[str, Outcome] = {"expected": "passed", "unexpected": "failed", "flaky": "flaky"}
_WHAT = "Playwright HTML report"


class _Annotation(msgspec.Struct):
    type: str = ""


class _Test(msgspec.Struct, rename="camel"):
    title: str
    outcome: str
    path: list[str] = []
    project_name: str = ""
    location: Frame = Frame()
    annotations: list[_Annotation] = []
    results: list[shared.Result] = []


class _File(msgspec.Struct, rename="camel"):
    file_name: str = ""
    tests: list[_Test] = []


class _FileSummary(msgspec.Struct, rename="camel"):
    file_id: str


class _Report(msgspec.Struct, rename="camel"):
    files: list[_FileSummary]
    errors: list[shared.Error | str] = []
    metadata: dict[str, Any] | None = None
    start_time: float | None = None
    duration: float = 0


def read_html_report(place: Place, files: Attachments) -> Run:
    source = str(place)
    found = re.search(re.escape(EMBEDDED_ZIP) + rb"[A-Za-z0-9+/=]*", place.read())
    if not found:
        raise InputError(f"{place} is not a {_WHAT}, or is cut off before its data.")
    encoded = found[0].partition(b",")[2]
    archive = Archive(io.BytesIO(shared.from_base64(encoded[: len(encoded) // 4 * 4])), source)
    if "report.json" not in archive:
        raise InputError(f"{place} is cut off: its data has no report.json. Download it again.")
    report = shared.decode_json(archive.read("report.json"), _Report, place, _WHAT)
    run = Run(
        "html",
        [source],
        errors=[RunError(shared.to_error(error), source) for error in report.errors],
        started=shared.epoch_seconds(report.start_time),
        duration=report.duration,
        git=shared.git_info(report.metadata or {}),
    )
    for summary in report.files:
        file = shared.decode_json(archive.read(f"{summary.file_id}.json"), _File, place, _WHAT)
        for test in file.tests:
            marks = {annotation.type for annotation in test.annotations}
            path = (file.file_name or test.location.file).replace("\\", "/")
            describe = tuple(title for title in test.path if title)
            run.results.append(
                TestResult(
                    TestId(test.title, describe, path, test.location.line or None, test.project_name),
                    _OUTCOMES.get(test.outcome, "skipped" if marks & {"skip", "fixme"} else "not-run"),
                    [shared.to_attempt(result, place, files) for result in test.results],
                    "fail" in marks,
                    source,
                )
            )
    return run
