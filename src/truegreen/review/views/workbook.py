"""The review as a workbook to hand back to the cases' authors."""

import io
import tempfile
from collections.abc import Iterable, Iterator
from typing import Any

import xlsxwriter  # type: ignore[import-untyped]

from truegreen.core.evidence import Evidence
from truegreen.core.findings import Finding
from truegreen.review.cases.model import Case
from truegreen.review.model import Outcome, ScoredCase
from truegreen.review.views.places import CaseFinder, place
from truegreen.review.views.sheets import Cell, Column, Sheets, Styled
from truegreen.review.views.summary import Summary
from truegreen.review.views.tally import MARKS

_STYLES = {
    **dict.fromkeys(["block", "error", "uncovered"], "red"),
    **dict.fromkeys(["review", "warning", "unproven"], "amber"),
    **dict.fromkeys(["needs_human_review", "likely"], "blue"),
    **dict.fromkeys(["pass", "covered"], "green"),
    "unknown": "violet",
    "info": "grey",
}
_MOST_NAMED = 200  # cases of one requirement; the sheet of cases has them all


def to_workbook(outcome: Outcome) -> bytes:
    summary, output = Summary(outcome.review), io.BytesIO()
    # Rows go to temporary files as they are written, so that memory does not grow with them.
    with (
        tempfile.TemporaryDirectory() as folder,
        xlsxwriter.Workbook(output, {"constant_memory": True, "tmpdir": folder}) as book,
    ):
        book.set_properties({"title": summary.say("report"), "author": "truegreen"})
        sheets = Sheets(book, summary.say)
        first = sheets.add(summary.say("summary"), [26, 110])
        _findings(sheets, summary)
        _cases(sheets, summary, outcome.cases)
        if outcome.review.coverage:
            _coverage(sheets, summary)
        _questions(sheets, summary)
        _rules(sheets, summary)
        sheets.table(
            summary.say("versions"),
            _columns(summary, {"component": 50, "version": 30}),
            summary.review.versions.items(),
        )
        _summary(sheets, summary, first)  # last, since it tells what the others cut
    return output.getvalue()


def _columns(summary: Summary, widths: dict[str, int], is_answer: bool = False) -> list[Column]:
    return [Column(summary.say(key), width, is_answer) for key, width in widths.items()]


def _toned(summary: Summary, kind: str) -> Styled:
    return Styled(summary.say(f"kind.{kind}"), _STYLES.get(kind, ""))


def _summary(sheets: Sheets, summary: Summary, sheet: Any) -> None:
    say, review = summary.say, summary.review
    sources = (f"{summary.source(one)}\n{summary.columns_line(one)}".strip() for one in review.sources)
    cuts = {"cut.cells": sheets.cut_cells, "cut.rows": sheets.cut_rows}
    facts: dict[str, Iterable[Cell]] = {
        "verdict": [Styled(summary.headline(), _STYLES[review.verdict])],
        "score": [summary.score() if review.score is None else f"{review.score} / 100"],
        "scope": [summary.scope()],
        "findings": [summary.counts()],
        "coverage": [summary.coverage(10)],
        "not_checked": (Styled(line, _STYLES["unknown"]) for line in summary.not_checked()),
        "next": [say("next.how", findings=say("findings"), questions=say("questions"))],
        "cut": (Styled(say(key, count), _STYLES["warning"]) for key, count in cuts.items() if count),
        "warnings": review.warnings,
        "sources": sources,
    }
    sheets.write(sheet, 0, [Styled(say("report"), "title")])
    rows = ([Styled(say(key), "label"), cell] for key, cells in facts.items() for cell in cells)
    for row, cells in enumerate(rows, 1):
        sheets.write(sheet, row, cells)


def _findings(sheets: Sheets, summary: Summary) -> None:
    say, review, finder = summary.say, summary.review, CaseFinder(summary.review)

    def row(finding: Finding) -> list[Cell]:
        first, *others = review.cited(finding) or [Evidence("", "", "", "")]
        at, case = place(first), finder.position(first)
        return [
            first.subject,
            None if case is None else review.cases[case].title,
            summary.places.file(at.path),
            at.sheet or (at.page and say("place.page", number=at.page)),
            at.row,
            summary.tally.rule_name(finding.rule_id),
            _toned(summary, review.rules[finding.rule_id].severity),
            _toned(summary, finding.status),
            first.excerpt,
            finding.message,
            "\n".join(map(summary.places.quotation, others)),
        ]

    where = {"subject": 15, "part.title": 28, "file": 20, "sheet": 11, "row": 9}
    what = {"rule": 23, "severity": 12, "status": 15, "excerpt": 36, "message": 48, "related": 36}
    choices = [say(f"answer.{one}") for one in ("fixed", "later", "disputed")]
    answers = [Column(say("answer"), 18, True, choices), Column(say("comment"), 34, True)]
    rows = (row(one) for one in review.findings if not summary.tally.is_notice(one))
    sheets.table(say("findings"), _columns(summary, where | what) + answers, rows)


def _cases(sheets: Sheets, summary: Summary, cases: list[Case]) -> None:
    say, tally = summary.say, summary.tally

    def row(scored: ScoredCase, case: Case) -> list[Cell]:
        fixes = [
            f"[{say(f'kind.{tally.kind(one)}')}] {one.message}" for one in tally.standing(scored.findings)
        ]
        return [
            case.id,
            case.title,
            "\n".join(case.references or scored.requirements),
            case.preconditions,
            _numbered([step.action for step in case.steps]),
            _numbered([step.data for step in case.steps], case.data),
            _numbered([step.expected for step in case.steps], case.expected),
            Styled(
                say("score.none") if scored.score is None else scored.score,
                _STYLES.get(tally.gravest(scored.findings), ""),
            ),
            "\n".join(fixes),
            case.module,
            summary.places(scored),
        ]

    parts = {
        "id": 14,
        "title": 30,
        "references": 15,
        "preconditions": 28,
        "steps": 42,
        "data": 20,
        "expected": 42,
    }
    widths = {f"part.{part}": width for part, width in parts.items()}
    widths |= {"score": 10, "to_fix": 52, "part.module": 18, "place": 26}
    sheets.table(say("cases"), _columns(summary, widths), map(row, summary.review.cases, cases), frozen=2)


def _numbered(of_steps: list[str], of_case: str = "") -> str:
    """A step's number is the same in each column. A lone step needs none."""
    texts = [f"{at}. {text}" if len(of_steps) > 1 else text for at, text in enumerate(of_steps, 1) if text]
    return "\n".join(filter(None, [*texts, of_case]))


def _coverage(sheets: Sheets, summary: Summary) -> None:
    say, review = summary.say, summary.review

    def named(positions: list[int]) -> str:
        return say.some([review.cases[at].id for at in positions], _MOST_NAMED)

    rows: Iterator[list[Cell]] = (
        [
            one.id,
            Styled(f"{MARKS[one.status]} {say(f'coverage.{one.status}')}", _STYLES[one.status]),
            one.section,
            one.text,
            named(one.cases),
            named(one.likely_cases),
            "\n".join(finding.message for finding in summary.tally.standing(one.findings)),
        ]
        for one in review.coverage
    )
    widths = {"requirement": 15, "status": 20, "section": 28, "text": 60, "cases": 30, "likely_cases": 22}
    sheets.table(say("coverage"), _columns(summary, widths | {"findings": 50}), rows)


def _questions(sheets: Sheets, summary: Summary) -> None:
    def row(finding: Finding) -> list[Cell]:
        first, *others = summary.review.cited(finding) or [Evidence("", "", "", "")]
        related = "\n".join(map(summary.places.quotation, others))
        rule = summary.tally.rule_name(finding.rule_id)
        return [first.subject, summary.places(first), first.excerpt, finding.message, related, rule]

    widths = {"subject": 15, "place": 24, "excerpt": 46, "question": 50, "related": 36, "rule": 23}
    columns = _columns(summary, widths) + _columns(
        summary, {"decision": 40, "decided_by": 18}, is_answer=True
    )
    rows = (row(one) for one in summary.review.findings if one.status == "needs_human_review")
    sheets.table(summary.say("questions"), columns, rows)


def _rules(sheets: Sheets, summary: Summary) -> None:
    say = summary.say
    rows: Iterator[list[Cell]] = (
        [
            name,
            rule.name,
            rule.summary,
            _toned(summary, rule.severity),
            say(f"method.{rule.method}"),
            summary.layer(rule),
            Styled(summary.rule_result(name), _STYLES["unknown"] * (name in summary.tally.not_checked)),
        ]
        for name, rule in summary.review.rules.items()
    )
    widths = {"rule": 11, "name": 28, "checks": 70, "severity": 13, "method": 13, "layer": 26, "result": 20}
    sheets.table(say("rules"), _columns(summary, widths), rows)
