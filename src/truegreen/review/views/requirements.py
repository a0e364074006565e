"""A list of requirements for a terminal and for Markdown. Their words are never cut."""

from itertools import groupby

import click

from truegreen.core.markdown import code, document
from truegreen.core.text import printable
from truegreen.review.model import Language
from truegreen.review.requirements.model import Requirement, Requirements
from truegreen.review.views.markup import bullets, escaped, heading
from truegreen.review.views.places import Places
from truegreen.review.views.text import finished, indented
from truegreen.review.views.wording import Wording, inline

_COLOURS = {"list.to_confirm": "yellow", "list.conflicts": "red"}


def to_text(listed: Requirements, language: Language, colour: bool) -> str:
    say = Wording(language)
    places, blocks = Places(say, ()), [indented(_count(listed, say), bold=True)]
    for title, rules in _sections(listed, say):
        lines = indented(title, bold=True)
        for rule in rules:
            name, place = click.style(inline(rule.id), fg="cyan"), places(rule, with_file=False)
            lines.append(f"  {name}  {click.style(place, dim=True)}" if place else f"  {name}")
            lines += [row for line in rule.text.splitlines() for row in indented(printable(line), 4)]
            for key, note in _notes(rule, say):
                lines += indented(
                    say.labelled(say(key), note), 4, fg=_COLOURS.get(key), dim=key not in _COLOURS
                )
        blocks.append(lines)
    return finished(blocks, colour)


def to_markdown(listed: Requirements, language: Language) -> str:
    say = Wording(language)
    places, parts = Places(say, ()), [heading(2, say("list")), escaped(_count(listed, say))]
    for title, rules in _sections(listed, say):
        lines = []
        for rule in rules:
            name = say.aside(code(inline(rule.id)), escaped(places(rule, with_file=False)))
            text = "\\\n  ".join(filter(None, map(escaped, rule.text.splitlines())))
            lines.append(f"- {name}\\\n  {text}" if text else f"- {name}")
            lines += [
                f"  - {say.labelled(f'**{say(key)}**', escaped(note))}" for key, note in _notes(rule, say)
            ]
        parts += [heading(3, title), "\n".join(lines)]
    return document(parts + [heading(3, say("warnings")), bullets(listed.warnings)] * bool(listed.warnings))


def _count(listed: Requirements, say: Wording) -> str:
    rules = listed.requirements
    counts = {
        "list.open": sum(bool(one.to_confirm) for one in rules),
        "list.conflicting": sum(bool(one.conflicts_with) for one in rules),
    }
    return say.joined([say("list.count", len(rules)), *(say(key, n) for key, n in counts.items() if n)])


def _sections(listed: Requirements, say: Wording) -> list[tuple[str, list[Requirement]]]:
    """In the document's order. Where there are several files, each title names its own."""
    has_many = len({one.path for one in listed.requirements}) > 1
    sections = []
    for (path, section), rules in groupby(listed.requirements, lambda one: (one.path, one.section)):
        title = section or say("list.no_section")
        sections.append((inline(say.labelled(path, title) if has_many and path else title), [*rules]))
    return sections


def _notes(rule: Requirement, say: Wording) -> list[tuple[str, str]]:
    notes = {
        "list.context": rule.context,
        "list.to_confirm": say.joined(map(say.quoted, rule.to_confirm), "listing"),
        "list.conflicts": say.joined(rule.conflicts_with, "listing"),
    }
    return [(key, inline(note)) for key, note in notes.items() if note]
