"""The reports of lint and audit."""

from typing import TYPE_CHECKING

import click

from truegreen.core.findings import Finding
from truegreen.core.markdown import code, plain
from truegreen.core.terminal import terminal_width, wrapped
from truegreen.core.text import counted, shorten
from truegreen.skills.remarks import Checked, listed
from truegreen.skills.views.style import indented, joined, marked

if TYPE_CHECKING:
    from truegreen.skills.audit.engine import Audited
    from truegreen.skills.audit.engine import Report as Audit
    from truegreen.skills.lint.engine import Report as Lint

_MOST_FINDINGS = 50
_MOST_SKILLS = 20
_MOST_VALUES = 12
_ORDER = ("block", "review", "pass")


def headline(report: Checked) -> str:
    return f"{report.verdict.capitalize()}: {report.summary}"


def lint_text(report: "Lint", colour: bool) -> str:
    fixed = [line for said in report.fixed for line in indented(f"Fixed: {said}", 0)]
    return joined([*fixed, marked(report.verdict, headline(report)), *finding_lines(report)], colour)


def audit_text(report: "Audit", colour: bool) -> str:
    lines = [marked(report.verdict, headline(report)), *finding_lines(report)]
    for one in _worst_skills(report):
        lines += ["", f"{click.style(one.name, bold=True)}, in {one.path}, can use"]
        lines += [f"    {row}" for row in ability_rows(one, terminal_width() - 4)]
    return joined([*lines, "", *_more_skills(report), report.notice], colour)


def ability_rows(skill: "Audited", width: int) -> list[str]:
    abilities = skill.abilities.by_label()
    said = [f"{label}: {listed(values, _MOST_VALUES)}" for label, values in abilities.items()]
    said = said or ["nothing that its text names: no script, command, host, variable or tool"]
    if skill.mentions:
        said.append(
            f"({counted(len(skill.mentions), 'suspect phrase')} taken for a warning, a quotation or test "
            "data: see `mentions` in --format json.)"
        )
    return [line for one in said for line in wrapped(one, width)]


def finding_lines(report: Checked) -> list[str]:
    lines = []
    for finding in _worst_findings(report):
        effect = report.effect(finding)
        lines += ["", f"{marked(effect, effect.replace('pass', 'note'))}  {_rule(report, finding)}"]
        lines += indented(finding.message)
        for item in report.cited(finding):
            quoted = shorten(item.excerpt, terminal_width() - 6)
            lines += [f"    {click.style(item.ref, dim=True)}", *[f"      {quoted}"] * bool(quoted)]
    return lines + [line for more in _more_findings(report) for line in ("", more)]


def lint_markdown(report: "Lint") -> str:
    return "\n\n".join(_markdown(report, "lint")) + "\n"


def audit_markdown(report: "Audit") -> str:
    parts = _markdown(report, "audit")
    for one in _worst_skills(report):
        rows = [
            f"- {label}: {listed(map(code, values), _MOST_VALUES)}"
            for label, values in one.abilities.by_label().items()
        ]
        parts += [f"### What {code(one.name)} can use", "\n".join(rows) or "Nothing that its text names."]
    return "\n\n".join([*parts, *_more_skills(report), report.notice]) + "\n"


def _markdown(report: Checked, command: str) -> list[str]:
    parts = [f"## truegreen skill {command}: {headline(report)}"]
    for finding in _worst_findings(report):
        label = report.effect(finding).replace("pass", "note").capitalize()
        places = [
            f"- {code(item.ref)}" + f": {code(item.excerpt)}" * bool(item.excerpt)
            for item in report.cited(finding)
        ]
        parts += [f"**{label}: {_rule(report, finding)}.** {plain(finding.message)}", "\n".join(places)]
    return parts + _more_findings(report)


def _rule(report: Checked, finding: Finding) -> str:
    return f"{finding.rule_id} {report.rules[finding.rule_id].name}"


def _worst_findings(report: Checked) -> list[Finding]:
    return sorted(report.findings, key=lambda one: _ORDER.index(report.effect(one)))[:_MOST_FINDINGS]


def _more_findings(report: Checked) -> list[str]:
    more = len(report.findings) - _MOST_FINDINGS
    return [f"--format json has {counted(more, 'more finding')}."] if more > 0 else []


def _worst_skills(report: "Audit") -> list["Audited"]:
    return sorted(report.audited, key=lambda one: _ORDER.index(one.verdict))[:_MOST_SKILLS]


def _more_skills(report: "Audit") -> list[str]:
    more = len(report.audited) - _MOST_SKILLS
    return [f"--format json has the abilities of {counted(more, 'more skill')}."] if more > 0 else []
