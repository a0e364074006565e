"""Findings at places in files, in each format but JSON."""

import click

from truegreen.core.annotations import to_github, to_sarif
from truegreen.core.documents import to_json
from truegreen.core.findings import Finding
from truegreen.core.markdown import code, plain
from truegreen.core.remarks import Summarised
from truegreen.core.style import indented, marked
from truegreen.core.terminal import terminal_width
from truegreen.core.text import counted, shorten

WORST_FIRST = ("block", "review", "pass")
MOST_FINDINGS = 50


def headline(report: Summarised) -> str:
    return f"{report.verdict.capitalize()}: {report.summary}"


def finding_lines(report: Summarised) -> list[str]:
    lines = []
    for finding in _worst_findings(report):
        effect = report.effect(finding)
        lines += ["", f"{marked(effect, effect.replace('pass', 'note'))}  {report.rule_label(finding)}"]
        lines += indented(finding.message)
        for item in report.cited(finding):
            quoted = shorten(item.excerpt, terminal_width() - 6)
            lines += [f"    {click.style(item.ref, dim=True)}", *[f"      {quoted}"] * bool(quoted)]
    return lines + [line for more in more_findings(report) for line in ("", more)]


def markdown_parts(report: Summarised, command: str) -> list[str]:
    parts = [f"## truegreen {command}: {headline(report)}"]
    for finding in _worst_findings(report):
        label = report.effect(finding).replace("pass", "note").capitalize()
        places = [
            f"- {code(item.ref)}" + f": {code(item.excerpt)}" * bool(item.excerpt)
            for item in report.cited(finding)
        ]
        parts += [f"**{label}: {report.rule_label(finding)}.** {plain(finding.message)}", "\n".join(places)]
    return parts + more_findings(report)


def _worst_findings(report: Summarised) -> list[Finding]:
    return sorted(report.findings, key=lambda one: WORST_FIRST.index(report.effect(one)))[:MOST_FINDINGS]


def more_findings(report: Summarised, shown: int = MOST_FINDINGS) -> list[str]:
    more = len(report.findings) - shown
    return [f"--format json has {counted(more, 'more finding')}."] if more > 0 else []


def pinned(report: Summarised, form: str, command: str) -> str | bytes:
    """As SARIF, or as GitHub's annotations."""
    if form == "sarif":
        return to_json(to_sarif(report, f"truegreen {command}"))
    return to_github(report, " ".join([headline(report), *report.warnings]))
