"""A missing await. Each call on the test's way gets one on trial, and keeps it if fewer promises dangle."""

from collections.abc import Iterator

from tree_sitter import Node

from truegreen.repair.patches.model import Candidate, Spot
from truegreen.repair.patches.style import Style
from truegreen.repair.sources import Edit, Sources, covers, sites_of
from truegreen.testcode import terms
from truegreen.testcode.steps import Step
from truegreen.testcode.syntax import FUNCTIONS, text_of

_MOST_TRIES = 40
# Where the result is used as it is, and not kept to be awaited later.
_USING = ("member_expression", "attribute", "subscript_expression", "subscript")


def candidates(spot: Spot) -> Iterator[Candidate]:
    steps = spot.sources.steps_of(spot.selected)
    last = max(spot.positions, default=len(steps))
    # The nearest to the failure first: one further back may be a wait that is meant to run alongside.
    dangling = [step for step in steps[: last + 1][::-1] + steps[last + 1 :] if _dangles(step)]
    before, tried = _count(spot, spot.sources), set[tuple[Edit, ...]]()
    for step in dangling:
        for site in (site for site in (*step.callers[1:], *sites_of(step)) if site.line):
            style = Style(spot.sources, site.path)
            calls = [node for node in spot.sources.nodes_at(site) if _can_be_awaited(node)]
            for node in (node for node in calls if covers(site, site.path, node.start_point[0] + 1)):
                edits = _awaiting(node, style)
                if edits in tried or len(tried) > _MOST_TRIES:
                    continue
                tried.add(edits)
                if _count(spot, spot.sources.edited(edits)) < before:
                    yield Candidate(edits, f"The call {' '.join(text_of(node).split())} is now awaited.")


def _promises_in(step: Step) -> int:
    parts = (part for term in (step.subject, *step.values) for part in terms.inside(term))
    return sum(terms.is_operation(part, "promise") for part in parts)


def _dangles(step: Step) -> int:
    return _promises_in(step) + sum(
        not promise.is_awaited for promise in step.promises if step.kind != "call"
    )


def _count(spot: Spot, sources: Sources) -> int:
    return sum(map(_dangles, sources.steps_of(spot.selected)))


def _can_be_awaited(node: Node) -> bool:
    if (
        node.type not in ("call", "call_expression")
        or node.parent is None
        or node.parent.type.startswith("await")
    ):
        return False
    above: Node | None = node.parent
    while above and above.type not in FUNCTIONS:
        above = above.parent
    return above is not None and any(child.type == "async" for child in above.children)


def _awaiting(call: Node, style: Style) -> tuple[Edit, ...]:
    if call.parent and call.parent.type in _USING:
        return style.inserting(call.start_byte, "(await "), style.inserting(call.end_byte, ")")
    return (style.inserting(call.start_byte, "await "),)
