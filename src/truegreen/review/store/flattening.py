"""A suite as the rows of each table, with their values in the order of its columns."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime

from truegreen.core.text import one_line, printable, shorten
from truegreen.review.store import tables
from truegreen.review.suite import Suite

Values = tuple[object, ...]

_LONGEST_ID = 500  # PostgreSQL indexes no value above 2,700 bytes


def rows_of(table: tables.Table, suite: Suite, project_id: str, version: str) -> Iterator[Values]:
    """Texts are made printable: PostgreSQL takes no NUL, and neither database half of a surrogate pair."""
    for values in _MAKERS[table.name](suite):
        yield (project_id, version, *[printable(one) if type(one) is str else one for one in values])


def _id(name: str) -> str:
    return shorten(name, _LONGEST_ID)


def _lines(texts: list[str]) -> str:
    return "\n".join(map(one_line, texts))


def _suites(suite: Suite) -> Iterator[Values]:
    now = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
    yield len(suite.cases), len(suite.requirements or ()), suite.requirements is not None, now


def _cases(suite: Suite) -> Iterator[Values]:
    for position, case in enumerate(suite.cases):
        yield (
            *(position, _id(case.id), case.title, case.module, case.priority, case.kind),
            *(case.description, case.preconditions, case.data, case.expected),
            *(case.path, case.sheet, case.row, len(case.steps), case.has_own_id, case.can_refer),
        )


def _requirements(suite: Suite) -> Iterator[Values]:
    for position, one in enumerate(suite.requirements or ()):
        yield (
            *(position, _id(one.id), one.text, one.section, one.context),
            *map(_lines, (one.to_confirm, one.conflicts_with, one.under)),
            *(one.sheet or "", one.page, one.line, one.has_own_id),
        )


def _numbered(of_each_case: Iterable[Iterable[Values]]) -> Iterator[Values]:
    for position, parts in enumerate(of_each_case):
        for number, values in enumerate(parts, 1):
            yield (position, number, *values)


def _steps(suite: Suite) -> Iterator[Values]:
    return _numbered(
        [(step.action, step.expected, step.data, step.row) for step in case.steps] for case in suite.cases
    )


def _links(suite: Suite) -> Iterator[Values]:
    return _numbered(
        [(link.reference, link.requirement and _id(link.requirement)) for link in links]
        for links in suite.links
    )


_MAKERS: dict[str, Callable[[Suite], Iterator[Values]]] = {
    tables.SUITES.name: _suites,
    tables.CASES.name: _cases,
    tables.STEPS.name: _steps,
    tables.TAGS.name: lambda suite: _numbered(zip(case.tags) for case in suite.cases),
    tables.FIELDS.name: lambda suite: _numbered(case.others.items() for case in suite.cases),
    tables.REFERENCES.name: lambda suite: _numbered(zip(case.references) for case in suite.cases),
    tables.LINKS.name: _links,
    tables.REQUIREMENTS.name: _requirements,
}
