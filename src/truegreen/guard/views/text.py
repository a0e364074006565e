"""The report for a terminal."""

import click

from truegreen.core.findings import Finding
from truegreen.core.style import joined
from truegreen.core.terminal import labelled, terminal_width, wrapped
from truegreen.core.text import one_line, printable, shorten
from truegreen.guard.model import Report
from truegreen.guard.views import wording

_COLOURS = {"block": "red", "review": "yellow", "pass": "green"}
_MOST_FINDINGS = 50
_MOST_TESTS = 3


def to_text(report: Report, colour: bool) -> str:
    width = terminal_width()
    lines = [
        click.style(wording.headline(report), bold=True, fg=_COLOURS[report.verdict]),
        wording.scope(report),
    ]
    lines += wrapped(f"Accepted: {report.accepted}", width) if report.accepted else []
    for finding in report.findings[:_MOST_FINDINGS]:
        lines += ["", *finding_lines(report, finding, width)]
    if len(report.findings) > _MOST_FINDINGS:
        lines += ["", f"{len(report.findings) - _MOST_FINDINGS:,} more findings are in --format json."]
    lines += ["", *wrapped(step, width)] if (step := wording.next_step(report)) else []
    return joined(lines, colour)


def finding_lines(report: Report, finding: Finding, width: int) -> list[str]:
    name, cited = wording.label(report, finding), report.cited(finding)
    lines = [f"{click.style(name, fg=_COLOURS.get(name), bold=True)}  {report.rule_label(finding)}"]
    lines += [f"    {line}" for line in wrapped(finding.message, width - 4)]
    for item in (item for item in cited if item.kind != "test"):
        place = item.ref[:10] if item.kind == "commit" else one_line(printable(item.ref))
        code = [shorten(row, width - 15) for row in item.excerpt.splitlines()]
        tint = {"before": "red", "after": "green"}.get(item.kind)
        lines += labelled(item.kind, [place, *(f"  {click.style(row, fg=tint)}" for row in code)])
    tests = [item for item in cited if item.kind == "test"]
    rows = [one_line(printable(f"{shorten(item.excerpt, 70)}  {item.ref}")) for item in tests[:_MOST_TESTS]]
    return lines + labelled("test" if len(tests) == 1 else "tests", rows + ["…"] * (len(tests) > _MOST_TESTS))
