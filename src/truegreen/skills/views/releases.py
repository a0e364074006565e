"""The results of `skill release`, `shadow`, `promote`, `rollback` and `releases`."""

import os

import click

from truegreen.core.style import indented, joined, marked, table
from truegreen.core.terminal import labelled
from truegreen.core.text import counted, listed, shorten, visible
from truegreen.skills.releases.model import Difference, Released, Releases, Shadowed, Switched
from truegreen.skills.views.evaluations import tally
from truegreen.skills.views.installs import diff_lines, kept_lines

_MOST_DIFFERENCES = 20


def released_text(result: Released, colour: bool) -> str:
    title, evaluation = f"{result.skill} {result.skill_version}".strip(), result.evaluation
    if result.status == "blocked":
        lines = [marked("blocked", f"Blocked: {title} is not released.")]
    else:
        lines = [
            marked("passed", f"{'Released' if result.is_written else 'Would release'}: {title}, in shadow.")
        ]
    lines += [f"Cases: {tally(evaluation)}."] if evaluation else []
    for blocker in result.blockers:
        first, *rest = indented(shorten(blocker, 1_200))
        lines += ["", f"  - {first.lstrip()}", *rest]
    if result.release and result.release.never_ran:
        lines += indented(f"Recorded as never run: {listed(result.release.never_ran, 20)}.", 0)
    if result.release and (compared := result.release.compared_with):
        lines.append(f"Against {compared}: {counted(len(result.differences), 'difference')} on the gold set.")
        lines += _difference_lines(result.differences)
    for folder in {os.path.dirname(one.kept) for one in (evaluation.cases if evaluation else []) if one.kept}:
        lines += ["", f"Each failure's input, versions and output are in {folder}"]
    if result.is_written:
        compare = f"`truegreen skill shadow {result.skill}` runs it beside {result.stable}. " * bool(
            result.stable
        )
        lines += ["", *indented(f"{compare}`truegreen skill promote {result.skill}` makes it stable.", 0)]
    return joined(lines, colour)


def shadowed_text(result: Shadowed, colour: bool) -> str:
    count = f"{len(result.differences)} of {counted(result.compared, 'input')}"
    said = (
        f"{result.shadow} differs from {result.stable} on {count}"
        if result.compared
        else "nothing was compared"
    )
    lines = [click.style(f"{result.skill}: {said}.", bold=True), *_difference_lines(result.differences)]
    for one in result.failures[:_MOST_DIFFERENCES]:
        lines += [
            "",
            f"{marked('failed')}  {one.id}, with {result.shadow}",
            *indented(shorten(one.reason, 600)),
        ]
    if result.not_run:
        lines += [
            "",
            *indented(
                f"Not compared, for want of an --agent, its budget or any answer: {listed(result.not_run)}.",
                0,
            ),
        ]
    return joined(lines, colour)


def _difference_lines(differences: list[Difference]) -> list[str]:
    lines = []
    for one in differences[:_MOST_DIFFERENCES]:
        outcome = f"  {marked(one.stable)} → {marked(one.shadow)}" * (one.stable != one.shadow)
        lines += [
            "",
            click.style(one.id, bold=True) + outcome,
            *(row for said in one.changes for row in indented(said)),
        ]
        lines += [f"    {row}" for row in diff_lines(visible(one.diff))[1:]] * (not one.changes)
    more = len(differences) - _MOST_DIFFERENCES
    return lines + ["", f"--format json has {counted(more, 'more difference')}."] * (more > 0)


def switched_text(result: Switched, colour: bool) -> str:
    label = marked(
        "refused" if result.status == "refused" else "passed", result.status.replace("_", " ").capitalize()
    )
    lines = [f"{label}: {result.skill}", *indented(result.summary)]
    return joined([*lines, *labelled("wrote", result.folders), *kept_lines(result.kept)], colour)


def releases_text(result: Releases, colour: bool) -> str:
    rows = [
        [
            visible(record.name),
            visible(record.skill_version),
            marked(one.state),
            visible(record.created[:10]),
            *(str(len(ids)) for ids in (record.passed, record.failed, record.never_ran)),
            visible(", ".join(record.requires)),
        ]
        for one in result.releases
        for record in [one.release]
    ]
    heading = ["skill", "version", "state", "date", "passed", "failed", "never ran", "needs"]
    empty = ["This project has no release. `truegreen skill release PATH` makes one."]
    return joined(table([heading, *rows], (4, 5, 6)) if rows else empty, colour)
