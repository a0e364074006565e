"""Scores, as the skill's rubric defines them."""

import os
from collections.abc import Iterable
from typing import Annotated, Any, Literal

import msgspec

from truegreen.bundle.folder import Bundle
from truegreen.core.errors import InputError
from truegreen.core.findings import Status
from truegreen.core.paths import shown_path
from truegreen.review.checklist import FORMAT_VERSION, RuleId, Wording, parsed
from truegreen.review.package import asset_text
from truegreen.review.rulebook import Rulebook

RUBRIC = "assets/score-rubric.yaml"
_Points = Annotated[float, msgspec.Meta(ge=0, le=100)]


class Dimension(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    weight: _Points
    rules: list[RuleId]


class Veto(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    rule: RuleId
    case_score: _Points = 0  # the most that it leaves
    suite_score: _Points = 100


class NoScore(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`open` is for a case, and the others are for the suite."""

    when: Literal["open", "no-requirements", "no-references", "too-few-scored"]
    message: Wording = ""
    rules: list[RuleId] = []  # for `open`: a finding of one of these is unknown or waits for a person
    below: _Points = 50  # for `too-few-scored`, in per cent


class Rubric(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    dimensions: list[Dimension]
    coverage_weight: _Points = 0
    proves_nothing: list[RuleId] = []
    vetoes: list[Veto] = []
    no_score: list[NoScore] = []
    format: int = FORMAT_VERSION
    version: Any = None
    skill_version: Any = None
    checklist_version: Any = None


def rubric_of(skill: Bundle, book: Rulebook) -> Rubric:
    """With the layers' rules in the dimensions that they name."""
    where = shown_path(os.path.join(skill.root, RUBRIC))
    rubric = parsed(asset_text(skill, RUBRIC), Rubric, where)
    dimensions = {one.name: one for one in rubric.dimensions}
    for rule in book.rules.values():
        if name := rule.entry.dimension:
            if name not in dimensions:
                raise InputError(
                    f"{rule.entry.id} names the dimension {name}. {where} has {', '.join(dimensions)}."
                )
            dimensions[name].rules.append(rule.entry.id)
    return rubric


class Scorer:
    def __init__(self, rubric: Rubric, checked: set[str]) -> None:
        self.rubric = rubric
        # What was not checked earns no points.
        self._dimensions = [one for one in rubric.dimensions if checked & set(one.rules)]
        self._total = sum(one.weight for one in self._dimensions)
        self._open = {rule for one in rubric.no_score if one.when == "open" for rule in one.rules}

    def of_case(self, outcomes: Iterable[tuple[str, Status]]) -> int | None:
        outcomes = set(outcomes)
        failed = {rule for rule, status in outcomes if status == "fail"}
        caps = [one.case_score for one in self.rubric.vetoes if one.rule in failed]
        is_open = any(rule in self._open and status not in ("pass", "fail") for rule, status in outcomes)
        if not self._total or (is_open and not caps):
            return None
        earned = sum(one.weight for one in self._dimensions if failed.isdisjoint(one.rules))
        return round(min([100 * earned / self._total, *caps]))

    def of_suite(
        self, scores: list[int | None], covered: list[bool], can_refer: bool, failed: set[str]
    ) -> tuple[int | None, Wording | None]:
        """The score, or why there is none. `covered` is of each requirement."""
        given = [score for score in scores if score is not None]
        for one in self.rubric.no_score:
            holds = {
                "no-requirements": not covered,
                "no-references": not can_refer,
                "too-few-scored": len(given) * 100 < len(scores) * one.below,
            }
            if holds.get(one.when):
                return None, one.message or one.when
        if not given:
            return None, "No case has a score."
        share = self.rubric.coverage_weight / 100 if covered else 0
        score = (1 - share) * sum(given) / len(given) + share * 100 * sum(covered) / max(len(covered), 1)
        return round(
            min([score, *(one.suite_score for one in self.rubric.vetoes if one.rule in failed)])
        ), None
