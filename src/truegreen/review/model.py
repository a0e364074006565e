"""The review's JSON. All text in it is masked."""

from typing import Literal

import msgspec

from truegreen.core.findings import Findings, Rule
from truegreen.review.cases.model import Case, Source

Language = Literal["en", "zh", "pl"]
Method = Literal["code", "sql", "words", "pattern", "judgement"]
Layer = Literal["common", "project", "version"]


class ReviewRule(Rule, frozen=True):
    method: Method
    layer: Layer  # that brought it in
    changed_by: list[Layer]  # the later layers that alter it


class ScoredCase(msgspec.Struct, frozen=True):
    id: str
    title: str
    score: int | None
    steps: int
    module: str
    path: str
    sheet: str | None
    row: int | None
    requirements: list[str]  # that its references lead to
    findings: list[int]  # positions in `findings`, from 0


class Coverage(msgspec.Struct, frozen=True):
    id: str
    text: str
    section: str
    # `unproven`: its only cases prove nothing. `likely`: no case names it, but one reads like it.
    status: Literal["covered", "unproven", "likely", "uncovered", "unknown"]
    cases: list[int]  # positions in `cases`, from 0
    likely_cases: list[int]
    findings: list[int]


class AgentUse(msgspec.Struct):
    name: str
    model: str | None = None
    calls: int = 0
    dollars: float | None = None  # null where the agent reports no cost


class Review(Findings):
    """Evidence of the kind `case` or `requirement` has that one's id as its `subject`."""

    rules: dict[str, ReviewRule]  # type: ignore[assignment]
    score: int | None
    no_score: str | None  # why
    cases: list[ScoredCase]
    coverage: list[Coverage]  # empty without requirements
    not_checked: list[str]  # rule ids; each also has an `unknown` finding that says why
    sources: list[Source]
    language: Language
    project: str | None = None
    version: str | None = None
    agent: AgentUse | None = None


class Outcome(msgspec.Struct, frozen=True):
    review: Review
    cases: list[Case]  # whole but masked, in the order of `review.cases`
