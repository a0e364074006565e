"""Findings for the tools that pin them to lines: SARIF, and GitHub's workflow commands."""

import os
from typing import Any
from urllib.parse import quote

from truegreen.core.evidence import Evidence
from truegreen.core.findings import Finding, Findings

_SARIF_LEVELS = {"block": "error", "review": "warning", "pass": "note"}
_GITHUB_LEVELS = _SARIF_LEVELS | {"pass": "notice"}


def _places(report: Findings, finding: Finding) -> list[Evidence]:
    """The main one first: where the change is now."""
    placed = [item for item in report.cited(finding) if item.path]
    return sorted(placed, key=lambda item: item.kind != "after")


def _location(item: Evidence) -> dict[str, Any]:
    uri = quote(os.fsencode(item.path or ""))
    place = {
        "artifactLocation": {"uri": uri, "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": item.line or 1},
    }
    return {"physicalLocation": place}


def _sarif_text(text: str) -> dict[str, str]:
    """In SARIF, brackets make links and braces make placeholders."""
    return {"text": text.translate({ord(c): f"\\{c}" for c in "\\[]"}).replace("{", "{{").replace("}", "}}")}


def to_sarif(report: Findings, tool: str) -> dict[str, Any]:
    rules = [
        {
            "id": rule_id,
            "name": rule.name,
            "shortDescription": {"text": rule.summary},
            "defaultConfiguration": {"level": rule.severity.replace("info", "note")},
        }
        for rule_id, rule in report.rules.items()
    ]
    results = []
    for finding in report.findings:
        places = _places(report, finding)

        results.append(
            {
                "ruleId": finding.rule_id,
                "ruleIndex": list(report.rules).index(finding.rule_id),
                "level": _SARIF_LEVELS[report.effect(finding)],
                "message": _sarif_text(finding.message),
                "locations": [_location(item) for item in places[:1]],
                "relatedLocations": [
                    {"id": number, **_location(item), "message": _sarif_text(f"{item.kind}: {item.excerpt}")}
                    for number, item in enumerate(places[1:], 1)
                ],
                "partialFingerprints": {"truegreen/v1": report.fingerprint(finding)},
                "suppressions": [{"kind": "external"}] * (finding.status == "pass"),
            }
        )
    notes = [{"level": "warning", "message": _sarif_text(warning)} for warning in report.warnings]
    run = {
        "tool": {"driver": {"name": tool, "version": report.versions["truegreen"], "rules": rules}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notes}],
        "results": results,
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _escaped(text: str, characters: str = "") -> str:
    return text.translate({ord(c): f"%{ord(c):02X}" for c in f"%\r\n{characters}"})


def to_github(report: Findings, last_line: str) -> str:
    lines = []
    for finding in report.findings:
        facts = {"title": f"{finding.rule_id} {report.rules[finding.rule_id].name}"}
        for item in _places(report, finding)[:1]:
            facts = {"file": item.path or "", "line": str(item.line or 1), **facts}
        shown = [item for item in report.cited(finding) if item.kind in ("before", "after")]
        text = "\n".join([finding.message, *(f"{item.kind} ({item.ref}): {item.excerpt}" for item in shown)])
        properties = ",".join(f"{key}={_escaped(value, ':,')}" for key, value in facts.items())
        lines.append(f"::{_GITHUB_LEVELS[report.effect(finding)]} {properties}::{_escaped(text)}")
    return "\n".join([*lines, last_line]) + "\n"
