"""Gathers what only the HTML page shows of a failure: steps, requests and the screenshot."""

from truegreen.core.redaction import Redactor
from truegreen.core.text import first_line, seconds, shorten
from truegreen.diagnosis.model import Details, Row, Screenshot
from truegreen.diagnosis.scene import Scene
from truegreen.runs.trace.model import Box, Request
from truegreen.runs.trace.pictures import picture_entry

_MOST_STEPS = 10
_MOST_REQUESTS = 8


def details_of(scene: Scene, redactor: Redactor) -> Details:
    def clip(text: str) -> str:
        return shorten(redactor.mask(first_line(text)), 160)

    steps = [*scene.earlier, *([scene.step] if scene.step else [])][-_MOST_STEPS:]
    step_rows = [
        Row(
            f"{step.number}. {clip(step.label)}",
            seconds(step.end - step.start) if step.end else "",
            step is scene.step,
        )
        for step in steps
    ]
    chosen = sorted(scene.requests, key=lambda request: (_interest(request), -request.start))[:_MOST_REQUESTS]
    request_rows = [
        Row(
            f"{r.method} {clip(r.url.partition(r.host)[2] if r.host in scene.own_hosts else r.url)}",
            r.result,
            r.failed or r.pending,
        )
        for r in sorted(chosen, key=lambda request: request.start)
    ]
    return Details(step_rows, request_rows, _screenshot(scene))


def _interest(request: Request) -> int:
    return 0 if request.failed or request.pending else 1 if request.is_data else 2


def _screenshot(scene: Scene) -> Screenshot | None:
    place = scene.attempt.screenshot
    if place is None and scene.trace and (entry := picture_entry(scene.trace, scene.step)):
        place = next(
            (t for t in scene.attempt.traces if str(t) == scene.trace.label), scene.attempt.traces[0]
        ).inside(entry)
    if place is None:
        return None
    snapshot = scene.pages.snapshot_after(scene.step) if scene.pages else None
    viewport = snapshot.viewport if snapshot else None
    if viewport is None or scene.symptom.kind == "screenshot":
        return Screenshot(place)
    return Screenshot(place, _box(scene), viewport)


def _box(scene: Scene) -> Box | None:
    """A trace has the place only of elements that were acted on, and only until the next page."""
    step, trigger = scene.reading or scene.step, scene.trigger
    if step is None or not step.selector:
        return None
    stayed = scene.targets and not any(request.kind == "document" for request in scene.recent_requests)
    return step.box or (trigger.box if stayed and trigger and trigger.selector == step.selector else None)
