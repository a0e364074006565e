"""The review for a terminal. Agents read it too, so it is short."""

from typing import Any

import click

from truegreen.core.findings import Finding
from truegreen.core.style import joined
from truegreen.core.terminal import terminal_width, wrapped
from truegreen.review.model import Review
from truegreen.review.views.summary import WHOLE_FORMATS, Summary
from truegreen.review.views.tally import Group
from truegreen.review.views.wording import inline

_COLOURS = {
    "block": "red",
    "review": "yellow",
    "pass": "green",
    "error": "red",
    "warning": "yellow",
    "needs_human_review": "blue",
    "unknown": "magenta",
}
_MOST_FINDINGS = 10  # of one rule
_MOST_SOURCES = 5
_MOST_NAMED = 5
_MOST_RELATED = 1
_LONGEST_EXCERPT = 160


def to_text(review: Review, colour: bool) -> str:
    summary = Summary(review)
    say, tally = summary.say, summary.tally
    blocks = [
        [
            *indented(summary.headline(), bold=True, fg=_COLOURS[review.verdict]),
            *indented(summary.score()),
            *indented(say.labelled(say("scope"), summary.scope())),
            *indented(say.labelled(say("findings"), summary.counts())),
            *indented(say.labelled(say("coverage"), summary.coverage(_MOST_NAMED))),
        ],
        _headed(say("sources"), _sources(summary)),
        *(_group(summary, group) for group in tally.in_full()),
        _headed(say("suggestions"), _items(summary.suggestions())),
        _headed(say("not_checked"), _items(summary.not_checked()), _COLOURS["unknown"]),
        [click.style(say.labelled(say("versions"), summary.versions()), dim=True)],
    ]
    return finished(blocks, colour)


def indented(text: str, margin: int = 0, **style: Any) -> list[str]:
    rows = wrapped(text, terminal_width() - margin)
    return [" " * margin + (click.style(row, **style) if style else row) for row in rows if row]


def finished(blocks: list[list[str]], colour: bool) -> str:
    return joined([line for lines in blocks if lines for line in (*lines, "")], colour)


def _headed(heading: str, lines: list[str], colour: str | None = None) -> list[str]:
    return [click.style(heading, bold=True, fg=colour), *lines] if lines else []


def _items(texts: list[str]) -> list[str]:
    return [line for text in texts for line in indented(text, 2)]


def _sources(summary: Summary) -> list[str]:
    lines, sources, last = [], summary.review.sources, ""
    for source in sources[:_MOST_SOURCES]:
        lines += indented(summary.source(source), 2)
        if (columns := summary.columns_line(source)) != last:
            lines += indented(columns, 4, dim=True)
        last = columns
    if len(sources) > _MOST_SOURCES:
        lines += indented(summary.say("rest", len(sources) - _MOST_SOURCES, formats=WHOLE_FORMATS), 2)
    return lines


def _group(summary: Summary, group: Group) -> list[str]:
    name = click.style(summary.tally.rule_name(group.id), bold=True, fg=_COLOURS.get(group.rule.severity))
    lines = [f"{name}  {summary.group_facts(group)}"]
    for finding in group.findings[:_MOST_FINDINGS]:
        lines += _finding(summary, finding)
    if (rest := len(group.findings) - _MOST_FINDINGS) > 0:
        lines += indented(summary.say("findings.more", rest, formats=WHOLE_FORMATS), 2, dim=True)
    return lines


def _finding(summary: Summary, finding: Finding) -> list[str]:
    say, places, cited = summary.say, summary.places, summary.review.cited(finding)
    message = inline(finding.message)
    mark = "" if finding.status == "fail" else f"[{say(f'kind.{finding.status}')}]"
    first = places.quotation(cited[0], _LONGEST_EXCERPT) if cited else message
    # The rows after the first stand further in, so that each finding's start can be seen.
    head, *rest = wrapped(f"{mark} {first}", terminal_width() - 6)
    if mark:
        head = head.replace(mark, click.style(mark, bold=True, fg=_COLOURS[finding.status]), 1)
    lines = [f"  {head}", *(f"      {row}" for row in rest), *indented(message * bool(cited), 4)]
    for item in cited[1 : 1 + _MOST_RELATED]:
        lines += indented(f"{say('see')} {places.quotation(item, _LONGEST_EXCERPT)}", 4, dim=True)
    return lines
