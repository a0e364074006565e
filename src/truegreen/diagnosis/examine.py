"""Diagnoses one failed test, or one error of the run."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from truegreen.core.evidence import Evidence
from truegreen.core.redaction import Redactor
from truegreen.diagnosis.api.exchange import evidence_of, exchange_of
from truegreen.diagnosis.context import Context
from truegreen.diagnosis.details import details_of
from truegreen.diagnosis.model import Details, Experiment, Missing
from truegreen.diagnosis.scene import Scene
from truegreen.diagnosis.signals import signals_for
from truegreen.diagnosis.verdict import Verdict, weigh
from truegreen.history.standing import Standing
from truegreen.runs.model import Attempt, RunError, TestError, TestResult
from truegreen.runs.secrets import opened_traces, secrets_of
from truegreen.runs.signature import Signature, signature_of, telling_errors
from truegreen.runs.trace.reader import Trace

# These fail before there is a page to record.
_NEEDS_NO_PAGE = ("browser-missing", "port-taken", "server-start", "unexpected-pass")
_SETTINGS = {
    "trace": ("Set use.trace to 'retain-on-failure'", "Run pytest with --tracing retain-on-failure"),
    "screenshot": ("Set use.screenshot to 'only-on-failure'", "Run pytest with --screenshot only-on-failure"),
    "dom": ("Leave use.trace.snapshots on", "Start tracing with snapshots=True"),
}


class Examined(msgspec.Struct):
    verdict: Verdict
    missing: list[Missing] = []
    details: Details | None = None
    warnings: list[str] = []
    passwords: list[str] = []  # other failures' evidence may hold them too
    playwright_version: str | None = None
    experiments: list[tuple[Experiment, Evidence]] = []
    signatures: list[Signature] = []  # of its failed attempts
    standing: Standing | None = None
    unexcused: Verdict | None = None  # what the rules said before a flaky past took its place


def examine(context: Context, failed: TestResult | RunError) -> Examined:
    if isinstance(failed, RunError):
        scene = Scene(
            context, None, Attempt("failed"), failed.error, None, Redactor(context.run.secrets), failed.source
        )
        missing = _missing_diff(context)
        signature = signature_of([failed.error], scene.cite.redactor)
        return Examined(_judge(scene, missing), missing, signatures=[signature])
    warnings: list[str] = []
    with _opened(context, failed, warnings) as (scenes, passwords):
        attempt, trace, redactor = scenes[0].attempt, scenes[0].trace, scenes[0].cite.redactor
        recordings = _missing_recordings(failed, attempt, trace) if _had_a_page(trace) else []
        if exchange_of(scenes[0]):
            # There is no page to record, and pytest has no trace of a request.
            recordings = [
                one for one in recordings if one.source == "trace" and not failed.test.file.endswith(".py")
            ]
        missing = recordings + _missing_diff(context)
        judged = [(scene, _judge(scene, missing)) for scene in scenes]
        # Among soft assertions, a stale locator must not hide a bug.
        scene, verdict = next(
            (pair for pair in judged if pair[1].classification == "app_regression"), judged[0]
        )
        if recordings and verdict.cause in _NEEDS_NO_PAGE:
            missing = _missing_diff(context)
            verdict = _judge(scene, missing)
        verdict.evidence += _circumstances(scene, {item.kind for item in verdict.evidence})
        details = details_of(scene, redactor) if context.with_details else None
        return Examined(
            verdict,
            missing,
            details,
            warnings,
            sorted(passwords),
            trace.playwright_version if trace else None,
            signatures=[signature_of(one.errors, redactor) for one in failed.failed_attempts()],
        )


@contextmanager
def open_scene(context: Context, result: TestResult) -> Iterator[Scene]:
    """At its first error. A test that passed has a scene too, with no failing step."""
    with _opened(context, result, []) as (scenes, _):
        yield scenes[0]


@contextmanager
def _opened(
    context: Context, result: TestResult, warnings: list[str]
) -> Iterator[tuple[list[Scene], set[str]]]:
    attempt = _telling_attempt(result)
    with opened_traces(attempt, warnings) as traces:
        trace = next((t for t in traces if t.failing_step), traces[0] if traces else None)
        passwords, tokens = secrets_of(attempt, traces)
        redactor = Redactor([*context.run.secrets, *passwords, *tokens])
        errors = _errors(attempt, trace)
        yield (
            [Scene(context, result, attempt, one, trace, redactor, result.source) for one in errors],
            passwords,
        )
        warnings += [warning for each in traces for warning in each.warnings]


def _judge(scene: Scene, missing: list[Missing]) -> Verdict:
    claims = []
    for name, signal in signals_for(scene).items():
        if claim := signal(scene):
            claim.signal = name
            claims.append(claim)
    verdict = weigh(claims, missing, not scene.context.window.remedy)
    error = scene.cite.error(scene.error, next(iter(scene.stack), None))
    verdict.evidence = list(dict.fromkeys([error, *verdict.evidence]))
    return verdict


def _telling_attempt(result: TestResult) -> Attempt:
    """The first failed attempt that left a trace."""
    failed = [one for one in result.attempts if one.failed] or result.attempts or [Attempt("failed")]
    return next((attempt for attempt in failed if attempt.traces), failed[0])


def _errors(attempt: Attempt, trace: Trace | None) -> list[TestError]:
    errors = attempt.errors or (trace.errors if trace else [])
    if not errors and trace and trace.failing_step:
        errors = [TestError(trace.failing_step.error, trace.failing_step.stack)]
    return telling_errors(errors) or [TestError("")]


def _had_a_page(trace: Trace | None) -> bool:
    """With no page loaded there is nothing to record, and no setting would help."""
    if trace is None or trace.warnings:
        return True
    pages = [step for step in trace.steps if step.is_navigation or step.selector]
    return any(not (step.is_navigation and step.error) for step in pages)


def _missing_recordings(result: TestResult, attempt: Attempt, trace: Trace | None) -> list[Missing]:
    lacking = []
    if trace is None:
        lacking += ["trace", "dom"]
    elif not trace.snapshots:
        lacking.append("dom")
    if attempt.screenshot is None and not (trace and (trace.pictures or "screenshot" in trace.attachments)):
        lacking.append("screenshot")
    missing = []
    for source in lacking:
        setting = "trace" if source == "dom" and trace is None else source
        remedy = _SETTINGS[setting][result.test.file.endswith(".py")]
        if setting in attempt.lost:
            remedy = "Pass the test-results folder along with the report"
        elif (setting == "trace" and attempt.traces) or (trace and trace.warnings):
            remedy = "Download or record the trace again"
        missing.append(Missing(source, remedy))
    return missing


def _missing_diff(context: Context) -> list[Missing]:
    return [] if context.has_diff else [Missing("diff", context.window.remedy)]


def _circumstances(scene: Scene, cited: set[str]) -> list[Evidence]:
    evidence = [scene.cite.step(scene.step)] if scene.step else []
    if "request" not in cited and (exchange := exchange_of(scene)):
        evidence += [one for one in evidence_of(scene, exchange) if one.kind not in cited]
    if "dom" not in cited and scene.dom and scene.dom.url.startswith(("http", "file")):
        main = (node for node in scene.dom.elements if node.tag == "main")
        evidence.append(scene.cite.dom(scene.focus or next(main, scene.dom.body)))
    if scene.attempt.screenshot:
        evidence.append(
            scene.cite.note("screenshot", "The page when the test failed.", str(scene.attempt.screenshot))
        )
    if scene.result and len(scene.result.attempts) > 1:
        evidence.append(
            scene.cite.note("history", "Attempts: " + ", ".join(a.status for a in scene.result.attempts))
        )
    return evidence
