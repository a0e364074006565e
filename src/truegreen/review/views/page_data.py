"""What the page's script lists. It draws a hundred rows at a time, so 50,000 cases cost only their text."""

import msgspec

from truegreen.core.findings import Finding
from truegreen.core.text import printable
from truegreen.review.cases.model import Case
from truegreen.review.model import ScoredCase
from truegreen.review.views.places import CaseFinder
from truegreen.review.views.summary import Summary

_PARTS = ("description", "preconditions", "data", "module", "priority")


class PageQuote(msgspec.Struct, omit_defaults=True):
    subject: str
    place: str
    excerpt: str
    case: int | None = None  # its position


class PageFinding(msgspec.Struct):
    rule: str
    kind: str
    message: str
    quotes: list[PageQuote]


class PageCase(msgspec.Struct, omit_defaults=True):
    id: str
    title: str
    score: int | None
    kind: str  # of its gravest finding
    place: str
    requirements: list[str]
    findings: list[int]
    steps: list[tuple[str, str, str]]  # action, data, expected result
    parts: dict[str, str]
    others: list[tuple[str, str]] = []


def page_data(summary: Summary, cases: list[Case]) -> str:
    """JSON that is safe inside a script element."""
    review, finder = summary.review, CaseFinder(summary.review)
    encode = msgspec.json.encode
    data = {
        "phrases": summary.say.phrases,
        "rules": {name: summary.tally.rule_name(name) for name in review.rules},
        "requirements": [
            (printable(one.id), printable(one.text), one.likely_cases) for one in review.coverage
        ],
        "findings": [msgspec.Raw(encode(_finding(summary, finder, one))) for one in review.findings],
        "cases": [
            msgspec.Raw(encode(_case(summary, scored, case)))
            for scored, case in zip(review.cases, cases, strict=True)
        ],
    }
    return encode(data).replace(b"<", rb"\u003c").decode()


def _finding(summary: Summary, finder: CaseFinder, finding: Finding) -> PageFinding:
    quotes = [
        PageQuote(
            summary.places.named(one) if one.kind == "correction" else printable(one.subject or ""),
            summary.places(one),
            printable(one.excerpt),
            finder.position(one),
        )
        for one in summary.review.cited(finding)
    ]
    kind = "not_checked" if summary.tally.is_notice(finding) else summary.tally.kind(finding)
    return PageFinding(finding.rule_id, kind, printable(finding.message), quotes)


def _case(summary: Summary, scored: ScoredCase, case: Case) -> PageCase:
    parts = {part: getattr(case, part) for part in _PARTS}
    parts |= {
        "references": ", ".join(case.references),
        "tags": ", ".join(case.tags),
        "expected": case.expected,
    }
    return PageCase(
        printable(scored.id),
        printable(scored.title),
        scored.score,
        summary.tally.gravest(scored.findings),
        summary.places(scored),
        [*map(printable, scored.requirements)],
        scored.findings,
        [(printable(one.action), printable(one.data), printable(one.expected)) for one in case.steps],
        {part: printable(text) for part, text in parts.items() if text},
        [(printable(name), printable(text)) for name, text in case.others.items()],
    )
