"""Texts that do not belong in the source: a server's address, and data that must be new in each run."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from truegreen.api.checking.catalogue import Kind
from truegreen.api.checking.citing import Citer, site_of
from truegreen.api.checking.finding import Scope
from truegreen.api.checking.model import ApiTest, Spec
from truegreen.core.remarks import Remark
from truegreen.core.text import listed
from truegreen.testcode import addresses, terms
from truegreen.testcode.project import SOURCES
from truegreen.testcode.requests_made import Sent
from truegreen.testcode.terms import Site, Term

SIGNS_IN = r"(?i)log-?_?in|sign-?_?in|token|sessions?$|auth(?:enticate|orize)?$"
_HOLDS_SETTINGS = r"(?i)config|settings|constants?\b|(?<![a-z])env"
_NO_SERVER = r"https?://(?:test|testserver|app)$"  # as clients that call the app in their own process have
_UNIQUE = r"(?i)e-?_?mail(?:_?address)?|user_?name|login|phone(?:_?number)?|slug|sku|isbn"
_MAKES_AN_ACCOUNT = r"(?i)sign-?_?up|regist|/(?:users|accounts|customers)$"
_BODIES = ("data", "json", "form", "multipart", "body")


def hosts(scope: Scope, requests: Iterable[Sent], cite: Citer) -> Iterator[Remark]:
    found: dict[str, dict[Site, str]] = defaultdict(dict)
    for server in (one.step.options.get("baseurl") for one in requests):
        start = addresses.pieces_of(server)[0] if server else terms.NOTHING
        host, site = terms.string_of(start) or "", site_of(scope, start)
        is_fixed = re.match(r"https?://[^/]", host) and not re.match(_NO_SERVER, host)
        if (
            site
            and is_fixed
            and site.path.endswith(SOURCES)
            and not re.search(_HOLDS_SETTINGS, _own(scope, site))
        ):
            found[site.path][site] = re.sub(
                r"//[^/]*@|(?<=[^/:])/.*", lambda m: "//" * m[0].endswith("@"), host
            )
    for places in found.values():
        what = f"{listed(dict.fromkeys(places.values()), 3)} is written here."
        yield cite(
            Kind.HARD_CODED_HOST, f"{what} Take the base URL from the config or the environment.", places
        )


def _own(scope: Scope, site: Site) -> str:
    """A spec that tests the settings holds none."""
    return (
        ""
        if site.path in scope.test_files
        else posixpath.relpath(site.path, scope.relative(scope.root) or ".")
    )


def fields_sent(request: Sent) -> Iterator[tuple[str, Term]]:
    """Each value in its body, with the name that it stands under."""
    pending = [("", request.step.options[key]) for key in _BODIES if key in request.step.options]
    pending += [("", one) for one in request.step.arguments[1:]]
    seen = set()
    while pending:
        name, value = pending.pop()
        if id(value) in seen and value.op != "const":
            continue
        seen.add(id(value))
        if value.op == "object":
            pending += terms.fields_of(value).items()
        elif value.op == "list" or terms.is_operation(value, "json"):
            pending += [(name, part) for part in value.parts]
        else:
            yield name, value


def fixed_data(scope: Scope, spec: Spec, cite: Citer) -> Iterator[Remark]:
    found = {site: name for test in spec.tests for site, name in _fixed_in(scope, test)}
    if found:
        what = f"Tests create things with a fixed {listed(sorted(set(found.values())), 3)}."
        message = f"{what} A second or parallel run meets the first one's. Take the value from a generator."
        yield cite(Kind.FIXED_DATA, message, sorted(found, key=lambda site: (site.path, site.line)))


def _fixed_in(scope: Scope, test: ApiTest) -> Iterator[tuple[Site, str]]:
    """A faulty body is fixed on purpose, and so is what is only looked up."""
    for request in (one for one in test.requests if one.in_body and one.method in ("POST", "PUT")):
        route, statuses = request.route or "", request.statuses
        makes_an_account = re.search(_MAKES_AN_ACCOUNT, route) and request.method == "POST"
        creates = 201 in statuses or (makes_an_account and all(one < 300 for one in statuses))
        for name, value in fields_sent(request) if creates and not re.search(SIGNS_IN, route) else ():
            site = site_of(scope, value) if terms.string_of(value) else None
            is_generated = site and re.search(r"(?i)generator|factor(?:y|ies)", site.path)
            if site and (re.fullmatch(_UNIQUE, name) or (name in ("name", "title") and not is_generated)):
                yield site, name
