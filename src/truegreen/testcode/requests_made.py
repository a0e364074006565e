"""The requests of a test: their endpoints, the files that wrote them, and what the test expects of each."""

import re
from collections.abc import Callable

import msgspec

from truegreen.testcode import addresses, http_calls, terms
from truegreen.testcode.project import Project
from truegreen.testcode.steps import Check, Step
from truegreen.testcode.suite.model import Test
from truegreen.testcode.symbolic.http import METHODS
from truegreen.testcode.terms import Site, Term

_ONLY_A_SLASH = r"""["'`]/(?:["'`]|\$?\{)"""


class Sent(msgspec.Struct, eq=False):
    step: Step
    route: str | None  # None where the source does not tell
    written: Site  # the call, in the innermost file that knows the path
    in_body: Site | None  # the call in the test's own function; None for a hook's or a fixture's
    checks: list[Step]  # of its answer

    @property
    def method(self) -> str:
        return self.step.name.upper()

    @property
    def endpoint(self) -> str:
        return f"{self.method} {self.route}"

    @property
    def status_checks(self) -> list[Check]:
        return [one.check for one in self.checks if one.check and http_calls.is_of_status(one.check)]

    @property
    def statuses(self) -> tuple[int, ...]:
        """Those that the test takes as right."""
        return next(filter(None, map(http_calls.statuses_in, reversed(self.status_checks))), ())


def chain_of(step: Step) -> tuple[Site, ...]:
    """The calls that lead to a step, outermost first. The first caller is a function, and no call."""
    return (*step.callers[1:], step.site)


def in_body(step: Step, test: Test) -> Site | None:
    return chain_of(step)[0] if step.callers[:1] == (test.body,) else None


def requests_of(test: Test, project: Project) -> list[Sent]:
    live = [step for step in test.steps if not any(guard.kind == "never" for guard in step.guards)]
    found: dict[Step, Sent] = {}
    for step in live:
        if step.answer:
            written = _written(step, project)
            route = addresses.endpoint_of(step.arguments[0], _is_given(written, test, project))
            route = route if step.name in METHODS else None
            found[step] = Sent(step, route, written, in_body(step, test), [])
        for request in http_calls.answers_in(step.check.subject, found) if step.check else ():
            found[request].checks.append(step)
    return list(found.values())


def _written(step: Step, project: Project) -> Site:
    """A path may stand in a file of constants, which then its user imports."""
    chain = chain_of(step)
    texts = (one for one in addresses.pieces_of(step.arguments[0]) if (terms.string_of(one) or "").strip("/"))
    parts = [(one.site.path, "/" in one.value) for one in texts if one.site]
    homes = [path for path, has_slash in parts if has_slash] or [path for path, _ in parts[:1]]
    users = [site for site in chain if site.path in homes[-1:]]
    users = users or [site for site in chain if set(homes[-1:]).intersection(project.imports(site.path))]
    users = users or [site for site in chain if re.search(_ONLY_A_SLASH, _text_at(site, project))]
    return (users or chain)[-1]


def _text_at(site: Site, project: Project) -> str:
    return "".join(project.text(site.path).split("\n")[site.line - 1 : max(site.line, site.last)])


def _is_given(written: Site, test: Test, project: Project) -> Callable[[Term], bool]:
    """A client's caller gives it its parameters. What the client has or imports is part of its path."""
    own = {written.path, *project.imports(written.path)}
    return lambda piece: written.path != test.path and (piece.site is None or piece.site.path not in own)
