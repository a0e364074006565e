"""Requests that the document forbids."""

from collections.abc import Iterator

from msgspec.structs import replace

from truegreen.api.generation.cases.subject import Subject
from truegreen.api.generation.code import (
    GIVEN,
    NOTHING,
    RESPONSE,
    THEN,
    WHEN,
    ExpectStatus,
    ForEach,
    Let,
    Mapping,
    Name,
    Node,
    Test,
    tidied,
)
from truegreen.api.generation.faults import Fault, tables_of
from truegreen.api.generation.limits import rate_limit_of
from truegreen.api.generation.statuses import Statuses

_MOST_FAULTS = 20  # in one test


def bad_input_tests(subject: Subject) -> Iterator[Test]:
    limit = rate_limit_of(subject.operation, subject.settings)
    room = min(_MOST_FAULTS, max(limit.requests - 2, 1)) if limit else _MOST_FAULTS
    tables = tables_of(subject.kit.document, subject.trial, subject.kit.settings.most_bad_input_tests, room)
    for table in tables:
        if expected := subject.refusal("bad_input"):
            yield _faulty(subject, table.title, expected, table.place, table.faults)


def _faulty(subject: Subject, title: str, expected: Statuses, place: str, faults: list[Fault]) -> Test:
    scene, request = subject.start()
    valid: Node | None = getattr(request, place)
    table: list[tuple[str, Node]]
    if valid is None:
        table = [(one.label, Mapping(((str(one.trail[0]), one.value or NOTHING),))) for one in faults]
    else:
        valid = scene.keep("valid", valid)
        table = [(one.label, one.applied_to(valid)) for one in faults]
    call = scene.call(replace(request, **{place: Name(place)}))
    if len(table) == 1:
        scene.keep(place, table[0][1])
        return subject.test("bad_input", title, expected, scene, call)
    loop = (WHEN, Let(RESPONSE.id, call), THEN, ExpectStatus(expected, names_fault=True))
    faulty = scene.keep("faults", Mapping(tuple(table)))
    return Test("bad_input", expected, title, tidied([GIVEN, *scene.steps, ForEach(place, faulty, loop)]))
