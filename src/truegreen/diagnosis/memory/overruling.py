"""Reviewers' corrections and the team's rules. They change a class, and vouch for no patch."""

import fnmatch
import unicodedata
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import msgspec

from truegreen.core.classes import CLASS_NAMES, Classification
from truegreen.core.config import FILE_NAME, Rule
from truegreen.core.evidence import Evidence
from truegreen.core.text import one_line, printable
from truegreen.core.times import day_of
from truegreen.diagnosis.examine import Examined
from truegreen.diagnosis.inquiry import Inquiry
from truegreen.diagnosis.memory.recollection import key_for
from truegreen.diagnosis.verdict import Verdict
from truegreen.diagnosis.workers import Failed
from truegreen.runs.model import RunError

if TYPE_CHECKING:
    from truegreen.history.corrections import Correction


class _Say(msgspec.Struct, frozen=True):
    classification: Classification
    cause: str
    evidence: Evidence
    covers: Callable[[Verdict], bool]  # may it take this verdict's place?


def overrule(inquiry: Inquiry) -> None:
    """For whole groups, and last: after the experiments and the agent."""
    for members in inquiry.groups():
        findings = [inquiry.findings[index] for index in members]
        is_proven = any(one.kind == "bisect" for finding in findings for one, _ in finding.experiments)
        by_member = [
            [
                *_corrections(inquiry, inquiry.failed[index], inquiry.findings[index]),
                *_rules(inquiry.config.rules, inquiry.failed[index], is_proven),
            ]
            for index in members
        ]
        says = [say for own in by_member for say in own]
        if not says:
            continue
        # Where people disagree, the reading that hides no bug goes first.
        say = max(says, key=lambda one: one.classification == "app_regression")
        cited = msgspec.structs.replace(say.evidence, excerpt=inquiry.redactor.mask(say.evidence.excerpt))
        covers_all = all(
            any(one.classification == say.classification and one.covers(finding.verdict) for one in own)
            for own, finding in zip(by_member, findings, strict=True)
        )
        is_harsher = say.classification == "app_regression"
        takes_over = say.classification != findings[0].verdict.classification and (is_harsher or covers_all)
        for finding in findings:
            old = finding.verdict
            finding.verdict = msgspec.structs.replace(old, evidence=[*old.evidence, cited])
            if takes_over:
                was = CLASS_NAMES[old.classification].lower()
                finding.verdict = Verdict(
                    say.classification,
                    say.cause,
                    "low" if say.classification == "unknown" else "medium",
                    f"{' '.join(one.text for one in finding.signatures[:1])} {cited.excerpt} "
                    f"The evidence alone says {was}: {old.summary}".strip(),
                    finding.verdict.evidence,
                    old.suspect_commits,
                    [f"overruled {min(members)}"],
                    [say.cause],
                )


def _corrections(inquiry: Inquiry, failed: Failed | None, finding: Examined) -> Iterator[_Say]:
    """The newest for this failure."""
    known = inquiry.memory.recall.corrections if inquiry.memory else []
    key, kinds = key_for(failed), {one.kind for one in finding.signatures}
    for one in [one for one in known if one.test_key == key and one.error_kind in kinds][-1:]:
        said = "wrong" if one.classification == "unknown" else f"to be {_article(one.classification)}"
        what = "its diagnosis" if one.classification == "unknown" else "this failure"
        reason = f": {one.reason.rstrip('.')}" * bool(one.reason)
        text = f"On {day_of(one.made_at)} a reviewer found {what} {said}{reason}."
        evidence = Evidence("", "correction", one.url or "truegreen history correct", text)
        yield _Say(one.classification, "corrected", evidence, _was_known_to(one, finding, inquiry))


def _was_known_to(correction: "Correction", finding: Examined, inquiry: Inquiry) -> Callable[[Verdict], bool]:
    """A reviewer has judged no other value or cause, and no change after the run that they saw."""
    repo = inquiry.context.changes.repo

    def covers(verdict: Verdict) -> bool:
        is_as_seen = all(one.exact in correction.errors.split() for one in finding.signatures)
        if not is_as_seen or correction.cause not in ("", verdict.cause):
            return False
        if not verdict.suspect_commits:
            return not any(item.kind == "hunk" for item in verdict.evidence)
        return bool(
            repo and correction.commit and repo.is_ancestor(verdict.suspect_commits[0], correction.commit)
        )

    return covers


def _rules(rules: tuple[Rule, ...], failed: Failed | None, is_proven: bool) -> Iterator[_Say]:
    if failed is None:
        return
    errors = (
        [failed.error] if isinstance(failed, RunError) else [e for a in failed.attempts for e in a.errors]
    )
    titles = [] if isinstance(failed, RunError) else [failed.test.title, failed.test.full_title]
    messages = [_folded(error.message) for error in errors]

    def covers(verdict: Verdict) -> bool:
        is_tied = is_proven or (bool(verdict.suspect_commits) and verdict.confidence != "low")
        return verdict.classification != "app_regression" or not is_tied

    for rule in rules:
        is_of_the_test = not rule.test or any(
            one == rule.test or fnmatch.fnmatchcase(one, rule.test) for one in titles
        )
        if rule.classification and is_of_the_test and any(_folded(rule.error) in one for one in messages):
            text = (
                f"A rule of the team calls this {_article(rule.classification)}: {rule.reason.rstrip('.')}."
            )
            yield _Say(
                rule.classification, "team-rule", Evidence("", "rule", FILE_NAME, printable(text)), covers
            )


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", one_line(text)).casefold()


def _article(classification: Classification) -> str:
    return {
        "app_regression": "an app regression",
        "test_problem": "a test problem",
        "environment": "the environment's fault",
    }.get(classification, "unknown")
