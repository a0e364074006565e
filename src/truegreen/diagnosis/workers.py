"""Examines many failures, on all cores where that pays."""

from collections.abc import Iterator
from functools import partial

from truegreen.core.crash_log import log_crash
from truegreen.core.evidence import Evidence
from truegreen.core.parallel import mapped, workers_for
from truegreen.core.redaction import Redactor
from truegreen.core.text import first_line, shorten
from truegreen.diagnosis.context import Context
from truegreen.diagnosis.examine import Examined, examine
from truegreen.diagnosis.scene import searchable_terms
from truegreen.diagnosis.verdict import Verdict
from truegreen.runs.dom.selector import from_locator, parse, terms
from truegreen.runs.model import RunError, TestResult
from truegreen.runs.place import close_containers
from truegreen.runs.symptom import read_symptom

Failed = TestResult | RunError

_EACH_AT_LEAST = 12  # failures that make a worker worth its start


def examine_all(context: Context, failed: list[Failed]) -> Iterator[Examined]:
    """In the order given."""
    workers = workers_for(len(failed), _EACH_AT_LEAST)
    if workers > 1:
        _look_up_locators(context, failed)
        # The first one warms the caches that every worker would otherwise fill for itself.
        yield examine_safely(context, failed[0])
        failed = failed[1:]
        close_containers()
    yield from mapped(partial(examine_safely, context), failed, workers, chunk=8)


def _look_up_locators(context: Context, failed: list[Failed]) -> None:
    results = [item for item in failed if isinstance(item, TestResult) and context.changes.app]
    messages = {
        error.message for result in results for attempt in result.attempts for error in attempt.errors
    }
    locators = {read_symptom(message).locator for message in messages}
    context.changes.look_up(
        [t for locator in locators for t in searchable_terms(terms(parse(from_locator(locator))))]
    )


def examine_safely(context: Context, item: Failed) -> Examined:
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
        return Examined(
            verdict, warnings=[f"Could not examine {name} ({type(error).__name__}). {log_crash(error)}"]
        )
