"""An expected value that a commit changed on purpose. The guard then checks that the commit brings it in."""

from collections import Counter
from collections.abc import Iterator

from truegreen.diagnosis.changes.words import numbers
from truegreen.diagnosis.signals.values import compared
from truegreen.guard.strength import implies
from truegreen.repair.patches.literals import Swap, rebased, swaps_between, ways_to_swap
from truegreen.repair.patches.model import Candidate, Spot
from truegreen.runs.trace.alignment import aligned
from truegreen.runs.trace.model import split_url
from truegreen.testcode import terms
from truegreen.testcode.steps import Check

_ITEMS = ("li", "tr", "article", "option")


def candidates(spot: Spot) -> Iterator[Candidate]:
    if (values := compared(spot.red)) is None or _has_a_bare_number(spot, *values):
        return
    for position in spot.positions:
        check = step.check if (step := spot.step(position)) else None
        for swaps in _swaps(spot, check, *values) if check else ():
            for edits in ways_to_swap(spot.sources, check.expected, swaps) if check else ():
                after = spot.step(position, spot.sources.edited(edits))
                if check and after and after.check and _may_hold(after.check, check, values[1]):
                    what = f"The test expects {after.check.expected.text} in place of {check.expected.text}."
                    yield Candidate(edits, what)


def _has_a_bare_number(spot: Spot, expected: str, received: str) -> bool:
    """A text may gain a count on purpose and count wrongly, so the test, commit or page must bear it out."""
    red, green = spot.red, spot.green
    earlier = " ".join((expected, *_earlier_values(spot)))
    fresh = set(numbers(received)) - set(numbers(earlier))
    if not fresh or len(numbers(received)) <= len(numbers(expected)):
        return False
    texts = [one.typed or "" for one in red.earlier] + [change.new_text for change in red.changes.app]
    pages = [spot.used[0]] if spot.used else [green.pages.last()] if green and green.pages else []
    nodes = [node for page in pages if page for node in page.elements]
    texts += [node.own_text for node in nodes]
    lists = Counter((node.parent, node.tag) for node in nodes if node.tag in _ITEMS or node.classes)
    return not fresh <= {*numbers(" ".join(texts)), *lists.values()}


def _swaps(spot: Spot, check: Check, expected: str, received: str) -> list[list[Swap]]:
    """Last the commit's own edit, for a test that works the value out as the app does."""
    swap = spot.red.changes.swap(expected, received)
    own = [swaps_between(swap.old, swap.new)] if swap and swap.old and swap.new else []
    return _swaps_on_the_page(spot, check, expected, received) + own


def _swaps_on_the_page(spot: Spot, check: Check, expected: str, received: str) -> list[list[Swap]]:
    """A check of a part says too little of what the whole was. The green run or the commit tells that."""
    if check.relation == "equals":
        rows = list(zip(expected.split("\n"), received.split("\n"), strict=False))
        options = [[swap for row in rows for swap in swaps_between(*row, whole)] for whole in (False, True)]
        return options[: 1 + (options[0] != options[1])]
    wanted = [rebased(expected, was, received) for was in _earlier_values(spot)]
    if swap := spot.red.changes.swap(expected, received):
        wanted.append(rebased(expected, swap.old, swap.new))
    return [
        swaps_between(expected, one, whole)
        for one in dict.fromkeys(wanted)
        for whole in (True, False)
        if one.strip()
    ]


def _earlier_values(spot: Spot) -> list[str]:
    if spot.used and spot.used[1]:
        return [node.text or node.value for node in spot.used[1][:1]]
    green, step = spot.green, spot.red.step
    twin = aligned(spot.red.steps, green.steps).get(step) if green and step else None
    page = green.pages.after(twin) if green and green.pages else None
    if page is None:
        return []
    return [page.title] if spot.red.symptom.matcher == "tohavetitle" else [split_url(page.url)[1]]


def _may_hold(new: Check, old: Check, received: str) -> bool:
    """False only where the source shows that the edit went to the wrong place."""
    if new.expected.text == old.expected.text:
        return False
    if new.expected.op not in ("const", "pattern") or "\n" in received or new.aspect == "url":
        return True
    if new.relation == "equals":
        return terms.spelled(new.expected.value).split() == received.split() or _is_the_number(new, received)
    return implies(Check(new.subject, new.aspect, "equals", terms.const(received)), new)


def _is_the_number(check: Check, received: str) -> bool:
    try:
        return terms.number_of(check.expected) == float(received)
    except ValueError:
        return False
