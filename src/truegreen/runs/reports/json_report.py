"""The report of Playwright's `json` reporter."""

from collections.abc import Iterator
from typing import Any

import msgspec

from truegreen.runs.attachments import Attachments
from truegreen.runs.model import Run, RunError, TestId, TestResult, outcome_of
from truegreen.runs.place import Place
from truegreen.runs.reports import shared


class _Test(msgspec.Struct, rename="camel"):
    project_name: str = ""
    expected_status: str = "passed"
    results: list[shared.Result] = []


class _Spec(msgspec.Struct):
    title: str
    file: str = ""
    line: int | None = None
    tests: list[_Test] = []


class _Suite(msgspec.Struct):
    title: str = ""
    file: str = ""
    specs: list[_Spec] = []
    suites: list["_Suite"] = []


class _Config(msgspec.Struct, rename="camel"):
    root_dir: str | None = None
    config_file: str | None = None
    version: str | None = None
    shard: shared.Shard | None = None
    metadata: dict[str, Any] | None = None
    web_server: Any = None
    filtered_projects: Any = None


class _Stats(msgspec.Struct, rename="camel"):
    start_time: str | None = None
    duration: float | None = 0


class _Report(msgspec.Struct):
    config: _Config
    suites: list[_Suite]
    errors: list[shared.Error] = []
    stats: _Stats | None = None


def read_json_report(place: Place, files: Attachments) -> Run:
    report = shared.decode_json(place.read(), _Report, place, "Playwright JSON report")
    config, stats, source = report.config, report.stats or _Stats(), str(place)

    def results(suite: _Suite, file: str, describe: tuple[str, ...]) -> Iterator[TestResult]:
        for spec in suite.specs:
            for test in spec.tests:
                attempts = [shared.to_attempt(result, place, files) for result in test.results]
                # A test declared by a helper has the helper's position, and its spec file's name.
                line = spec.line if spec.file in (file, "") or not file else None
                yield TestResult(
                    TestId(
                        spec.title, describe, (file or spec.file).replace("\\", "/"), line, test.project_name
                    ),
                    outcome_of(attempts, test.expected_status),
                    attempts,
                    test.expected_status == "failed",
                    source,
                )
        for child in suite.suites:
            yield from results(child, file, (*describe, child.title) if child.title else describe)

    return Run(
        "json",
        [source],
        [result for suite in report.suites for result in results(suite, suite.file, ())],
        [RunError(shared.to_error(error), source) for error in report.errors],
        started=shared.epoch_seconds(stats.start_time),
        duration=stats.duration or 0,
        root_dir=config.root_dir,
        config_file=config.config_file,
        playwright_version=config.version,
        shards=shared.shards_of(config.shard),
        git=shared.git_info(config.metadata or {}),
        secrets=shared.config_secrets(config.web_server, config.filtered_projects),
    )
