"""What a test's past does to the rules' verdict."""

import re
from functools import cache

from msgspec.structs import replace

from truegreen.diagnosis.causes import ALWAYS_A_BUG
from truegreen.diagnosis.context import Context
from truegreen.diagnosis.examine import Examined
from truegreen.diagnosis.memory.recollection import Memory, key_for
from truegreen.diagnosis.verdict import Verdict
from truegreen.diagnosis.workers import Failed, examine_safely
from truegreen.history.standing import Past, Standing, standing_of
from truegreen.runs.model import TestResult

_NEVER_SEEN = Past([], [], None)


def weigh_past(
    memory: Memory, context: Context, failed: list[Failed], findings: list[Examined], may_narrow: bool
) -> None:
    """`may_narrow` is false where the user chose the commits."""
    changes, compared = context.changes, context.window.comparison

    @cache
    def between(green: str | None, red: str | None) -> frozenset[str]:
        """The commits that can have caused it. The empty name stands for uncommitted changes."""
        tip = red or compared.head or "HEAD"
        listed = changes.repo.text("rev-list", tip, *([f"^{green}"] if green else [])) if changes.repo else ""
        return frozenset([*listed.split(), *[""] * (red is None)])

    narrowed = cache(lambda commits: context.with_changes(changes.only(commits)))
    for item, finding in zip(failed, findings, strict=True):
        on_retry = isinstance(item, TestResult) and item.outcome == "flaky"
        past = memory.recall.pasts.get(key_for(item), _NEVER_SEEN)
        finding.standing = standing = standing_of(past, finding.signatures, memory.now, not on_retry)
        green, red = (
            one if one in memory.ancestors else None for one in (standing.last_green, standing.first_red)
        )
        suspects = finding.verdict.suspect_commits
        # A flaky test's pass clears no commit.
        is_steady = standing.status != "flaky" and not on_retry
        if (
            may_narrow
            and is_steady
            and suspects
            and (green or red)
            and not between(green, red) >= set(suspects)
        ):
            possible = between(green, red)
            if green or any(commit.sha in possible for commit in changes.commits):
                finding.verdict = examine_safely(narrowed(possible), item).verdict
            else:
                finding.verdict = _older_than_all(finding.verdict, finding.signatures[0].text)
        if _is_a_guess(finding.verdict, on_retry) and finding.signatures:
            finding.unexcused = finding.verdict if standing.status == "flaky" else None
            finding.verdict = _by_the_past(finding.verdict, finding.signatures[0].text, standing, on_retry)


def _without_commits(verdict: Verdict) -> Verdict:
    evidence = [item for item in verdict.evidence if item.kind not in ("hunk", "commit")]
    return replace(
        verdict, evidence=evidence, suspect_commits=[], keys=[], signals=["history"], would_decide=[]
    )


def _older_than_all(verdict: Verdict, what: str) -> Verdict:
    summary = f"{what} It failed like this before any of the commits that were searched."
    if verdict.classification == "app_regression" and verdict.cause in ALWAYS_A_BUG:
        return replace(_without_commits(verdict), summary=summary)
    return replace(
        _without_commits(verdict),
        classification="unknown",
        cause="older-than-base",
        confidence="low",
        summary=summary,
    )


def _is_a_guess(verdict: Verdict, on_retry: bool) -> bool:
    """Evidence of a bug stands, however flaky the test has been."""
    if verdict.classification == "unknown":
        return verdict.cause not in ("conflicting-evidence", "value-changed", "no-tests", "server-start")
    is_weak = verdict.confidence == "low" or (verdict.confidence == "medium" and on_retry)
    return verdict.classification == "app_regression" and is_weak and verdict.cause not in ALWAYS_A_BUG


def _by_the_past(guess: Verdict, what: str, standing: Standing, on_retry: bool) -> Verdict:
    told = replace(
        _without_commits(guess),
        classification="unknown",
        confidence="low",
        summary=f"{what} {standing.summary}",
    )
    if standing.status == "flaky":
        return replace(
            told,
            classification="test_problem",
            cause="long-flaky",
            confidence="medium" if on_retry else "low",
        )
    if standing.status == "slowing" and re.search(r"(?i)time(?:d )?out", what):
        return replace(told, cause="getting-slower")
    return guess
