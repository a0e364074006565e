"""Findings: what a rule says of something, with evidence. Their JSON form is the public contract."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Annotated, Literal

import msgspec

from truegreen.core.evidence import Evidence

LONGEST_MESSAGE = 500

Status = Literal["pass", "fail", "unknown", "needs_human_review"]
Severity = Literal["error", "warning", "info"]
Verdict = Literal["block", "review", "pass"]


class Rule(msgspec.Struct, frozen=True):
    name: str
    severity: Severity
    summary: str


class Finding(msgspec.Struct, frozen=True):
    rule_id: Annotated[str, msgspec.Meta(pattern=r"^[A-Z]{3}-\d{3}$")]
    status: Status
    evidence_ids: list[str]
    message: Annotated[str, msgspec.Meta(max_length=LONGEST_MESSAGE)]


class Findings(msgspec.Struct):
    schema_version: int
    versions: dict[str, str]
    warnings: list[str]
    verdict: Verdict
    findings: list[Finding]
    rules: dict[str, Rule]
    evidence: list[Evidence]

    def effect(self, finding: Finding) -> Verdict:
        return verdict_of([finding], self.rules)

    def rule_label(self, finding: Finding) -> str:
        return f"{finding.rule_id} {self.rules[finding.rule_id].name}"

    def fingerprint(self, finding: Finding) -> str:
        """The same while lines move."""
        cited = [f"{item.path} {item.excerpt}" for item in self.cited(finding)]
        return sha256("\0".join([finding.rule_id, *cited]).encode(errors="replace")).hexdigest()[:20]

    def cited(self, finding: Finding) -> list[Evidence]:
        return [self.evidence[int(number[1:]) - 1] for number in finding.evidence_ids]


def verdict_of(findings: Iterable[Finding], rules: Mapping[str, Rule]) -> Verdict:
    outcomes = {(rules[finding.rule_id].severity, finding.status) for finding in findings}
    if ("error", "fail") in outcomes:
        return "block"
    return (
        "review" if any(severity != "info" and status != "pass" for severity, status in outcomes) else "pass"
    )
