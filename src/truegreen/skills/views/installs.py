"""The results of `skill add`, `update`, `remove` and `verify`."""

import click

from truegreen.core.finding_views import finding_lines
from truegreen.core.style import indented, joined, marked
from truegreen.core.terminal import labelled, terminal_width
from truegreen.core.text import counted, listed, visible
from truegreen.skills.install.model import HALTS, Change, Changes, Verified
from truegreen.skills.views.checks import ability_rows

_MOST_DIFF_LINES = 300


def changes_text(changes: Changes, colour: bool) -> str:
    lines = [line for one in changes.skills for line in ("", *change_lines(one, changes.is_written))]
    notices = {
        one.audit.notice for one in changes.skills if one.audit and one.action not in ("unchanged", "refused")
    }
    lines += ["", *notices, *["This was a dry run: nothing was written."] * (not changes.is_written)]
    return joined(lines, colour)


def change_lines(change: Change, is_written: bool) -> list[str]:
    is_planned = not is_written and change.action in ("installed", "updated")
    label = f"Would be {change.action}" if is_planned else change.action.capitalize()
    versions = " → ".join(dict.fromkeys(filter(None, (change.previous_version, change.version))))
    lines = [f"{marked(change.action, label)}: {change.name} {versions}".rstrip()]
    lines += indented(change.reason) if change.reason else []
    if change.action == "unchanged" or (change.action == "refused" and not change.diff):
        return lines
    origin = visible(change.source) + (f" at {change.commit[:12]}" if change.commit else "")
    lines += labelled("from", [origin] * bool(origin and change.action != "removed"))
    lines += labelled(
        "from" if change.action == "removed" else "in", change.folders * (change.action not in HALTS)
    )
    lines += kept_lines(change.kept)
    if change.audit:
        lines += labelled("audit", [change.audit.summary.replace(" in 1 skill", "")])
        rows = [row for skill in change.audit.audited for row in ability_rows(skill, terminal_width() - 13)]
        lines += labelled("can use", rows * (not change.diff))
        lines += finding_lines(change.audit)
    if change.diff:
        lines += labelled(
            "gains", [click.style(one, fg="yellow") for one in change.new_abilities] or ["nothing"]
        )
    return lines + diff_lines(change.diff)


def kept_lines(kept: list[str]) -> list[str]:
    return labelled("kept", [f"what was there, with your changes, in {folder}" for folder in kept])


def diff_lines(diff: str) -> list[str]:
    rows = diff.splitlines()
    lines = [click.style(row, fg={"+": "green", "-": "red"}.get(row[:1])) for row in rows[:_MOST_DIFF_LINES]]
    more = len(rows) - _MOST_DIFF_LINES
    return [""] * bool(rows) + lines + [f"--format json has {counted(more, 'more line')}."] * (more > 0)


def verified_text(verified: Verified, colour: bool) -> str:
    wrong = [one for one in verified.copies if one.state != "intact"]
    skills = counted(len({one.name for one in verified.copies}), "skill")
    summary = f"Drift in {len(wrong)} of {len(verified.copies)} copies" if wrong else "No drift"
    lines = [marked("failed" if wrong else "intact", f"{summary}: {skills} checked against {verified.lock}.")]
    for copy in wrong:
        lines += ["", f"{marked(copy.state)}  {copy.path}"]
        lines += indented(str(copy.drift)) if copy.state == "changed" else []
    if wrong:
        scope = " --scope user" * (verified.scope == "user")
        lines += [
            "",
            f"`truegreen skill add --locked --force{scope}` restores them, and keeps your edits aside.",
        ]
    if verified.unlocked:
        lines += ["", *indented(f"Not in the lock, so not checked: {listed(verified.unlocked)}.", 0)]
    return joined(lines, colour)
