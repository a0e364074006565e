"""The results of `skill new`, `list` and `show`."""

import shlex
from typing import TYPE_CHECKING

import click

from truegreen.core.style import indented, joined, table
from truegreen.core.text import counted
from truegreen.skills.clients import TITLES

if TYPE_CHECKING:
    from truegreen.skills.levels import Look
    from truegreen.skills.listing import Listing
    from truegreen.skills.scaffold import Created


def created_text(made: "Created", colour: bool) -> str:
    step = f"Write its description and steps in SKILL.md. Then: truegreen skill lint {shlex.quote(made.path)}"
    return joined([f"Made {made.path}", *(f"    {path}" for path in made.files), "", step], colour)


def look_text(look: "Look", colour: bool) -> str:
    if look.level == 2 or (look.level == 3 and look.text):
        return look.text.rstrip("\n") + "\n"
    if look.level == 3:
        rows = [[one.path, f"{one.bytes:,}", f"{one.tokens:,}" if one.tokens else "-"] for one in look.files]
        lines = table([["file", "bytes", "tokens"], *rows], (1, 2)) if rows else ["It has only its SKILL.md."]
        return joined(lines, colour)
    costs = [
        ["level", "tokens", "loaded"],
        ["1  entry", f"{look.tokens.entry:,}", "in every request"],
        ["2  body", f"{look.tokens.body:,}", "when the skill starts"],
        ["3  files", f"{look.tokens.files:,}", "each when it is needed"],
    ]
    title = f"{click.style(look.name, bold=True)} {look.version or '(no version)'}  {look.path}"
    return joined([title, *indented(look.text.partition(": ")[2]), "", *table(costs, (1,))], colour)


def listing_text(found: "Listing", colour: bool) -> str:
    lines = []
    for client in found.clients:
        skills = [one for one in found.skills if one.client == client.client]
        lines += ["", click.style(TITLES[client.client], bold=True)]
        lines[-1] += (
            f" lists {counted(client.listed, 'skill')}, for about {client.tokens:,} tokens a request."
        )
        rows = [
            [
                one.name,
                one.version or "-",
                one.scope,
                one.state,
                *(f"{number:,}" for number in (one.tokens.entry, one.tokens.body, one.tokens.files)),
                one.path,
            ]
            for one in skills
        ]
        heading = ["name", "version", "scope", "state", "entry", "body", "files", "path"]
        lines += [f"  {line}" for line in table([heading, *rows], (4, 5, 6))] if rows else []
        notes = [f"{one.name}: {one.note}" for one in skills if one.note] + client.notes
        notes += [one.message for one in found.clashes if one.client == client.client]
        lines += [line for note in notes for line in indented(note, 2)]
    last = "Entry, body and files are estimated tokens. The clients' built-in skills are left out."
    return joined(
        [*lines, "", last if found.skills else "`truegreen skill add --all` installs ours."], colour
    )
