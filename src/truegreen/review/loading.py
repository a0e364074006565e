"""Turns the user's files into a suite that fits the skill's input schema."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from truegreen.bundle.data import DataError, read_json
from truegreen.bundle.folder import Bundle
from truegreen.core.errors import InputError
from truegreen.core.text import encodable
from truegreen.review.cases.model import Case, Source
from truegreen.review.cases.reader import read_cases
from truegreen.review.linking import linked
from truegreen.review.package import check_against
from truegreen.review.requirements.engine import read_requirements
from truegreen.review.requirements.model import Requirement
from truegreen.review.suite import Suite

INPUT_SCHEMA = "schemas/input.schema.json"
FAILURE_FORMAT = 1


class Input(msgspec.Struct, omit_defaults=True):
    cases: list[Case]
    requirements: list[Requirement] | None = None
    project_id: str | None = None
    version: str | None = None


class Loaded(msgspec.Struct, frozen=True):
    suite: Suite
    sources: list[Source] = []
    warnings: list[str] = []
    project: str | None = None  # where the input names it
    version: str | None = None


def load_suite(
    skill: Bundle,
    files: Sequence[str],
    requirements: Sequence[str] = (),
    mapping: Sequence[str] = (),
    sheets: Sequence[str] = (),
    encoding: str | None = None,
) -> Loaded:
    given: list[Input] = []

    def from_json(text: str, path: str) -> list[Case]:
        given.append(input_of(skill, _json_input(text, path), path))
        return given[-1].cases

    cases, sources, warnings = list[Case](), list[Source](), list[str]()
    if files:
        reading = read_cases(files, mapping, sheets, encoding, from_json)
        cases = [
            one if one.path.isprintable() else replace(one, id=encodable(one.id), path=encodable(one.path))
            for one in reading.cases
        ]
        sources = [replace(one, path=encodable(one.path)) for one in reading.sources]
        warnings = [*map(encodable, reading.warnings)]
    rules = [rule for one in given for rule in one.requirements or ()] or None
    if requirements:
        rules, of_rules = read_requirements(requirements, encoding)
        warnings += of_rules
    check_against(skill, INPUT_SCHEMA, _each_as_input(cases, rules), "What was read")
    first = given[0] if given else Input([])
    return Loaded(linked(cases, rules), sources, warnings, first.project_id, first.version)


def input_of(skill: Bundle, value: Any, path: str) -> Input:
    check_against(skill, INPUT_SCHEMA, [value], path)
    try:
        given = msgspec.convert(value, Input, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{path} is not a review's input: {error}.") from error
    given.cases = [case if case.path else replace(case, path=path) for case in given.cases]
    return given


def _json_input(text: str, path: str) -> Any:
    """What a failed run kept can be reviewed again as it is."""
    try:
        value = read_json(text)
    except DataError as error:
        raise InputError(f"{path}, line {error.line}, {error}.") from error
    if not (isinstance(value, dict) and {"format", "error", "input"} <= value.keys()):
        return value
    if value["format"] != FAILURE_FORMAT:
        raise InputError(f"{path} has format {value['format']}, which is newer than this truegreen.")
    if value["input"] is None:
        raise InputError(f"{path} holds no cases, since that run failed while it read them.")
    return value["input"]


def _each_as_input(cases: list[Case], requirements: list[Requirement] | None) -> Iterator[Any]:
    """In parts, so that a large suite is not held twice."""
    for start in range(0, len(cases), 2_000):
        yield as_json(Input(cases[start : start + 2_000], None if start else requirements))


def as_json(given: Input) -> Any:
    return msgspec.json.decode(msgspec.json.encode(given))
