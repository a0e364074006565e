"""The reports of lint and audit."""

from typing import TYPE_CHECKING

import click

from truegreen.core.finding_views import WORST_FIRST, finding_lines, headline, markdown_parts
from truegreen.core.markdown import code, document
from truegreen.core.style import indented, joined, marked
from truegreen.core.terminal import terminal_width, wrapped
from truegreen.core.text import counted, listed

if TYPE_CHECKING:
    from truegreen.skills.audit.engine import Audited
    from truegreen.skills.audit.engine import Report as Audit
    from truegreen.skills.lint.engine import Report as Lint

_MOST_SKILLS = 20
_MOST_VALUES = 12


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


def lint_markdown(report: "Lint") -> str:
    return document(markdown_parts(report, "skill lint"))


def audit_markdown(report: "Audit") -> str:
    parts = markdown_parts(report, "skill audit")
    for one in _worst_skills(report):
        rows = [
            f"- {label}: {listed(map(code, values), _MOST_VALUES)}"
            for label, values in one.abilities.by_label().items()
        ]
        parts += [f"### What {code(one.name)} can use", "\n".join(rows) or "Nothing that its text names."]
    return document([*parts, *_more_skills(report), report.notice])


def _worst_skills(report: "Audit") -> list["Audited"]:
    return sorted(report.audited, key=lambda one: WORST_FIRST.index(one.verdict))[:_MOST_SKILLS]


def _more_skills(report: "Audit") -> list[str]:
    more = len(report.audited) - _MOST_SKILLS
    return [f"--format json has the abilities of {counted(more, 'more skill')}."] if more > 0 else []
