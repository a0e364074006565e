"""One client file and one spec file for each method and endpoint, with the right names."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator

from truegreen.api.checking.catalogue import Kind
from truegreen.api.checking.citing import Citer
from truegreen.api.checking.finding import Scope
from truegreen.api.checking.model import Client, Spec
from truegreen.core.remarks import Remark
from truegreen.core.text import counted, listed
from truegreen.testcode.project import SCRIPTS
from truegreen.testcode.symbolic.http import METHODS
from truegreen.testcode.terms import Site

_RESOURCES = {"{resource}": r"[^\W_A-Z][^\WA-Z]*", "{Resource}": r"[^\W_a-z][^\W_]*"}


def direct_requests(spec: Spec, cite: Citer) -> Iterator[Remark]:
    sent = {one.written: one for test in spec.tests for one in test.requests if one.written.path == spec.path}
    if sent:
        endpoints = listed(dict.fromkeys(one.endpoint for one in sent.values() if one.route), 3)
        what = f"The spec sends {counted(len(sent), 'request')} itself" + f": {endpoints}" * bool(endpoints)
        yield cite(Kind.DIRECT_REQUEST, f"{what}. Call a client in {spec.layout.clients}/.", sent)


def client_files(clients: list[Client], cite: Citer) -> Iterator[Remark]:
    homes: dict[tuple[str, str], list[Site]] = defaultdict(list)
    for client in clients:
        endpoints = dict(sorted(client.by_endpoint().items(), key=lambda pair: pair[1].written.line))
        sites = [one.written for one in endpoints.values()]
        for endpoint, site in zip(endpoints, sites, strict=True):
            homes[client.layout.framework, endpoint].append(site)
        if len(endpoints) > 1:
            what = f"The file has the requests of {len(endpoints)} endpoints: {listed(endpoints, 3)}."
            yield cite(Kind.CLIENT_PER_ENDPOINT, f"{what} Give each a client file of its own.", sites)
        if not client.is_in_place:
            what = f"Requests are written outside {client.layout.clients}/."
            yield cite(Kind.CLIENT_NAME, f"{what} Move them to clients there, or set `api.clients`.", sites)
        elif len(endpoints) == 1 and (
            wrong := _misnamed(client.path, client.layout.client_name, [*endpoints])
        ):
            yield cite(Kind.CLIENT_NAME, f"The client {wrong}, or set `api.client_name`.", sites)
    for (_, endpoint), sites in homes.items():
        if len(sites) > 1:
            what = (
                f"{endpoint} is written in {len(sites)} files. Keep one client, and call it from the others."
            )
            yield cite(Kind.CLIENT_PER_ENDPOINT, what, sites)


def optional_tokens(client: Client, cite: Citer) -> Iterator[Remark]:
    if client.needs_token:
        what = "The client sends its credentials header even with no token, so it cannot test their absence."
        yield cite(Kind.TOKEN_REQUIRED, f"{what} Make the token optional.", client.needs_token)


def spec_files(scope: Scope, specs: list[Spec], cite: Citer) -> Iterator[Remark]:
    homes: dict[tuple[str, str], list[Site]] = defaultdict(list)
    for spec in specs:
        endpoints = spec.by_endpoint()
        sites = [tests[0].site for tests in endpoints.values()]
        for endpoint, site in zip(endpoints, sites, strict=True):
            homes[spec.layout.framework, endpoint].append(site)
        if len(endpoints) > 1:
            what = f"The spec tests {len(endpoints)} endpoints: {listed(endpoints, 3)}."
            yield cite(Kind.SPEC_PER_ENDPOINT, f"{what} Give each a spec file of its own.", sites)
        if not scope.is_in(spec.path, spec.layout.specs):
            what = f"The spec is outside {spec.layout.specs}/. Move it there, or set `api.specs`."
            yield cite(Kind.SPEC_NAME, what, [Site(spec.path, 0)])
        elif len(endpoints) < 2 and (wrong := _misnamed(spec.path, spec.layout.spec_name, [*endpoints])):
            yield cite(Kind.SPEC_NAME, f"The spec {wrong}, or set `api.spec_name`.", [Site(spec.path, 0)])
    for (_, endpoint), sites in homes.items():
        if len(sites) > 1:
            what = f"{endpoint} is tested in {len(sites)} files. Bring its tests together in one."
            yield cite(Kind.SPEC_PER_ENDPOINT, what, sites)


def _misnamed(path: str, pattern: str, endpoints: list[str]) -> str | None:
    """The resource's name is the team's to choose, and so is JavaScript in place of TypeScript."""
    methods = [one.partition(" ")[0].lower() for one in endpoints] or METHODS
    stem, suffix = posixpath.splitext(pattern)
    parts = _RESOURCES | {"{method}": "|".join(methods), "{Method}": "|".join(map(str.capitalize, methods))}
    shape = "".join(f"(?:{parts.get(piece) or re.escape(piece)})" for piece in re.split(r"(\{\w+\})", stem))
    name, ending = posixpath.splitext(posixpath.basename(path))
    if re.fullmatch(shape, name) and (ending == suffix or {ending, suffix} <= set(SCRIPTS)):
        return None
    if not endpoints:
        return f"should be named {pattern}. Rename it"
    wanted = pattern.replace("{method}", methods[0]).replace("{Method}", methods[0].capitalize())
    return f"of {endpoints[0]} should be named {wanted}. Rename it"
