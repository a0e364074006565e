"""A short look into one trace. Its JSON form is described by schemas/trace.schema.json."""

import os
import re
from typing import Literal

import msgspec

from truegreen import __version__
from truegreen.core.documents import SCHEMA_VERSION
from truegreen.core.errors import InputError
from truegreen.core.redaction import Redactor
from truegreen.core.text import counted, one_line, path_parts, shorten
from truegreen.runs.discover import discover
from truegreen.runs.dom.node import Document, Node, outline
from truegreen.runs.dom.query import query, try_query
from truegreen.runs.dom.selector import UnsupportedSelector, from_locator, parse
from truegreen.runs.dom.visibility import hidden_by
from truegreen.runs.place import Place, close_containers
from truegreen.runs.trace.model import Request, Step
from truegreen.runs.trace.pictures import picture_entry
from truegreen.runs.trace.reader import Trace, open_trace
from truegreen.runs.trace.secrets import session_secrets, typed_secrets
from truegreen.runs.trace.snapshots import Pages

View = Literal["steps", "network", "console", "dom", "screenshot"]

_MOST_ROWS = 40
_MOST_ELEMENTS = 5


class StepRow(msgspec.Struct):
    number: int
    title: str
    duration_ms: int | None
    location: str | None
    failing: bool
    error: str | None


class RequestRow(msgspec.Struct):
    method: str
    url: str
    status: int | None
    result: str
    duration_ms: int | None
    kind: str
    failed: bool
    body: str | None  # of an error response


class MessageRow(msgspec.Struct):
    level: str
    text: str
    url: str | None


class ElementRow(msgspec.Struct):
    markup: str
    frame: str
    hidden_by: str | None


class Look(msgspec.Struct, omit_defaults=True):
    """Only the list of the chosen view is present. `left_out` counts the rows that --all would add."""

    schema_version: int
    versions: dict[str, str]
    warnings: list[str]
    trace: str
    view: View
    left_out: int
    step: int | None = None
    steps: list[StepRow] | None = None
    requests: list[RequestRow] | None = None
    messages: list[MessageRow] | None = None
    elements: list[ElementRow] | None = None
    screenshot: str | None = None


def look_into(
    path: str, view: View, selector: str | None, step: int | None, everything: bool
) -> tuple[Look, bytes]:
    """The bytes are the screenshot's, for that view."""
    try:
        with open_trace(_find(path)) as trace:
            return _Looker(trace, everything).look(view, selector, step)
    finally:
        close_containers()


def _find(path: str) -> Place:
    """Evidence names a trace inside an archive as `artifact.zip!/folder/trace.zip`."""
    outer, *members = path.split("!/")
    if members and not os.path.exists(path):
        place = Place(os.path.abspath(outer), tuple(members))
        if not place.is_file():
            raise InputError(f"There is no {path}. Copy the path from the diagnosis.")
        return place
    advice = "Pass a trace.zip; `truegreen diagnose` names the trace of each failure."
    if not os.path.exists(path):
        raise InputError(f"{path} does not exist. {advice}")
    found = discover([path], os.path.realpath("."))
    if len(found.traces) > 1:
        names = "".join(f"\n  {place}" for place in found.traces[:10])
        raise InputError(f"{path} holds {counted(len(found.traces), 'trace')}. Name one:{names}")
    if not found.traces:
        raise InputError(" ".join(found.problems[:1]) or f"{path} is not a Playwright trace. {advice}")
    return found.traces[0]


class _Looker:
    def __init__(self, trace: Trace, everything: bool) -> None:
        self._trace, self._everything = trace, everything
        self._redactor = Redactor(typed_secrets(trace) | session_secrets(trace))

    def look(self, view: View, selector: str | None, number: int | None) -> tuple[Look, bytes]:
        trace = self._trace
        versions = {"truegreen": __version__} | (
            {"playwright": self._clip(v)} if (v := trace.playwright_version) else {}
        )
        look = Look(
            SCHEMA_VERSION, versions, list(trace.warnings), self._redactor.mask_name(trace.label), view, 0
        )
        if view == "steps":
            self._steps(look, self._step(number))
        elif view == "network":
            self._network(look)
        elif view == "console":
            self._console(look)
        else:
            step = self._step(number)
            look.step = step.number if step else None
            if view == "screenshot":
                return look, self._picture(step, at_the_end=number is None)
            self._dom(look, step, selector)
        return look, b""

    def _clip(self, text: str, limit: int = 200) -> str:
        return shorten(one_line(self._redactor.mask(text[:20_000])), 2_000 if self._everything else limit)

    def _step(self, number: int | None) -> Step | None:
        steps = self._trace.steps
        if number is None:
            return self._trace.failing_step
        if not 1 <= number <= len(steps):
            raise InputError(f"There is no step {number}: the trace has {counted(len(steps), 'step')}.")
        return steps[number - 1]

    def _steps(self, look: Look, wanted: Step | None) -> None:
        steps, failing = self._trace.steps, self._trace.failing_step
        end = max(wanted.number + 3, _MOST_ROWS) if wanted else len(steps)
        shown = steps if self._everything else steps[:end][-_MOST_ROWS:]
        look.left_out = len(steps) - len(shown)
        look.steps = [
            StepRow(
                step.number,
                self._clip(step.label),
                None if step.end is None else round(step.end - step.start),
                self._location(step),
                step is failing,
                self._error(step, step is failing),
            )
            for step in shown
        ]

    def _location(self, step: Step) -> str | None:
        frames = [frame for frame in step.stack if path_parts(frame.file)]
        return (
            self._redactor.mask_name(f"{path_parts(frames[0].file)[-1]}:{frames[0].line}") if frames else None
        )

    def _error(self, step: Step, failing: bool) -> str | None:
        text = step.error
        if failing and "Call log" not in text:
            text = "\n".join((text, *step.log[-4:]))
        lines = list(dict.fromkeys(filter(str.strip, self._redactor.mask(text[:20_000]).splitlines())))
        most = len(lines) if self._everything else 10 if failing else 1
        return "\n".join(shorten(line, 200) for line in lines[:most]) or None

    def _network(self, look: Look) -> None:
        requests = self._trace.requests
        shown = requests
        if not self._everything:
            telling = [r for r in reversed(requests) if r.failed or r.pending or r.is_data]
            telling.sort(key=lambda request: not (request.failed or request.pending))
            shown = sorted(telling[:_MOST_ROWS], key=lambda request: request.start)
        look.left_out, look.requests = (
            len(requests) - len(shown),
            [self._request(request) for request in shown],
        )

    def _request(self, request: Request) -> RequestRow:
        body = self._trace.body(request) if request.status >= 400 and request.is_data else ""
        return RequestRow(
            self._clip(request.method),
            self._clip(request.url),
            request.status if request.status > 0 else None,
            self._clip(request.result),
            None if request.duration is None else round(request.duration),
            self._clip(request.kind),
            request.failed or request.pending,
            self._clip(body) or None,
        )

    def _console(self, look: Look) -> None:
        messages = shown = self._trace.messages
        if not self._everything:
            serious_first = sorted(messages, key=lambda m: (m.level not in ("exception", "error"), -m.time))
            shown = sorted(serious_first[:_MOST_ROWS], key=lambda message: message.time)
        look.left_out = len(messages) - len(shown)
        look.messages = [
            MessageRow(self._clip(m.level), self._clip(m.text, 300), self._clip(m.url) or None) for m in shown
        ]

    def _dom(self, look: Look, step: Step | None, selector: str | None) -> None:
        pages = Pages(self._trace)
        page = pages.after(step)
        if page is None:
            raise InputError(f"{look.trace} has no DOM snapshot at that step. Leave use.trace.snapshots on.")
        nodes = _matches(page, selector) if selector else [page.body]
        shown = nodes if self._everything else nodes[:_MOST_ELEMENTS]
        most_lines = 100_000 if self._everything else 2 * _MOST_ROWS // len(shown or [page])
        look.left_out = len(nodes) - len(shown)
        look.elements = [
            ElementRow(
                outline(node, self._redactor.mask, most_lines),
                self._clip(node.document.url),
                self._clip(hidden_by(node) or "") or None,
            )
            for node in shown
        ]
        if pages.incomplete:
            look.warnings.append("Parts of this DOM could not be rebuilt.")

    def _picture(self, step: Step | None, at_the_end: bool) -> bytes:
        data = self._trace.read(picture_entry(self._trace, step, at_the_end))
        if not data:
            raise InputError(f"{self._trace.label} has no picture. Set use.screenshot to 'only-on-failure'.")
        return data


def _matches(page: Document, selector: str) -> list[Node]:
    """In the page, or else in its frames."""
    as_written_in_a_test = re.match(r"(?:page\.)?(?:locator|frame_?[lL]ocator|get_?[bB]y\w+)\(", selector)
    parts = parse(from_locator(selector) if as_written_in_a_test else selector)
    try:
        if not parts:
            raise UnsupportedSelector(selector)
        return query(page, parts) or [
            node for frame in page.frames() for node in try_query(frame, parts) or ()
        ]
    except UnsupportedSelector as error:
        raise InputError(
            f"Cannot evaluate the selector {selector}. Use CSS, XPath, text=, role= or a locator "
            "such as getByRole(…)."
        ) from error
