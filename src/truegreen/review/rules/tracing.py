"""What the queries for orphans and uncovered requirements return, weighed by what a file can express."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from truegreen.review.rules.model import Hit, Quote, Scene

_MOST_NAMED = 3


def orphans(scene: Scene, hits: Iterable[Hit]) -> Iterator[Hit]:
    """One finding for a case, and one for a whole file that has no references."""
    has_rules, has_links = scene.suite.requirements is not None, any(scene.suite.links)
    unlinked: Counter[str] = Counter()
    of_case: dict[int, list[Hit]] = {}
    for hit in (one for one in hits if one.cases):
        case = scene.cases[hit.cases[0].case]
        if hit.message == "no_reference_column" or not (has_rules or has_links):
            unlinked[case.path] += 1
        else:
            of_case.setdefault(hit.cases[0].case, []).append(hit)
    for position, (hit, *others) in of_case.items():
        references = ", ".join(str(one.values.get("reference")) for one in (hit, *others))
        values = hit.values | {"reference": references}
        if hit.message == "no_reference" and (likely := scene.likely.of_case(position)):
            yield Hit(hit.cases, (likely,), "no_reference_but_likely", {"requirement": likely})
        else:
            yield replace(hit, values=values)
    for path, count in unlinked.items():
        yield Hit(message="no_reference_column", values={"file": path, "count": count}, status="unknown")
    if has_links and not has_rules:
        yield Hit(message="no_requirements", status="unknown")


def uncovered(scene: Scene, hits: Iterable[Hit]) -> Iterator[Hit]:
    for hit in (one for one in hits if one.requirements):
        rule = scene.requirements[hit.requirements[0]]
        likely = scene.likely.of_requirement(rule.id)[:_MOST_NAMED]
        # Where no case could have named it, a missing reference proves nothing.
        is_open = not scene.all_can_refer or bool(likely and not rule.has_own_id)
        yield Hit(
            tuple(map(Quote, likely)),
            hit.requirements,
            "likely" if likely else "unlinked" if is_open else "",
            {"requirement": rule.id, "cases": ", ".join(scene.cases[one].id for one in likely)},
            "unknown" if is_open else None,
            on_requirement=True,
        )
