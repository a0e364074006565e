"""Coverage for a terminal."""

from collections.abc import Callable, Iterator

import click

from truegreen.api.coverage.model import Coverage, Departure, OperationCoverage
from truegreen.api.coverage.views import wording
from truegreen.core.evidence import Evidence
from truegreen.core.terminal import aligned, labelled, terminal_width, wrapped

_MOST_DEPARTURES, _MOST_SIGHTINGS, _MOST_OPERATIONS = 10, 3, 15


def to_text(coverage: Coverage, everything: bool) -> str:
    def most(usual: int) -> int | None:
        return None if everything else usual

    lines = [
        click.style(wording.headline(coverage), bold=True),
        f"{coverage.document.name}: {wording.statuses(coverage)}",
        click.style(wording.run(coverage), dim=True),
        click.style(f"From {wording.sources(coverage)}", dim=True),
    ]
    if coverage.left_out:
        lines.append(click.style(f"Left out: {wording.left_out(coverage)}", dim=True))
    evidence, departures = (
        {one.id: one for one in coverage.evidence},
        coverage.departures[: most(_MOST_DEPARTURES)],
    )
    for one in departures:
        lines += ["", *_departure(one, evidence[one.evidence_ids[0]], most(_MOST_SIGHTINGS))]
    lines += ["", *more] if (more := _more(len(coverage.departures) - len(departures), "")) else []
    sections: dict[str, Callable[[OperationCoverage], bool]] = {
        "Not tested": lambda one: one.state == "untouched",
        "Reached only in set-up": lambda one: one.state == "setup-only",
        "Tested, but never with success": lambda one: one.state == "tested" and not one.has_succeeded,
        "Tested, with statuses left": lambda one: one.has_succeeded and bool(wording.untested_statuses(one)),
    }
    for title, belongs in sections.items():
        if found := list(filter(belongs, coverage.operations)):
            rows = [[one.key, _note(one)] for one in found[: most(_MOST_OPERATIONS)]]
            lines += ["", click.style(f"{title} ({len(found):,})", bold=True)]
            lines += [*(f"  {row}" for row in aligned(rows)), *_more(len(found) - len(rows), "  ")]
    return "\n".join(lines) + "\n"


def _departure(departure: Departure, evidence: Evidence, most: int | None) -> Iterator[str]:
    colour = "red" if departure.kind in ("open-access", "body") else "yellow"
    kind = click.style(f"{departure.id} {wording.KINDS[departure.kind]}", fg=colour, bold=True)
    yield f"{kind}  {click.style(wording.extent(departure), dim=True)}"
    yield from (f"    {line}" for line in wrapped(departure.message, terminal_width() - 4))
    sightings = departure.sightings[:most]
    rows = [
        f"{one.operation} → {one.status}" + "".join(f"  in {test}" for test in one.tests[:1])
        for one in sightings
    ]
    yield from labelled("where", [*rows, *_more(len(departure.sightings) - len(sightings), "")])
    yield from labelled("seen", [evidence.excerpt, click.style(evidence.ref, dim=True)])


def _note(operation: OperationCoverage) -> str:
    if operation.state != "tested":
        return "deprecated" * operation.is_deprecated
    got = " ".join(one.status for one in operation.statuses if one.state == "tested")
    left = " ".join(wording.untested_statuses(operation))
    return click.style(got, fg="green") + f", not {left}" * bool(left)


def _more(number: int, indent: str) -> list[str]:
    return [click.style(f"{indent}… {number:,} more, with --all", dim=True)] * (number > 0)
