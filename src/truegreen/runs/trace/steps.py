"""Joins the runner's steps with the browser's calls, and finds the step that failed the test."""

import re

from truegreen.core.text import first_line, strip_ansi
from truegreen.runs.model import Frame, TestError
from truegreen.runs.trace.events import Event
from truegreen.runs.trace.model import Category, Step

_SETUP, _TEARDOWN = ("Before Hooks",), ("After Hooks", "Worker Cleanup")
# Clocks of one machine differ by the time that a call takes to start; a remote browser's by far more.
_SAME_CLOCK_MS = 2_000


def _error_text(event: Event) -> str:
    error = event.error or {}
    inner = error.get("error")
    message = (inner if isinstance(inner, dict) else error).get("message")
    return strip_ansi(message) if isinstance(message, str) else ""


def _category(event: Event) -> Category:
    # Before version 8 the method is always "step", and the id starts with the kind.
    kind = event.call_id.partition("@")[0] if event.method == "step" else event.method
    if kind == "expect":
        return "expect"
    return "action" if kind == "pw:api" else "group"


class StepBuilder:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self._by_id: dict[str, Step] = {}
        self._by_name_and_time: dict[tuple[str | None, float], Step] = {}
        self._version = 0

    def add_runner(self, events: list[Event]) -> None:
        for event in events:
            if event.type == "before":
                parent = self._by_id.get(event.parent_id or "")
                title = event.title or event.api_name or event.method
                step = Step(event.call_id, title, _category(event), event.start_time, parent=parent)
                step.params, step.stack = event.params or {}, tuple(event.stack or ())
                step.locator = str(step.params.get("locator") or "")
                if parent:
                    step.phase = parent.phase
                elif title in _SETUP + _TEARDOWN:
                    step.phase = "setup" if title in _SETUP else "teardown"
                self._by_id[step.id] = self._by_name_and_time[event.api_name, event.wall_time] = step
                self.steps.append(step)
            elif event.type == "after" and (ended := self._by_id.get(event.call_id)):
                ended.end, ended.error = event.end_time, _error_text(event)

    def add_browser(self, events: list[Event], version: int, stacks: dict[str, tuple[Frame, ...]]) -> float:
        """Returns what must be added to this context's times to get the runner's."""
        self._version = version
        shift = self._clock_shift(events)
        calls: dict[str, Step] = {}
        own: set[str] = set()
        for event in events:
            if event.type == "before":
                step = self._runner_step(event)
                if step is None:
                    step = self._own_step(event, shift, stacks)
                    own.add(event.call_id)
                calls[event.call_id] = step
                step.call_ids.append(event.call_id)
                step.method = event.method
                step.params = {**step.params, **(event.params or {})}
                step.selector = str(step.params.get("selector") or "")
            elif (step := calls.get(event.call_id)) is None:
                continue
            elif event.type == "log":
                line = strip_ansi(event.message).strip()
                step.log.append(line)
                if not step.locator and re.match(
                    r"waiting for (?:locator|get_?[bB]y|frame_?[lL]ocator)", line
                ):
                    step.locator = re.sub(r" to be \w+$", "", line.removeprefix("waiting for "))
            elif event.type == "input":
                step.box = event.box or event.point or step.box
            elif event.type == "after" and event.call_id in own:
                step.end, step.error = event.end_time + shift, _error_text(event)
                # Up to 1.47 a failed expect has no error, only this result.
                matches = event.result.get("matches") if isinstance(event.result, dict) else None
                if not step.error and matches is not None and matches == bool(step.params.get("isNot")):
                    step.error = "Expect failed"
        return shift

    def finish(self) -> list[Step]:
        """The steps that a person wrote or would look for, in order and numbered."""
        shown = [step for step in sorted(self.steps, key=lambda step: step.start) if _worth_showing(step)]
        for number, step in enumerate(shown, 1):
            step.number = number
        return shown

    def _runner_step(self, call: Event) -> Step | None:
        if call.step_id:
            return self._by_id.get(call.step_id)
        if self._version >= 10:
            return self._by_id.get(call.call_id)
        return self._by_name_and_time.get((call.api_name, call.wall_time)) if call.wall_time else None

    def _clock_shift(self, events: list[Event]) -> float:
        gaps = [
            step.start - e.start_time for e in events if e.type == "before" and (step := self._runner_step(e))
        ]
        smallest = max(gaps, default=0)
        return smallest if abs(smallest) > _SAME_CLOCK_MS else 0

    def _own_step(self, call: Event, shift: float, stacks: dict[str, tuple[Frame, ...]]) -> Step:
        title = call.title or call.api_name or call.method[:1].upper() + call.method[1:]
        category: Category = "expect" if call.method.startswith("expect") else "action"
        step = Step(
            call.call_id, title, "group" if call.owner == "Tracing" else category, call.start_time + shift
        )
        step.stack = (
            tuple(call.stack or ())
            or stacks.get(call.call_id)
            or stacks.get(call.call_id.rpartition("@")[2], ())
        )
        self.steps.append(step)
        return step


def _worth_showing(step: Step) -> bool:
    if step.error:
        return True
    if step.category == "group":
        return bool(step.stack) and not step.title.lower().startswith(("fixture", "attach"))
    return bool(step.stack or step.selector or step.is_trigger)


def failing_step(steps: list[Step], errors: list[TestError]) -> Step | None:
    """The innermost step behind the test's first error. A caught error is not among `errors`."""
    failed = [step for step in steps if step.error or (step.end is None and step.category != "group")]
    leaves = [
        step
        for step in failed
        if not any(other.parent is step and other.error == step.error for other in failed)
    ]
    for error in errors:
        wording = first_line(error.message)
        at = {(frame.file.replace("\\", "/").rpartition("/")[2], frame.line) for frame in error.stack[:1]}
        here = [step for step in leaves if step.stack and _position(step.stack[0]) in at]
        alike = [step for step in leaves if step.error and _same_wording(first_line(step.error), wording)]
        if found := [step for step in here if step in alike] or here or alike:
            return found[-1]
    calls = [step for step in steps if step.category != "group" and step.phase != "teardown"]
    # A timed-out test, or a library trace: only a call that nothing came after can be the one.
    if calls and calls[-1] in failed and not any(error.stack for error in errors):
        return calls[-1]
    return None


def _position(frame: Frame) -> tuple[str, int]:
    return frame.file.replace("\\", "/").rpartition("/")[2], frame.line


def _same_wording(one: str, other: str) -> bool:
    one, other = (re.sub(r"^(?:\w*Error: )+", "", text) for text in (one, other))
    return bool(one and other) and (one in other or other in one)
