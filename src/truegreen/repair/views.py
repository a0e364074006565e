"""A repair for a terminal, and in Markdown."""

import click

from truegreen.core.markdown import code, document, plain, warning_list
from truegreen.core.terminal import LABEL_WIDTH, labelled, terminal_width, wrapped
from truegreen.core.text import counted, shorten
from truegreen.diagnosis.views import text, wording
from truegreen.repair.model import Proposal, Repair
from truegreen.repair.publishing import views as publishing

_MOST_DIFF_LINES = 12
_NOUNS = {"fix": ("fix", "fixes"), "bug": ("bug report", "bug reports"), "note": ("note", "notes")}


def to_text(repair: Repair, colour: bool) -> str:
    room = terminal_width() - 4 - LABEL_WIDTH
    endings = {one.group: _lines(one, room) for one in repair.proposals}
    parts = [text.to_text(repair, colour, endings).rstrip("\n")]
    if repair.proposals:
        ending = f"{_outcome(repair)} Your branch did not move. --format markdown has the full texts."
        parts.append(
            "\n".join([*wrapped(ending, terminal_width()), *filter(None, [wording.agent_use(repair)])])
        )
    parts += [publishing.to_text(repair.publication, colour).rstrip("\n")] if repair.publication else []
    return "\n\n".join(parts) + "\n"


def _outcome(repair: Repair) -> str:
    counts = {nouns: sum(one.kind == kind for one in repair.proposals) for kind, nouns in _NOUNS.items()}
    return ", ".join(f"{count} {nouns[count > 1]}" for nouns, count in counts.items() if count) + "."


def _lines(proposal: Proposal, room: int) -> list[str]:
    if proposal.kind != "fix":
        return labelled(proposal.kind, wrapped(proposal.summary, room)) if proposal.summary else []
    rows = [
        row
        for row in (proposal.diff or "").splitlines()
        if row.startswith(("+", "-")) and not row.startswith("---")
    ]
    diff = [
        row[6:]
        if row.startswith("+++")
        else click.style(shorten(f"{row[0]} {row[1:].strip()}", room), fg="red" if row[0] == "-" else "green")
        for row in rows[:_MOST_DIFF_LINES]
    ]
    gates = [
        line
        for gate in proposal.gates
        for line in wrapped(f"{gate.number}. {gate.name}: {gate.detail}", room)
    ]
    return [
        *labelled(
            "fix", diff + [f"and {counted(len(rows) - len(diff), 'more line')}"] * (len(rows) > len(diff))
        ),
        *(labelled("author", [proposal.author]) if proposal.author and proposal.author != "rules" else []),
        *labelled("gates", gates),
        *labelled("branch", [click.style(proposal.branch or "", bold=True)]),
        *labelled("next", [f"Review it with: git show {proposal.branch}"]),
    ]


def to_markdown(repair: Repair) -> str:
    parts = [
        f"# truegreen: {wording.headline(repair)}",
        _outcome(repair) * bool(repair.proposals),
        wording.agent_use(repair),
    ]
    parts.append(warning_list(repair.warnings[:10]))
    for one in repair.proposals:
        parts += [f"## {one.group} {_NOUNS[one.kind][0].capitalize()}: {plain(one.title)}"]
        parts += [f"Branch: {code(one.branch)}" if one.branch else "", one.body.rstrip()]
    parts += [publishing.to_markdown(repair.publication).rstrip()] if repair.publication else []
    return document(parts)
