"""Run a tool as a process, and put what it said about a change into one form."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

RUN_SECONDS = 120

Verdict = Literal["block", "review", "pass", "crash"]
Item = TypeVar("Item")
Result = TypeVar("Result")


class Finding(NamedTuple):
    rule: str
    message: str


class Outcome(NamedTuple):
    verdict: Verdict
    findings: list[Finding]

    @property
    def quiet(self) -> bool:
        return self.verdict == "pass" and not self.findings


class Run(NamedTuple):
    exit_code: int | None  # None after a timeout
    report: Any  # the JSON that it printed, or None
    stderr: str

    def as_crash(self) -> Outcome:
        return Outcome("crash", [Finding("crash", f"exit {self.exit_code}: {self.stderr.strip()[-500:]}")])


def two_at_a_time(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(work, items))


def run(command: list[str], folder: Path | None = None) -> Run:
    try:
        done = subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=RUN_SECONDS
        )
    except subprocess.TimeoutExpired:
        return Run(None, None, f"no answer in {RUN_SECONDS} seconds")
    try:
        report = json.loads(done.stdout)
    except ValueError:
        report = None
    return Run(done.returncode, report, done.stderr.decode(errors="replace"))


def guard_command(repo: Path, base: str, *flags: str) -> list[str]:
    guard = [sys.executable, "-m", "truegreen", "guard"]
    return [*guard, "--repo", str(repo), "--base", base, "--format", "json", *flags]


def guard_outcome(done: Run) -> Outcome:
    """An exit code that contradicts the verdict is a crash too."""
    if not isinstance(done.report, Mapping) or done.exit_code != (done.report["verdict"] == "block"):
        return done.as_crash()
    rules = done.report["rules"]
    findings = [Finding(rules[each["rule_id"]]["name"], each["message"]) for each in done.report["findings"]]
    return Outcome(done.report["verdict"], findings)
