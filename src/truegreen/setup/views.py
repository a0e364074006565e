"""The plan for a terminal."""

import click

from truegreen.core.style import joined
from truegreen.core.terminal import terminal_width, wrapped
from truegreen.core.text import printable
from truegreen.setup.model import Action, Change, Outcome

_DONE: dict[Action, str] = {
    "create": "created",
    "edit": "edited",
    "offer": "offered",
    "keep": "kept",
    "unchanged": "fine",
}
_PLANNED: dict[Action, str] = _DONE | {"create": "would create", "edit": "would edit"}
_COLOURS = {"+": "green", "-": "red"}


def to_text(outcome: Outcome, colour: bool, in_full: bool) -> str:
    lines = [click.style(f"Found {printable(outcome.found)}.", bold=True), ""]
    words = _DONE if outcome.is_written else _PLANNED
    for change in outcome.changes:
        said = click.style(words[change.action], bold=True)
        lines += [f"{said} {printable(change.path)}", *_details(change, in_full)]
    for skill in outcome.skills:
        lines.append(f"{click.style(words[skill.action], bold=True)} the skill {skill.name}")
        lines += [f"    {row}" for row in wrapped(skill.reason, terminal_width() - 4) if row]
    lines += ["", "Apply the offered edits with: truegreen init --apply-edits"] * any(
        one.action == "offer" for one in outcome.changes
    )
    if outcome.has_work():
        lines += ["", click.style("Next", bold=True)]
        for number, step in enumerate(outcome.next_steps, 1):
            lines += [
                f"{'  ' if at else f'{number}.'} {row}"
                for at, row in enumerate(wrapped(step, terminal_width() - 3))
            ]
    elif all(one.action != "offer" for one in outcome.changes):
        lines += ["", "Nothing to write."]
    return joined(lines, colour)


def _details(change: Change, in_full: bool) -> list[str]:
    rows = wrapped(change.reason, terminal_width() - 4) if change.reason else []
    if change.action == "create" and in_full:
        rows += change.content.splitlines()
    elif change.action != "keep" or in_full:
        rows += [click.style(printable(row), fg=_COLOURS.get(row[:1])) for row in change.diff.splitlines()]
    return [f"    {row}".rstrip() for row in rows]
