"""Which call of one run of a test is which call of another."""

from difflib import SequenceMatcher
from itertools import takewhile

from truegreen.runs.dom.node import Document, Node
from truegreen.runs.dom.query import resolve
from truegreen.runs.dom.selector import parse
from truegreen.runs.trace.model import Step
from truegreen.runs.trace.snapshots import Pages


def calls_in(steps: list[Step]) -> list[Step]:
    return [step for step in steps if step.call_ids and step.category != "group"]


def aligned(one: list[Step], other: list[Step]) -> dict[Step, Step]:
    """In step while the same lines run. Then the calls alike in all, and between them those of one kind.

    A patched locator may be what the next one was, as when a new column shifts both.
    """
    ours, theirs = calls_in(one), calls_in(other)
    pairs = dict(takewhile(lambda pair: _is_the_same_call(*pair), zip(ours, theirs, strict=False)))
    ours, theirs = ours[len(pairs) :], theirs[len(pairs) :]
    first, second = ([(_kind(step), step.selector) for step in steps] for steps in (ours, theirs))
    for _, start, end, other_start, other_end in SequenceMatcher(None, first, second, False).get_opcodes():
        left, right = ours[start:end], theirs[other_start:other_end]
        for a, b, size in SequenceMatcher(
            None, [*map(_kind, left)], [*map(_kind, right)], False
        ).get_matching_blocks():
            pairs |= dict(zip(left[a : a + size], right[b : b + size], strict=True))
    return pairs


def _is_the_same_call(one: Step, other: Step) -> bool:
    lines = [[frame.line for frame in step.stack] for step in (one, other)]
    is_in_place = bool(lines[0]) and lines[0] == lines[1]
    return _kind(one) == _kind(other) and (one.selector == other.selector or is_in_place)


def _kind(step: Step) -> tuple[str, object]:
    return step.method, step.params.get("expression") if step.method == "expect" else None


def elements_used(pages: Pages, step: Step) -> tuple[Document, list[Node]] | None:
    """What a call's selector found, on the page as the call met it. None if the trace cannot tell."""
    moments = pages.during(step)
    # An assertion waits for the page. An action changes it, so its end counts only if it had to wait too.
    moments = moments[-1:] + moments[:-1] if step.is_trigger else moments
    found = [
        (page, nodes) for page in moments[::-1] if (nodes := resolve(page, parse(step.selector))) is not None
    ]
    return next((pair for pair in found if pair[1]), found[0] if found else None)
