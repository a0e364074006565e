"""Sentences that every view of the report shares."""

import os

from truegreen.core.findings import Finding
from truegreen.core.text import counted
from truegreen.guard.catalogue import Kind
from truegreen.guard.model import Report

_JUSTIFIABLE = (Kind.EXPECTED_VALUE_CHANGED.id, Kind.INPUT_CHANGED.id)


def headline(report: Report) -> str:
    return f"{report.verdict.capitalize()}: {report.summary[0].lower()}{report.summary[1:]}"


def scope(report: Report) -> str:
    compared = report.compared
    head = f"the {compared.head}" if compared.head in ("working tree", "index") else compared.head[:8]
    span = f"Compared {head} with {compared.base[:8] if compared.base else 'an empty repository'}"
    tests = (
        f", {len(compared.test_files):,} of the tests' own, and {counted(compared.tests, 'existing test')}"
    )
    return f"{span}: {counted(compared.changed_files, 'changed file')}{tests * bool(compared.test_files)}."


def label(report: Report, finding: Finding) -> str:
    return "waived" if finding.status == "pass" else report.effect(finding).replace("pass", "note")


def next_step(report: Report) -> str:
    if report.verdict != "block":
        return ""
    if os.environ.get("PRE_COMMIT"):
        return "Undo what is blocked. A person who means it can commit with SKIP=truegreen-guard."
    can_justify = any(one.rule_id in _JUSTIFIABLE and one.status == "fail" for one in report.findings)
    justify = " If the app changed a value on purpose, name its commit with --justified-by REV." * can_justify
    return f"Undo what is blocked.{justify} A person who means it can pass --accept REASON."
