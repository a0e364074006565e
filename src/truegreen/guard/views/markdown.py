"""The report for a pull request or an agent."""

from truegreen.core.finding_views import more_findings
from truegreen.core.findings import Finding
from truegreen.core.markdown import block, bullets, code, document, plain, warning_list
from truegreen.guard.model import Report
from truegreen.guard.views import wording

_MOST_FINDINGS = 40
_MOST_TESTS = 5
_SIGNS = {"before": "- ", "after": "+ "}


def to_markdown(report: Report) -> str:
    parts = [f"## truegreen guard: {wording.headline(report)}", wording.scope(report)]
    parts.append(f"**Accepted:** {plain(report.accepted)}" if report.accepted else "")
    parts.append(warning_list(report.warnings))
    for finding in report.findings[:_MOST_FINDINGS]:
        parts += _finding(report, finding)
    return document([*parts, *more_findings(report, _MOST_FINDINGS), wording.next_step(report)])


def _finding(report: Report, finding: Finding) -> list[str]:
    cited = report.cited(finding)
    title = f"### {wording.label(report, finding).capitalize()}: {report.rule_label(finding)}"
    facts = [f"**{item.kind.capitalize()}:** {code(item.ref)}" for item in cited if item.kind != "test"]
    tests = [f"{code(item.excerpt)} in {code(item.ref)}" for item in cited if item.kind == "test"]
    if tests:
        facts.append(f"**Reaches:** {', '.join(tests[:_MOST_TESTS])}{', …' * (len(tests) > _MOST_TESTS)}")
    diff = [
        _SIGNS[item.kind] + row for item in cited if item.kind in _SIGNS for row in item.excerpt.splitlines()
    ]
    return [
        title,
        plain(finding.message),
        block("\n".join(diff), "diff") if diff else "",
        bullets(facts),
    ]
