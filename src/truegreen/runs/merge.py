"""Joins reports into one run: shards add up, and the same test told in two forms counts once."""

import re
from collections import defaultdict
from typing import get_args

from truegreen.core.text import path_parts
from truegreen.runs.model import Attempt, Form, Run, TestId, TestResult

_CLOCK_SLACK = 2.0  # seconds


def overlap(one: Run, other: Run) -> bool:
    """Could these be the same run? Without times we must assume so."""
    if one.started is None or other.started is None:
        return True
    ends = [run.started + run.duration / 1000 for run in (one, other) if run.started is not None]
    return max(one.started, other.started) <= min(ends) + _CLOCK_SLACK


def newest(runs: list[Run]) -> list[Run]:
    """The reports of the latest run, with its other shards."""
    latest = max(runs, key=lambda run: run.started or 0)
    totals = {total for run in runs if overlap(run, latest) for _, total in run.shards}
    return [run for run in runs if overlap(run, latest) or any(total in totals for _, total in run.shards)]


def merge(runs: list[Run]) -> Run:
    runs = sorted(runs, key=lambda run: get_args(Form).index(run.form))
    merged = Run(runs[0].form, [])
    known: dict[tuple[str, ...], list[tuple[Run, TestResult]]] = defaultdict(list)
    for run in runs:
        for result in run.results:
            twins = known[_key(result.test)]
            twin = next(
                (other for home, other in twins if home is not run and _same(home, other, run, result)), None
            )
            if twin:
                complete(twin, result)
            else:
                twins.append((run, result))
                merged.results.append(result)
        told = {error.error.message for error in merged.errors}
        merged.errors += [error for error in run.errors if error.error.message not in told]
        merged.sources += run.sources
        merged.shards |= run.shards
        merged.secrets += run.secrets
        merged.warnings += run.warnings
        merged.output = merged.output or run.output
        merged.root_dir = merged.root_dir or run.root_dir
        merged.config_file = merged.config_file or run.config_file
        merged.playwright_version = merged.playwright_version or run.playwright_version
        merged.git = merged.git if merged.git.commit else run.git
    timed = [run for run in runs if run.started]
    if timed:
        merged.started = min(run.started or 0 for run in timed)
        merged.duration = max(((run.started or 0) - merged.started) * 1000 + run.duration for run in timed)
    return merged


def _key(test: TestId) -> tuple[str, ...]:
    return (test.project, test.file, test.full_title)


def _same(one_run: Run, one: TestResult, other_run: Run, other: TestResult) -> bool:
    starts = [result.attempts[0].started if result.attempts else None for result in (one, other)]
    if starts[0] and starts[1]:
        # A set-up project passes once in every shard.
        again_in_shard = one.outcome == other.outcome == "passed" and one_run.shards != other_run.shards
        return abs(starts[0] - starts[1]) < 0.002 or again_in_shard
    return overlap(one_run, other_run)


def complete(result: TestResult, other: TestResult) -> None:
    """Give `result` the attachments that only its twin has."""
    by_retry = {attempt.retry: attempt for attempt in other.attempts}
    for attempt in result.attempts:
        twin = by_retry.get(attempt.retry, Attempt(""))
        attempt.traces = attempt.traces or twin.traces
        attempt.screenshot = attempt.screenshot or twin.screenshot
        attempt.error_context = attempt.error_context or twin.error_context


def adopt(run: Run, folders: list[tuple[str, TestResult]]) -> list[TestResult]:
    """Hand result folders that no report points at to their tests. Returns those that belong to none."""
    by_name: dict[str, list[TestResult]] = defaultdict(list)
    for result in run.results:
        for name in _names(result.test):
            by_name[name].append(result)
    strays = []
    for folder, found in folders:
        slug = _squashed(folder)
        tests = by_name.get(slug) or by_name.get(_names(found.test)[-1], [])
        if not tests and len(folder) > 200:
            # pytest-playwright cuts a long name in the middle.
            ends = _squashed(folder[:100]), _squashed(folder[-100:])
            tests = next((v for k, v in by_name.items() if k.startswith(ends[0]) and k.endswith(ends[1])), [])
        tests = [t for t in tests if len(tests) == 1 or slug.endswith(_squashed(t.test.project))]
        if not tests or not _during(found, tests[0]):
            strays.append(found)
        elif tests[0].outcome == "passed" and tests[0].attempts[0].started is None and _failed_first(found):
            # JUnit shows a flaky test as passed. Its failed attempt's folder says otherwise.
            tests[0].outcome = "flaky"
            tests[0].attempts = [a for a in found.attempts if a.failed] + [
                Attempt("passed", retry=len(found.attempts))
            ]
        else:
            complete(tests[0], found)
    return strays


def _failed_first(found: TestResult) -> bool:
    first = found.attempts[0]
    # pytest keeps the trace of an expected failure too, and a call that a test caught looks failed.
    return first.failed and (not found.test.file.endswith(".py") or first.screenshot is not None)


def _during(found: TestResult, result: TestResult) -> bool:
    moments = [a.started for a in found.attempts if a.started]
    spans = [(a.started - 60, a.started + a.duration / 1000 + 60) for a in result.attempts if a.started]
    return not moments or not spans or any(start <= moments[0] <= end for start, end in spans)


def _squashed(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.lower())


def _names(test: TestId) -> list[str]:
    """As pytest names a folder, and as a trace names its test."""
    file = (path_parts(test.file) or [""])[-1]
    return [_squashed(test.file + test.full_title), f"{file} {test.full_title}"]
