"""The review as one self-contained page. The summary and the coverage need no script."""

from collections import Counter
from importlib.resources import files

from truegreen.core.pages import render
from truegreen.core.text import printable
from truegreen.review.model import Coverage, Outcome
from truegreen.review.views.page_data import page_data
from truegreen.review.views.summary import Summary
from truegreen.review.views.tally import COVERAGES, KINDS

_LANGUAGE_TAGS = {"en": "en", "zh": "zh-Hans", "pl": "pl"}
_MOST_TILES = 1_000
# The matrix names this many cases in all. A row that has more leads to the list of them.
_CASES_IN_MATRIX = 10_000
_FEWEST_IN_ROW, _MOST_IN_ROW = 3, 24


def to_html(outcome: Outcome) -> str:
    review, summary = outcome.review, Summary(outcome.review)
    case_kinds = [summary.tally.gravest(one.findings) for one in review.cases]
    return render(
        files("truegreen.review.views") / "page",
        summary.say("report"),
        _LANGUAGE_TAGS[review.language],
        review=review,
        summary=summary,
        say=summary.say,
        tally=summary.tally,
        shown=printable,
        kinds=KINDS,
        coverages=COVERAGES,
        rules_found={one.rule_id for one in review.findings if not summary.tally.is_notice(one)},
        case_kinds=case_kinds,
        cases_by_kind=Counter(case_kinds),
        sections=_sections(review.coverage),
        own_heading=_own_heading,
        has_map=len(review.coverage) <= _MOST_TILES,
        most_in_row=min(max(_CASES_IN_MATRIX // max(len(review.coverage), 1), _FEWEST_IN_ROW), _MOST_IN_ROW),
        data=page_data(summary, outcome.cases),
    )


def _sections(coverage: list[Coverage]) -> list[tuple[str, list[tuple[int, Coverage]]]]:
    """Each with its requirements and their positions. The headings that all share are left out."""
    sections: dict[str, list[tuple[int, Coverage]]] = {}
    for position, row in enumerate(coverage):
        section = row.section.rpartition(" > ")[0] if _own_heading(row) else row.section
        sections.setdefault(section, []).append((position, row))
    paths = [section.split(" > ") for section in sections]
    while paths and all(len(path) > 1 and path[0] == paths[0][0] for path in paths):
        paths = [path[1:] for path in paths]
    return [(printable(" › ".join(path)), rows) for path, rows in zip(paths, sections.values(), strict=True)]


def _own_heading(row: Coverage) -> str:
    """The title in a heading such as "R1 Refunds", which would otherwise make a section of each row."""
    name, _, title = row.section.rpartition(" > ")[2].partition(" ")
    return printable(title) if name.rstrip(".:：") == row.id else ""
