"""The requests in a Playwright run's traces."""

from bisect import bisect_right

from truegreen.api.coverage.traffic.model import Credentials, Exchange, Traffic, may_be_json
from truegreen.core import limits
from truegreen.core.errors import InputError
from truegreen.core.text import counted, decode
from truegreen.runs.model import Run
from truegreen.runs.trace.model import Request
from truegreen.runs.trace.reader import Trace, open_trace
from truegreen.runs.trace.secrets import session_secrets, typed_secrets

_ADVICE = "Run them with --trace on (pytest: --tracing on)"
_ONLY_FOR_A_DIAGNOSIS = ("records no failed step", "No report was given", "left no report")


def read_run(run: Run, credentials: Credentials, traffic: Traffic) -> None:
    """A test that is in a log already is left to that, which knows its set-up better."""
    logged = {one.test for one in traffic.exchanges if one.kind == "suite"}
    results = [one for one in run.results if one.test.full_title not in logged]
    traffic.sources += run.sources
    traffic.secrets.update(run.secrets)
    traffic.warnings += (one for one in run.warnings if not any(it in one for it in _ONLY_FOR_A_DIAGNOSIS))
    untraced = 0
    for result in results:
        places = [place for attempt in result.attempts for place in attempt.traces]
        untraced += not places and result.outcome in ("passed", "flaky", "failed")
        for place in places:
            traffic.files.append(place.path)
            try:
                with open_trace(place) as trace:
                    _read_trace(trace, result.test.full_title, credentials, traffic)
            except InputError as error:
                traffic.warnings.append(str(error))
    if untraced:
        traffic.warnings.append(
            f"{untraced:,} of {counted(len(results), 'test')} kept no trace, so their requests are not "
            f"counted. {_ADVICE}."
        )
    elif run.form == "traces" and not logged and not any(one.outcome == "passed" for one in results):
        traffic.warnings.append(
            f"No passing test kept a trace, so their requests are not counted. {_ADVICE}."
        )


def _read_trace(trace: Trace, test: str, credentials: Credentials, traffic: Traffic) -> None:
    traffic.warnings += trace.warnings
    traffic.secrets |= typed_secrets(trace) | session_secrets(trace)
    if trace.playwright_version:
        traffic.versions["playwright"] = trace.playwright_version
    # A browser answers a challenge by itself, and does not record that.
    has_login = any(one.get("httpCredentials") or one.get("clientCertificates") for one in trace.options)
    steps = [one for one in trace.steps if one.category != "group"]
    for request in trace.requests:
        if request.mocked:
            traffic.left_out["answered by a mock"] += 1
            continue
        at = bisect_right(steps, request.start, key=lambda step: step.start)
        step = steps[at - 1] if at else None
        has_credentials = credentials.are_in(
            request.url, ((h.name, h.value) for h in request.sent_headers), traffic.secrets
        )
        traffic.add(
            Exchange(
                request.method,
                request.url,
                request.status,
                "" if request.mime_type == "x-unknown" else request.mime_type,
                _body(trace, request),
                has_credentials or (None if has_login else False),
                f"{trace.label} step {step.number}" if step else trace.label,
                test,
                "setup" if step and step.phase != "test" else "test",
                "call" if request.kind in ("api", "fetch", "xhr") else "resource",
            )
        )


def _body(trace: Trace, request: Request) -> str | None:
    if not may_be_json(request.mime_type):
        return None
    data = trace.read(request.body_entry, limits.API_BODY_BYTES + 1)
    return decode(data) if 0 < len(data) <= limits.API_BODY_BYTES else None
