"""Examines many failures, on all cores where that pays."""

import gc
import os
import sys
from collections.abc import Iterator

from truegreen.core.crash_log import log_crash
from truegreen.core.evidence import Evidence
from truegreen.core.redaction import Redactor
from truegreen.core.text import first_line, shorten
from truegreen.diagnosis.context import Context
from truegreen.diagnosis.examine import Finding, examine
from truegreen.diagnosis.scene import searchable_terms
from truegreen.diagnosis.verdict import Verdict
from truegreen.runs.dom.selector import from_locator, parse, terms
from truegreen.runs.model import RunError, TestResult
from truegreen.runs.place import close_containers
from truegreen.runs.symptom import read_symptom

Failed = TestResult | RunError

_WORTH_A_POOL = 24
_MOST_WORKERS = 16
_work: list[tuple[Context, list[Failed]]] = []


def examine_all(context: Context, failed: list[Failed]) -> Iterator[Finding]:
    """In the order given."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(cores, len(failed) // (_WORTH_A_POOL // 2), _MOST_WORKERS)
    done = 0
    if workers > 1:
        _look_up_locators(context, failed)
        # The first one warms the caches that every worker would otherwise fill for itself.
        yield _examine_safely(context, failed[0])
        done = 1
        for finding in _in_pool(context, failed, workers):
            yield finding
            done += 1
    for item in failed[done:]:
        yield _examine_safely(context, item)


def _look_up_locators(context: Context, failed: list[Failed]) -> None:
    results = [item for item in failed if isinstance(item, TestResult) and context.changes.app]
    messages = {
        error.message for result in results for attempt in result.attempts for error in attempt.errors
    }
    locators = {read_symptom(message).locator for message in messages}
    context.changes.look_up(
        [t for locator in locators for t in searchable_terms(terms(parse(from_locator(locator))))]
    )


def _in_pool(context: Context, failed: list[Failed], workers: int) -> Iterator[Finding]:
    """Stops early where processes cannot be had or one is killed; the caller does the rest."""
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    close_containers()
    gc.freeze()  # or collecting would copy every inherited page
    method = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    try:
        pool = ProcessPoolExecutor(workers, method, _take_work, (context, failed))
    except (OSError, NotImplementedError):
        return
    try:
        yield from pool.map(_examine_at, range(1, len(failed)), chunksize=8)
    except (BrokenExecutor, OSError):
        return
    finally:
        pool.shutdown(cancel_futures=True)


def _take_work(context: Context, failed: list[Failed]) -> None:
    _work.append((context, failed))


def _examine_at(index: int) -> Finding:
    context, failed = _work[0]
    return _examine_safely(context, failed[index])


def _examine_safely(context: Context, item: Failed) -> Finding:
    """One odd artifact must not cost the other diagnoses."""
    try:
        return examine(context, item)
    except Exception as error:
        redactor = Redactor(context.run.secrets)
        name = (
            redactor.mask_name(item.test.full_title)
            if isinstance(item, TestResult)
            else "an error of the run"
        )
        errors = (
            [e for a in item.attempts for e in a.errors] if isinstance(item, TestResult) else [item.error]
        )
        evidence = [
            Evidence("", "error", item.source, shorten(redactor.mask(first_line(e.message)), 200))
            for e in errors[:1]
        ]
        summary = (
            "truegreen could not examine this failure: its artifacts are damaged, or it met a bug of its own."
        )
        verdict = Verdict(
            "unknown",
            "unexplained",
            "low",
            summary,
            evidence,
            would_decide=["Open the trace in Playwright's own viewer."],
        )
        return Finding(
            verdict, warnings=[f"Could not examine {name} ({type(error).__name__}). {log_crash(error)}"]
        )
