"""The first step at which a red run of a test parts ways with a green one."""

import re
from collections.abc import Iterator

from truegreen.core.evidence import Evidence
from truegreen.core.text import seconds
from truegreen.diagnosis.scene import Scene
from truegreen.runs.dom.matching import elements_of
from truegreen.runs.dom.node import Document, Node, describe
from truegreen.runs.trace.alignment import aligned, calls_in
from truegreen.runs.trace.model import Request, Step

_MOST_STEPS = 30  # before the failure; each costs a rebuilt page
_MOST_LINES = 3
_SLOWER_MS = 500
_Sides = tuple[list[str], list[str]]  # only in the green run, and only in the red one
_VOLATILE = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}|\b(?=[a-z]*\d)[0-9a-f]{8,}\b|\d+")


def without_numbers(text: str) -> str:
    """And without ids, which differ from run to run."""
    return _VOLATILE.sub("0", text)


def request_line(request: Request) -> str:
    return f"{request.method} {without_numbers(request.path)} → {request.result}"


def _line(node: Node) -> str:
    states = "".join(f" {name}" for name in ("hidden", "disabled", "open") if name in node.attrs)
    return f"{describe(node)}{states} {node.own_text[:120]}".strip()


def _lines(page: Document | None) -> list[str]:
    return list(dict.fromkeys(map(_line, elements_of(page)))) if page else []


class _Seen:
    """What a run showed at each call. A call owns all that happens until the next one begins."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.calls = scene, calls_in(scene.steps)
        self._at: dict[Step, dict[str, list[str]]] = {}

    def at(self, step: Step) -> dict[str, list[str]]:
        if step not in self._at:
            scene = self.scene
            end = next((one.start for one in self.calls if one.start > step.start), float("inf"))
            self._at[step] = {
                "requests": [
                    request_line(r)
                    for r in scene.requests
                    if (r.is_data or r.failed) and step.start <= r.start < end
                ],
                "console": [
                    without_numbers(one.text.partition("\n")[0])
                    for one in (scene.trace.messages if scene.trace else ())
                    if one.level in ("error", "exception") and step.start <= one.time < end
                ],
                "DOM": _lines(scene.pages.after(step)) if scene.pages else [],
            }
        return self._at[step]

    def ever(self, steps: list[Step]) -> set[str]:
        return {line for step in steps for lines in self.at(step).values() for line in lines}


def first_difference(green: Scene, red: Scene, red_again: Scene | None) -> Evidence | None:
    """What only comes earlier or later is no difference, and neither is what differs between two red runs."""
    pairs = [
        pair
        for pair in aligned(red.steps, green.steps).items()
        if not red.step or pair[0].start <= red.step.start
    ]
    pairs = pairs[-_MOST_STEPS:]
    ours, theirs = _Seen(red), _Seen(green)
    in_red, in_green = ours.ever([a for a, _ in pairs]), theirs.ever([b for _, b in pairs])
    again = _Seen(red_again) if red_again else ours
    unsteady = (
        set(map(without_numbers, in_red - again.ever(again.calls[-2 * _MOST_STEPS :])))
        if red_again
        else set()
    )
    found = (_differences(ours.at(a), theirs.at(b), in_red, in_green, unsteady) for a, b in pairs)
    for (step, twin), differences in zip(pairs, found, strict=True):
        for aspect, (gone, come) in differences.items():
            if aspect == "DOM":
                gone, come = _with_late_side(gone, come, found)
            return _cited(red, step, aspect, gone, come)
        took, usual = ((one.end or one.start) - one.start for one in (step, twin))
        if step is not red.step and took > 3 * usual + _SLOWER_MS:
            return _cited(red, step, "timing", [seconds(usual)], [seconds(took)])
    return _cited(red, red.step, "result", [], []) if red.step and pairs else None


def _differences(
    red: dict[str, list[str]],
    green: dict[str, list[str]],
    in_red: set[str],
    in_green: set[str],
    unsteady: set[str],
) -> dict[str, _Sides]:
    def only(lines: list[str], other: set[str]) -> list[str]:
        return [line for line in lines if line not in other and without_numbers(line) not in unsteady]

    sides = {aspect: (only(green[aspect], in_red), only(red[aspect], in_green)) for aspect in red}
    return {aspect: pair for aspect, pair in sides.items() if any(pair)}


def _with_late_side(gone: list[str], come: list[str], later: Iterator[dict[str, _Sides]]) -> _Sides:
    """A snapshot may catch one run before the app has answered. The next step then shows that run's side."""
    elements = {line.partition(" ")[0] for line in (*gone, *come)}
    late_gone, late_come = (
        [line for line in side if line.partition(" ")[0] in elements]
        for side in next(later, {}).get("DOM", ([], []))
    )
    return gone or late_gone, come or late_come


def _cited(red: Scene, step: Step, aspect: str, green_lines: list[str], red_lines: list[str]) -> Evidence:
    head = (
        f"The green (-) and the red run (+) first differ in the {aspect}, at step {step.number}: {step.label}"
    )
    sides = (("-", green_lines), ("+", red_lines))
    lines = [f"{sign} {line}" for sign, side in sides for line in side[:_MOST_LINES]]
    return red.cite.note("divergence", "\n".join([head, *lines]), f"step {step.number}")
