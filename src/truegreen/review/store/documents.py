"""The JSON of `cases import` and `cases query`. All text in it is masked."""

from typing import Literal

import msgspec

from truegreen.review.cases.model import Source

Value = str | int | float | None


class Part(msgspec.Struct, frozen=True):
    """The cases of a version, or its requirements."""

    effect: Literal["imported", "replaced", "kept", "absent"]
    count: int  # now stored
    before: int | None  # null where that part had never been imported


class Imported(msgspec.Struct):
    schema_version: int
    versions: dict[str, str]
    warnings: list[str]
    store: str
    project_id: str
    version: str
    cases: Part
    requirements: Part
    sources: list[Source]


class Queried(msgspec.Struct):
    """Where no query was named, `query` is null and each row describes one."""

    schema_version: int
    versions: dict[str, str]
    warnings: list[str]
    query: str | None
    parameters: dict[str, Value | bool]
    columns: list[str]
    rows: list[dict[str, Value]]
    truncated: bool  # there are more rows than the limit
