"""What the rules are given, and the report. Its JSON form is described by schemas/api-check.schema.json."""

import msgspec

from truegreen.api.project import Layout
from truegreen.core.remarks import Summarised
from truegreen.testcode.requests_made import Sent
from truegreen.testcode.terms import Site


class Comment(msgspec.Struct, frozen=True):
    line: int
    sections: tuple[int, ...]  # that it opens, by their place in the settings; none for any other comment


class ApiTest(msgspec.Struct, eq=False):
    """The rows of a table are one test."""

    title: str
    site: Site
    comments: list[Comment]
    first_binding: int | None  # the line that first gives a name to a value
    requests: list[Sent]  # those of hooks and fixtures too
    acts: list[Sent]  # those that it may be about
    subject: Sent  # the one that it is about
    checks_a_status: bool  # even one whose request we lost
    statuses: tuple[int, ...] = ()


class Spec(msgspec.Struct):
    path: str
    layout: Layout
    tests: list[ApiTest]

    def by_endpoint(self) -> dict[str, list[ApiTest]]:
        found: dict[str, list[ApiTest]] = {}
        for test in self.tests:
            if test.subject.route:
                found.setdefault(test.subject.endpoint, []).append(test)
        return found


class Client(msgspec.Struct):
    """A file other than a spec that knows the path of a request."""

    path: str
    layout: Layout
    is_in_place: bool
    requests: list[Sent] = []
    needs_token: list[Site] = []  # its functions that send one even when given none

    def by_endpoint(self) -> dict[str, Sent]:
        return {one.endpoint: one for one in reversed(self.requests) if one.route}


class Checked(msgspec.Struct, frozen=True):
    specs: int
    tests: int
    clients: int
    endpoints: int


class Report(Summarised):
    checked: Checked
