"""The report for a terminal."""

import click

from truegreen.core.finding_views import MOST_FINDINGS, more_findings
from truegreen.core.findings import Finding
from truegreen.core.style import joined, marked
from truegreen.core.terminal import labelled, terminal_width, wrapped
from truegreen.core.text import one_line, printable, shorten
from truegreen.guard.model import Report
from truegreen.guard.views import wording

_MOST_TESTS = 3


def to_text(report: Report, colour: bool) -> str:
    width = terminal_width()
    lines = [
        marked(report.verdict, wording.headline(report)),
        wording.scope(report),
    ]
    lines += wrapped(f"Accepted: {report.accepted}", width) if report.accepted else []
    for finding in report.findings[:MOST_FINDINGS]:
        lines += ["", *finding_lines(report, finding, width)]
    lines += ["", *more] if (more := more_findings(report)) else []
    lines += ["", *wrapped(step, width)] if (step := wording.next_step(report)) else []
    return joined(lines, colour)


def finding_lines(report: Report, finding: Finding, width: int) -> list[str]:
    name, cited = wording.label(report, finding), report.cited(finding)
    lines = [f"{marked(name)}  {report.rule_label(finding)}"]
    lines += [f"    {line}" for line in wrapped(finding.message, width - 4)]
    for item in (item for item in cited if item.kind != "test"):
        place = item.ref[:10] if item.kind == "commit" else one_line(printable(item.ref))
        code = [shorten(row, width - 15) for row in item.excerpt.splitlines()]
        tint = {"before": "red", "after": "green"}.get(item.kind)
        lines += labelled(item.kind, [place, *(f"  {click.style(row, fg=tint)}" for row in code)])
    tests = [item for item in cited if item.kind == "test"]
    rows = [one_line(printable(f"{shorten(item.excerpt, 70)}  {item.ref}")) for item in tests[:_MOST_TESTS]]
    return lines + labelled("test" if len(tests) == 1 else "tests", rows + ["…"] * (len(tests) > _MOST_TESTS))
