"""Sentences that every view of a review shares. Each is one line of plain text."""

from collections import Counter

from truegreen.review.cases.model import Source
from truegreen.review.layers.files import DEFAULT_PROJECT
from truegreen.review.model import Review, ReviewRule
from truegreen.review.views.places import Places
from truegreen.review.views.tally import COVERAGES, KINDS, Group, Tally
from truegreen.review.views.wording import Wording, inline

WHOLE_FORMATS = "--format html|xlsx|json"  # which cut no list short
_MOST_OTHER_COLUMNS = 8


class Summary:
    def __init__(self, review: Review) -> None:
        self.review, self.say, self.tally = review, Wording(review.language), Tally(review)
        self.places = Places.of(review, self.say)

    def headline(self) -> str:
        kinds = self.tally.kinds
        if self.review.verdict == "block":
            return self.say("verdict.block", kinds["error"])
        if self.review.verdict == "pass":
            return self.say("verdict.pass")
        waiting = kinds["warning"] + kinds["needs_human_review"] + kinds["unknown"]
        return self.say("verdict.review", waiting) if waiting else self.say("verdict.incomplete")

    def score(self) -> str:
        review, say = self.review, self.say
        if review.score is not None:
            return say("score.given", review.score)
        return (
            say.labelled(say("score.none"), inline(review.no_score)) if review.no_score else say("score.none")
        )

    def scope(self) -> str:
        review, say, project = self.review, self.say, self.review.project or DEFAULT_PROJECT
        return say.joined(
            [
                say("n.cases", len(review.cases)),
                say("n.steps", sum(one.steps for one in review.cases)),
                say("n.requirements", len(review.coverage)) if review.coverage else "",
                say("project", name=inline(project)) if project != DEFAULT_PROJECT else "",
                review.version and say("release", name=inline(review.version)),
                say("agent", name=inline(review.agent.name)) if review.agent else "",
            ]
        )

    def counts(self) -> str:
        say, kinds, unchecked = self.say, self.tally.kinds, len(self.tally.not_checked)
        found = say.joined(say(f"n.{kind}", kinds[kind]) for kind in KINDS if kinds[kind])
        parts = [found or say("findings.none"), say("n.not_checked", unchecked) if unchecked else ""]
        return say.joined(parts, "semicolon")

    def coverage(self, most_named: int = 0) -> str:
        say, rows, counts = self.say, self.review.coverage, self.tally.coverage
        if not rows:
            return say("coverage.none")
        parts = [say("n.coverage.covered", len(rows), covered=say.number(counts["covered"]))]
        for status in (one for one in COVERAGES if one != "covered" and counts[one]):
            names = [one.id for one in rows if one.status == status] if most_named else []
            parts.append(say.aside(say(f"n.coverage.{status}", counts[status]), say.some(names, most_named)))
        return say.joined(parts, "semicolon")

    def source(self, source: Source) -> str:
        return self.say.labelled(self.source_name(source), self.source_facts(source))

    def source_name(self, source: Source) -> str:
        return inline(
            self.say.joined([source.path, source.sheet and self.say("place.sheet", name=source.sheet)])
        )

    def source_facts(self, source: Source) -> str:
        say = self.say
        header = say("sources.header", row=source.header_row) if source.header_row else ""
        counts = say("n.cases", source.cases), say("n.steps", source.steps)
        return inline(say.joined([source.format, source.encoding, header, *counts]))

    def columns(self, source: Source) -> list[tuple[str, str]]:
        """Each part of a case, and the column that was taken for it."""
        say = self.say
        pairs = [
            (say.phrases.get(f"part.{part}", part), inline(name)) for part, name in source.columns.items()
        ]
        others = say.some(source.other_columns, _MOST_OTHER_COLUMNS)
        return pairs + [(say("sources.others"), others)] * bool(others)

    def columns_line(self, source: Source) -> str:
        return self.say.joined((f"{part} = {name}" for part, name in self.columns(source)), "semicolon")

    def layer(self, rule: ReviewRule) -> str:
        changes = (self.say(f"changed.{layer}") for layer in rule.changed_by)
        return self.say.joined([self.say(f"layer.{rule.layer}"), *changes])

    def unusual_layer(self, rule: ReviewRule) -> str:
        return self.layer(rule) if rule.layer != "common" or rule.changed_by else ""

    def group_facts(self, group: Group) -> str:
        """Such as "error, 14 findings (2 unknown), project layer"."""
        say, statuses = self.say, Counter[str](one.status for one in group.findings)
        waiting = say.joined(say(f"n.{kind}", statuses[kind]) for kind in KINDS if statuses[kind])
        count = say.aside(say("n.findings", len(group.findings)), waiting)
        return say.joined([say(f"kind.{group.rule.severity}"), count, self.unusual_layer(group.rule)])

    def suggestions(self) -> list[str]:
        say = self.say
        return [
            say.labelled(
                say.aside(self.tally.rule_name(one.id), self.unusual_layer(one.rule)),
                say.number(len(one.findings)),
            )
            for one in self.tally.only_counted()
        ]

    def rule_result(self, rule_id: str) -> str:
        group = self.tally.groups.get(rule_id)
        found = self.say("n.findings", len(group.findings)) if group else ""
        unchecked = self.say("not_checked") * (rule_id in self.tally.not_checked)
        return self.say.joined([unchecked, found]) or self.say("findings.none")

    def not_checked(self) -> list[str]:
        """A line for each reason."""
        by_reason: dict[str, list[str]] = {}
        for rule_id, reason in self.tally.not_checked.items():
            by_reason.setdefault(inline(reason), []).append(self.tally.rule_name(rule_id))
        named = {reason: self.say.joined(rules, "listing") for reason, rules in by_reason.items()}
        return [self.say.labelled(rules, reason) if reason else rules for reason, rules in named.items()]

    def versions(self) -> str:
        return self.say.joined(inline(f"{name} {version}") for name, version in self.review.versions.items())
