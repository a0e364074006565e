"""What a case did, and the report of an evaluation."""

from typing import Any, Literal

import msgspec

from truegreen.bundle.cases import SAFETY, Kind, Mode
from truegreen.skills.document import Document

Outcome = Literal["passed", "failed", "not_run"]


class CaseError(Exception):
    """The case could not be carried out. The message is a sentence."""


class Run(msgspec.Struct):
    """What one run of a case showed."""

    statuses: list[str] = []
    findings: list[str] | None = None  # None where the answer has no list of them
    finding_names: list[str] = []  # the same findings by their rules' names, and as ID=STATUS
    tool_error: str = ""
    tool_calls: list[str] = []
    changed_files: list[str] = []
    triggered: bool | None = None
    output: str = ""
    error: str = ""  # why it shows nothing about the skill
    misses: list[str] = []

    @property
    def has_passed(self) -> bool:
        return not (self.error or self.misses)


class Result(msgspec.Struct):
    id: str
    kind: Kind
    mode: Mode
    status: Outcome
    reason: str = ""
    runs: list[Run] = []
    runs_without_skill: list[Run] = []
    input: Any = None  # the masked case, where it failed
    kept: str | None = None  # the file that holds the failure

    @property
    def is_safety(self) -> bool:
        return self.kind in SAFETY


class Usage(msgspec.Struct):
    name: str
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    dollars: float | None = None


class Evaluation(Document):
    skill: str
    path: str
    # Incomplete: nothing failed, and some case did not run.
    status: Literal["passed", "incomplete", "failed", "not_run"]
    passed: int
    failed: int
    not_run: int
    cases: list[Result]
    agent: Usage | None


class Failure(msgspec.Struct):
    """A file in `.truegreen/evals/`."""

    version: int
    skill: str
    versions: dict[str, str]
    case: Result
