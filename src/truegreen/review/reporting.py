"""Turns hits into findings with evidence, and those into scores and coverage."""

from collections import defaultdict
from typing import Literal

from truegreen.core.evidence import Evidence, Ledger
from truegreen.core.findings import LONGEST_MESSAGE, Finding, Status
from truegreen.core.text import one_line, shorten
from truegreen.review.checklist import Entry, worded
from truegreen.review.model import Coverage, Language, ReviewRule, ScoredCase
from truegreen.review.places import place_of
from truegreen.review.rubric import Scorer
from truegreen.review.rules.model import Hit, Quote, Scene

_LONGEST_EXCERPT, _LONGEST_VALUE = 300, 160
_SEVERITIES = ("error", "warning", "info")


class Reporter:
    def __init__(self, scene: Scene, language: Language) -> None:
        self.scene, self.language = scene, language
        self.ledger = Ledger()
        self.findings: list[Finding] = []
        self._of_case: dict[int, list[int]] = defaultdict(list)
        self._of_requirement: dict[str, list[int]] = defaultdict(list)

    def rules(self) -> dict[str, ReviewRule]:
        return {
            name: ReviewRule(
                str(one.entry.name),
                one.entry.severity or "info",
                worded(one.entry.summary or one.entry.message, self.language),
                one.entry.method or "code",
                one.layer,
                one.changed_by,
            )
            for name, one in self.scene.book.rules.items()
        }

    def report(self, hits: dict[str, list[Hit]], not_checked: dict[str, str]) -> None:
        """The gravest first. `not_checked` gives the key of each such rule's message."""
        entries = [one.entry for one in self.scene.book.rules.values()]
        for entry in sorted(entries, key=lambda entry: _SEVERITIES.index(entry.severity or "info")):
            for hit in hits.get(entry.id, ()):
                self._add(entry, hit)
            if entry.id in not_checked:
                self._add(entry, Hit(status="unknown", text=self._common(not_checked[entry.id])))

    def _add(self, entry: Entry, hit: Hit) -> None:
        cases = [self._case_evidence(quote) for quote in hit.cases]
        rules = [self._requirement_evidence(name) for name in hit.requirements]
        cited = rules + cases if hit.is_of_requirement else cases + rules
        if one := hit.correction:
            cited.append(
                Evidence("", "correction", one.id, self._masked(f"{one.by} {one.date}: {one.reason}"))
            )
        if hit.is_of_requirement:
            for name in hit.requirements:
                self._of_requirement[name].append(len(self.findings))
        elif hit.cases:
            self._of_case[hit.cases[0].case].append(len(self.findings))
        message = shorten(one_line(self._message(entry, hit)), LONGEST_MESSAGE)
        status = hit.status or entry.status or "fail"
        self.findings.append(Finding(entry.id, status, [*map(self.ledger.cite, cited)], message))

    def _message(self, entry: Entry, hit: Hit) -> str:
        if hit.correction:
            return self._common(
                f"correction_{hit.correction.verdict}", reason=self._masked(hit.correction.reason)
            )
        wording = entry.messages.get(hit.message) or entry.message or entry.summary
        values = {name: shorten(one_line(str(value)), _LONGEST_VALUE) for name, value in hit.values.items()}
        return hit.text or worded(wording, self.language, **values)

    def _common(self, key: str, **values: object) -> str:
        return worded(self.scene.book.messages.get(key, key), self.language, **values)

    def _masked(self, text: str) -> str:
        return shorten(self.scene.masker.mask(one_line(text)), _LONGEST_EXCERPT)

    def _case_evidence(self, quote: Quote) -> Evidence:
        case = self.scene.cases[quote.case]
        row, excerpt = quote.row or case.row, shorten(one_line(quote.text or case.title), _LONGEST_EXCERPT)
        return Evidence(
            "", "case", place_of(case.path, case.sheet, row), excerpt, case.path or None, row, case.id
        )

    def _requirement_evidence(self, name: str) -> Evidence:
        rule = self.scene.requirements[name]
        place, excerpt = place_of(rule.path, rule.sheet, rule.line, rule.page), one_line(rule.text)
        return Evidence(
            "", "requirement", place, shorten(excerpt, _LONGEST_EXCERPT), rule.path or None, rule.line, name
        )

    def _outcomes(self, position: int) -> list[tuple[str, Status]]:
        return [
            (self.findings[at].rule_id, self.findings[at].status) for at in self._of_case.get(position, ())
        ]

    def cases(self, scorer: Scorer) -> list[ScoredCase]:
        return [
            ScoredCase(
                case.id,
                case.title,
                scorer.of_case(self._outcomes(position)),
                len(case.steps),
                case.module,
                case.path,
                case.sheet or None,
                case.row,
                self.scene.cited[position],
                self._of_case.get(position, []),
            )
            for position, case in enumerate(self.scene.cases)
        ]

    def coverage(self, proves_nothing: list[str]) -> list[Coverage]:
        worthless: set[tuple[str, Status]] = {(rule, "fail") for rule in proves_nothing}
        rows = []
        for name, rule in self.scene.requirements.items():
            cases = self.scene.citing[name]
            likely = [] if cases else self.scene.likely.of_requirement(name)
            status: Literal["covered", "unproven", "likely", "uncovered", "unknown"]
            if cases:
                status = (
                    "covered"
                    if any(worthless.isdisjoint(self._outcomes(one)) for one in cases)
                    else "unproven"
                )
            else:
                status = "likely" if likely else "uncovered" if self.scene.all_can_refer else "unknown"
            rows.append(
                Coverage(
                    name, rule.text, rule.section, status, cases, likely, self._of_requirement.get(name, [])
                )
            )
        return rows
