"""What `api coverage` prints."""

from typing import Literal

import msgspec

from truegreen.api.document.showing import About
from truegreen.core.evidence import Evidence

State = Literal["tested", "setup-only", "untouched"]
Kind = Literal["open-access", "body", "status", "content-type", "endpoint"]


class StatusCoverage(msgspec.Struct):
    status: str  # such as 200, 4XX or default
    state: State
    is_documented: bool
    requests: int


class OperationCoverage(msgspec.Struct):
    method: str
    path: str
    summary: str
    tag: str
    is_deprecated: bool
    state: State
    has_succeeded: bool  # a test got a status below 400
    requests: int
    statuses: list[StatusCoverage]
    tests: list[str]  # the first few
    departures: list[str]  # their ids

    @property
    def key(self) -> str:
        return f"{self.method} {self.path}"


class Sighting(msgspec.Struct):
    operation: str
    status: int
    requests: int
    tests: list[str]  # the first few


class Departure(msgspec.Struct):
    """One cause, with every operation that showed it."""

    id: str
    kind: Kind
    message: str
    field: str | None  # of the body, as in items[].price
    schema: str | None  # the named one that was not met
    requests: int
    sightings: list[Sighting]
    evidence_ids: list[str]


class Totals(msgspec.Struct):
    requests: int
    tests: int  # with a name and a request
    operations_tested: int
    operations_succeeded: int
    operations_setup_only: int
    operations_untouched: int
    statuses: int  # that the document lists, without `default`
    statuses_tested: int
    bodies_compared: int


class Coverage(msgspec.Struct):
    schema_version: int
    versions: dict[str, str]
    warnings: list[str]
    document: About
    sources: list[str]
    base_urls: list[str]  # where the API was found
    command_exit_code: int | None
    totals: Totals
    left_out: dict[str, int]  # requests that count for nothing, by the reason
    departures: list[Departure]
    operations: list[OperationCoverage]
    evidence: list[Evidence]
