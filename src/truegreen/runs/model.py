"""A test run, whichever form it came in."""

import re
from typing import Literal

import msgspec

from truegreen.runs.place import Place

Outcome = Literal["passed", "failed", "flaky", "skipped", "not-run"]
Form = Literal["json", "blob", "html", "junit", "traces"]  # the richest first

_STOPPED_EARLY = r"Testing stopped early after \d+ maximum allowed failures"


class Frame(msgspec.Struct, frozen=True):
    """A position in test code. `file` is a path on the machine that ran the test."""

    file: str = ""
    line: int = 0
    function: str = ""


class TestError(msgspec.Struct, frozen=True):
    """`message` has no colour codes, code frame or stack: their words would mislead the rules."""

    message: str
    stack: tuple[Frame, ...] = ()
    statement: str = ""  # the line that the code frame points at


class Attempt(msgspec.Struct):
    status: str
    errors: list[TestError] = []
    retry: int = 0
    started: float | None = None  # seconds since the epoch
    duration: float = 0  # milliseconds
    output: str = ""
    traces: list[Place] = []
    screenshot: Place | None = None
    error_context: Place | None = None
    lost: list[str] = []  # kinds of attachment that the report names and that are not there

    @property
    def failed(self) -> bool:
        return self.status in ("failed", "timedOut")


class TestId(msgspec.Struct, frozen=True):
    title: str
    describe: tuple[str, ...]
    file: str
    line: int | None
    project: str

    @property
    def full_title(self) -> str:
        return " › ".join((*self.describe, self.title))


class TestResult(msgspec.Struct):
    test: TestId
    outcome: Outcome
    attempts: list[Attempt] = []
    expected_to_fail: bool = False
    source: str = ""  # the report that told of it

    def failed_attempts(self) -> list[Attempt]:
        """Those that made it red or flaky. For a test that should fail, that is a pass."""
        if self.outcome not in ("failed", "flaky"):
            return []
        return [attempt for attempt in self.attempts if attempt.failed] or self.attempts


class RunError(msgspec.Struct, frozen=True):
    error: TestError
    source: str


class GitInfo(msgspec.Struct, frozen=True):
    commit: str | None = None
    pull_request_base: str | None = None
    diff: str | None = None
    branch: str | None = None


class Run(msgspec.Struct):
    form: Form
    sources: list[str]
    results: list[TestResult] = []
    errors: list[RunError] = []
    started: float | None = None
    duration: float = 0
    root_dir: str | None = None  # the test folder, on the machine that ran the tests
    config_file: str | None = None  # likewise
    playwright_version: str | None = None
    shards: set[tuple[int, int]] = set()
    git: GitInfo = GitInfo()
    output: str = ""  # printed outside any test, such as by the web server
    secrets: list[str] = []
    warnings: list[str] = []

    def count(self, outcome: Outcome) -> int:
        return sum(result.outcome == outcome for result in self.results)

    def own_failures(self) -> list[RunError]:
        """The errors outside any test, without those that only follow from another."""
        errors = [error for error in self.errors if not re.search(_STOPPED_EARLY, error.error.message)]
        # One spec that does not load also leaves Playwright with "No tests found".
        return [error for error in errors if "No tests found" not in error.error.message] or errors

    def missing_shards(self) -> list[tuple[int, int]]:
        totals = {total for _, total in self.shards}
        return [
            (n, total)
            for total in sorted(totals)
            for n in range(1, total + 1)
            if (n, total) not in self.shards
        ]


def outcome_of(attempts: list[Attempt], expected_status: str = "passed") -> Outcome:
    """Playwright's own rule, except that a test that did not run is no skipped test."""
    ran = [attempt for attempt in attempts if attempt.status not in ("skipped", "interrupted")]
    if not ran:
        return "skipped" if expected_status == "skipped" else "not-run"
    as_expected = [attempt.status == expected_status for attempt in ran]
    if all(as_expected):
        return "passed"
    return "flaky" if any(as_expected) else "failed"
