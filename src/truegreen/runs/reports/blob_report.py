"""The report of Playwright's `blob` reporter: the runner's events, one JSON object a line."""

from collections import defaultdict
from typing import Any

import msgspec

from truegreen.core.errors import InputError
from truegreen.core.text import decode
from truegreen.runs.attachments import Attachments
from truegreen.runs.json_lines import decode_lines
from truegreen.runs.model import Frame, Run, RunError, TestId, TestResult, outcome_of
from truegreen.runs.place import Place
from truegreen.runs.reports import shared

_NEWEST_VERSION = 2


class _Entry(msgspec.Struct, rename="camel"):
    """A suite or a test. Blob version 1 lists `suites` and `tests`; version 2 has `entries`."""

    title: str = ""
    test_id: str | None = None
    location: Frame | None = None
    entries: list["_Entry"] = []
    suites: list["_Entry"] = []
    tests: list["_Entry"] = []


class _Project(msgspec.Struct):
    name: str = ""
    suites: list[_Entry] = []
    use: Any = None


class _Config(msgspec.Struct, rename="camel"):
    root_dir: str | None = None
    version: str | None = None
    metadata: dict[str, Any] | None = None
    web_server: Any = None


class _EndedTest(msgspec.Struct, rename="camel"):
    test_id: str
    expected_status: str = "passed"


class _Params(msgspec.Struct, rename="camel"):
    version: int = 0
    shard: shared.Shard | None = None
    config: _Config | None = None
    project: _Project | None = None
    test: _EndedTest | None = None
    result: shared.Result | None = None
    result_id: str | None = None
    attachments: list[shared.Attachment] = []
    error: shared.Error | None = None
    data: str = ""
    is_base64: bool = False


class _Event(msgspec.Struct):
    method: str
    params: _Params = msgspec.field(default_factory=_Params)


class _Replay:
    def __init__(self, place: Place, files: Attachments) -> None:
        self.place, self.files = place, files
        in_zip = place.members[-1:] == ("report.jsonl",)
        self.source = str(Place(place.path, place.members[:-1]) if in_zip else place)
        self.run = Run("blob", [self.source])
        self.tests: dict[str, TestResult] = {}
        self.running: dict[str, shared.Result] = defaultdict(shared.Result)
        self.ended = False

    def take(self, method: str, params: _Params) -> None:
        run = self.run
        if method == "onBlobReportMetadata":
            run.shards = shared.shards_of(params.shard)
            if params.version > _NEWEST_VERSION:
                run.warnings.append(
                    f"{self.source} has the newer blob version {params.version}; some may be unread."
                )
        elif method == "onConfigure" and params.config:
            run.root_dir, run.playwright_version = params.config.root_dir, params.config.version
            run.git = shared.git_info(params.config.metadata or {})
            run.secrets += shared.config_secrets(params.config.web_server)
        elif method == "onProject" and params.project:
            run.secrets += shared.config_secrets(params.project.use)
            for file in params.project.suites:
                self._declare(file, file.title.replace("\\", "/"), (), params.project.name)
        elif method == "onTestBegin" and params.result:
            self.running[params.result.id] = params.result
        elif method == "onAttach" and params.result_id:
            self.running[params.result_id].attachments += params.attachments
        elif method == "onStdIO":
            text = decode(shared.from_base64(params.data)) if params.is_base64 else params.data
            if params.result_id:
                self.running[params.result_id].stdout.append(shared.Output(text))
            else:
                run.output = (run.output + text)[-shared.LONGEST_OUTPUT :]
        elif method == "onTestEnd" and params.test and params.result:
            self._finish(params.test, params.result)
        elif method == "onError" and params.error:
            run.errors.append(RunError(shared.to_error(params.error), self.source))
        elif method == "onEnd" and params.result:
            self.ended = True
            run.started = shared.epoch_seconds(params.result.start_time)
            run.duration = params.result.duration or 0

    def _declare(self, suite: _Entry, file: str, describe: tuple[str, ...], project: str) -> None:
        for entry in (*suite.entries, *suite.tests, *suite.suites):
            if entry.test_id:
                test = TestId(
                    entry.title, describe, file, entry.location.line if entry.location else None, project
                )
                self.tests[entry.test_id] = TestResult(test, "not-run", source=self.source)
            else:
                self._declare(entry, file, (*describe, entry.title) if entry.title else describe, project)

    def _finish(self, ended: _EndedTest, result: shared.Result) -> None:
        begun = self.running.pop(result.id, shared.Result())
        result.retry, result.start_time, result.stdout = begun.retry, begun.start_time, begun.stdout
        result.attachments += begun.attachments
        if test := self.tests.get(ended.test_id):
            test.attempts.append(shared.to_attempt(result, self.place, self.files))
            test.outcome = outcome_of(test.attempts, ended.expected_status)
            test.expected_to_fail = ended.expected_status == "failed"


def read_blob_report(place: Place, files: Attachments) -> Run:
    """`place` is the report.jsonl, in its zip or unpacked."""
    replay = _Replay(place, files)
    events, unread = decode_lines(msgspec.json.Decoder(_Event), place.read())
    for event in events:
        replay.take(event.method, event.params)
    run = replay.run
    run.results = list(replay.tests.values())
    if not run.results and not run.errors and not replay.ended:
        raise InputError(f"{replay.source} is not a readable blob report. Download it again.")
    if unread or not replay.ended:
        run.warnings.append(f"{replay.source} is cut off or damaged, so tests may be missing.")
    return run
