"""What a patcher is given, and what it offers."""

from collections.abc import Callable
from functools import cached_property

import msgspec

from truegreen.diagnosis.scene import Scene
from truegreen.repair.sources import Edit, Sources
from truegreen.runs.dom.matching import Matching
from truegreen.runs.dom.node import Document, Node
from truegreen.runs.rerun.commands import Selected
from truegreen.runs.trace.alignment import aligned, elements_used
from truegreen.testcode.steps import Step


class Candidate(msgspec.Struct, frozen=True):
    edits: tuple[Edit, ...]
    what: str  # for the description: a sentence


class Spot:
    """The failing step of one test: in the red run, in a green one if there is any, and in the source."""

    def __init__(
        self,
        red: Scene,
        green: Scene | None,
        sources: Sources,
        selected: Selected,
        locate: Callable[[str], str | None],
    ) -> None:
        self.red, self.green, self.sources, self.selected, self.locate = red, green, sources, selected, locate
        self.call = red.reading or red.step  # the one with the selector
        self.is_python = selected.path.endswith(".py")

    @cached_property
    def positions(self) -> list[int]:
        step = self.red.step
        # The error may be that of a wait beside the action, which gave up first.
        stacks = (step.stack if step and step.is_trigger else (), self.red.stack, step.stack if step else ())
        found = (self.sources.positions_at(self.selected, stack, self.locate) for stack in stacks)
        return next(filter(None, found), [])

    def step(self, position: int, sources: Sources | None = None) -> Step | None:
        steps = (sources or self.sources).steps_of(self.selected)
        return steps[position] if position < len(steps) else None

    @cached_property
    def used(self) -> tuple[Document, list[Node]] | None:
        """The page and the elements that the same call found in the green run."""
        green, call = self.green, self.call
        twin = aligned(self.red.steps, green.steps).get(call) if green and call else None
        if not (green and green.pages and call and twin and call.selector and twin.selector == call.selector):
            return None
        return elements_used(green.pages, twin)

    @cached_property
    def matching(self) -> Matching | None:
        return Matching(self.used[0], self.red.dom) if self.used and self.used[1] and self.red.dom else None
