"""Which call of one run of a test is which call of another."""

from difflib import SequenceMatcher

from truegreen.runs.dom.node import Document, Node
from truegreen.runs.dom.query import resolve
from truegreen.runs.dom.selector import parse
from truegreen.runs.trace.model import Step
from truegreen.runs.trace.snapshots import Pages


def calls_in(steps: list[Step]) -> list[Step]:
    return [step for step in steps if step.call_ids and step.category != "group"]


def aligned(one: list[Step], other: list[Step]) -> dict[Step, Step]:
    """First the calls that are alike in all, then between those the ones of the same kind."""
    ours, theirs = calls_in(one), calls_in(other)
    pairs: dict[Step, Step] = {}
    first, second = ([(_kind(step), step.selector) for step in steps] for steps in (ours, theirs))
    for _, start, end, other_start, other_end in SequenceMatcher(None, first, second, False).get_opcodes():
        left, right = ours[start:end], theirs[other_start:other_end]
        for a, b, size in SequenceMatcher(
            None, [*map(_kind, left)], [*map(_kind, right)], False
        ).get_matching_blocks():
            pairs |= dict(zip(left[a : a + size], right[b : b + size], strict=True))
    return pairs


def _kind(step: Step) -> tuple[str, object]:
    return step.method, step.params.get("expression") if step.method == "expect" else None


def elements_used(pages: Pages, step: Step) -> tuple[Document, list[Node]] | None:
    """What a call's selector found, on the page as the call met it. None if the trace cannot tell."""
    moments = pages.during(step)
    # An action changes the page, while an assertion waits for it.
    moments = moments[:-1] or moments if step.is_trigger else moments
    found = [
        (page, nodes) for page in moments[::-1] if (nodes := resolve(page, parse(step.selector))) is not None
    ]
    return next((pair for pair in found if pair[1]), found[0] if found else None)
