"""A review's findings, sorted once into what every view counts and lists."""

from collections import Counter

import msgspec

from truegreen.core.findings import Finding
from truegreen.review.model import Review, ReviewRule

# What a finding comes to, from its status and its rule's severity. The gravest is first.
KINDS = ("error", "warning", "needs_human_review", "unknown", "info", "pass")
COVERAGES = ("uncovered", "unproven", "likely", "unknown", "covered")
MARKS = {"uncovered": "✕", "unproven": "!", "likely": "≈", "unknown": "?", "covered": "✓"}


class Group(msgspec.Struct):
    id: str
    rule: ReviewRule
    findings: list[Finding]  # those that stand


class Tally:
    def __init__(self, review: Review) -> None:
        self.review = review
        self.kinds: Counter[str] = Counter()
        self.coverage: Counter[str] = Counter(one.status for one in review.coverage)
        self.not_checked = dict.fromkeys(review.not_checked, "")  # and why not
        self.groups: dict[str, Group] = {}
        for finding in review.findings:
            name = finding.rule_id
            if self.is_notice(finding):
                self.not_checked[name] = finding.message
                continue
            self.kinds[self.kind(finding)] += 1
            if finding.status != "pass":
                if name not in self.groups:
                    self.groups[name] = Group(name, review.rules[name], [])
                self.groups[name].findings.append(finding)

    def is_notice(self, finding: Finding) -> bool:
        """Does it only say that its rule was not checked?"""
        return (
            finding.status == "unknown" and not finding.evidence_ids and finding.rule_id in self.not_checked
        )

    def kind(self, finding: Finding) -> str:
        severity = self.review.rules[finding.rule_id].severity
        is_by_severity = finding.status == "fail" or (severity == "info" and finding.status != "pass")
        return severity if is_by_severity else finding.status

    def gravest(self, positions: list[int]) -> str:
        """The kind of the gravest of these findings that stand, or else "clean"."""
        kinds = {self.kind(self.review.findings[at]) for at in positions} - {"pass"}
        return min(kinds, key=KINDS.index, default="clean")

    def standing(self, positions: list[int]) -> list[Finding]:
        return [one for at in positions if (one := self.review.findings[at]).status != "pass"]

    def in_full(self) -> list[Group]:
        """A count would say nothing of an agent's findings, which are few and all different."""
        judged = [one for one in self.of_severity("info") if one.rule.method == "judgement"]
        return [*self.of_severity("error", "warning"), *judged]

    def only_counted(self) -> list[Group]:
        return [one for one in self.of_severity("info") if one.rule.method != "judgement"]

    def of_severity(self, *severities: str) -> list[Group]:
        return [
            one for severity in severities for one in self.groups.values() if one.rule.severity == severity
        ]

    def rule_name(self, rule_id: str) -> str:
        return f"{rule_id} {self.review.rules[rule_id].name}"
