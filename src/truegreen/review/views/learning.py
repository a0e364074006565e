"""What `cases correct` and `cases promote` did, for a terminal."""

import click

from truegreen.core.style import joined
from truegreen.core.text import one_line, printable
from truegreen.review.layers.correcting import Corrected
from truegreen.review.layers.promoting import Promoted
from truegreen.review.package import NAME

_EFFECTS = {"wrong": "is no longer a finding", "missed": "is a finding from now on", "right": "is confirmed"}


def corrected_text(done: Corrected, colour: bool) -> str:
    one = done.correction
    lines = [
        f"Recorded {one.id} in {done.path}.",
        f"{one.rule} on {one.subject} {_EFFECTS[one.verdict]}, until its text changes.",
    ]
    if taught := [*one.words, *filter(None, [one.pattern])]:
        lines.append(f"So it is for every text with {', '.join(f'“{word}”' for word in taught)}.")
    if done.evals:
        lines.append(f"Its eval case is in {done.evals}. `truegreen skill eval {NAME}` runs it.")
    else:
        lines.append("It has no eval case: that would need an agent, or the data itself.")
    return printable("\n".join(lines)) + "\n"


def promoted_text(done: Promoted, colour: bool) -> str:
    moved = sum(one.moved for one in done.entries)
    verb = "Would move" if done.dry_run else "Moved"
    lines = [
        f"{verb} {moved} of {len(done.entries)} entries from version {done.version} up to the project "
        f"{done.project}."
    ]
    for one in sorted(done.entries, key=lambda one: not one.moved):
        label = click.style("up   ", fg="green") if one.moved else click.style("stays", dim=True)
        lines.append(f"  {label}  {one.kind}: {one_line(printable(one.name))}, since {one.reason}")
    return joined(lines, colour)
