"""Secrets in the source: what a test expects the API to accept, and what has the looks of a real key."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from truegreen.api.checking.catalogue import Kind
from truegreen.api.checking.citing import Citer, site_of
from truegreen.api.checking.finding import Scope
from truegreen.api.checking.model import ApiTest, Spec
from truegreen.api.checking.rules.literals import SIGNS_IN, fields_sent
from truegreen.core.redaction import is_secret_name, secret_spans
from truegreen.core.remarks import Remark
from truegreen.core.text import counted
from truegreen.testcode import addresses, http_calls, terms
from truegreen.testcode.terms import Site, Term

_MADE_UP = (
    r"(?i)invalid|expired|wrong|fake|dummy|bogus|malformed|nonsense"
    r"|example|placeholder|changeme|xxx|your[-_ ]"
)
_ISSUED = (
    r"eyJ[\w-]+\.[\w-]+\.[\w-]{16,}|(?=.*\d.*\d.*\d)(?=.*[a-zA-Z].*[a-zA-Z])[\w+/=-]{24,}|(?s:\s*MI.{60,})"
)
_SCHEME = r"(?i)^(?:bearer|basic|token|[\w-]+=(?=[^=]|$))\s*"


def secrets_in(scope: Scope, specs: list[Spec], paths: Iterable[str]) -> dict[Site, set[str]]:
    found: dict[Site, set[str]] = defaultdict(set)
    for literal in (one for spec in specs for test in spec.tests for one in _accepted(test)):
        secret = re.sub(_SCHEME, "", literal.value)
        if len(secret) > 2 and (site := site_of(scope, literal)):
            found[Site(site.path, site.line)].add(secret)
    for path in paths:
        text = scope.suite.project.text(path)
        for start, end in secret_spans(text):
            line = text[max(text.rfind("\n", 0, start), start - 200, 0) : end]
            is_in_an_address = text[end : end + 1] == "@" and not re.search(r"[{$%]", text[start:end])
            if (is_in_an_address or re.fullmatch(_ISSUED, text[start:end])) and not re.search(_MADE_UP, line):
                found[Site(path, text.count("\n", 0, start) + 1)].add(text[start:end])
    return found


def _accepted(test: ApiTest) -> Iterator[Term]:
    """A password that the test has just signed up with opens nothing else."""
    own: set[str] = set()
    for request in test.requests:
        in_body = [value for name, value in fields_sent(request) if is_secret_name(name)]
        signs_in = re.search(SIGNS_IN, request.route or "")
        statuses = request.statuses
        if statuses and all(one in http_calls.REFUSALS or (signs_in and one >= 400) for one in statuses):
            continue
        sent = [*http_calls.credentials_of(request.step).items(), *(("", one) for one in in_body if signs_in)]
        for name, value in sent:
            given = value.parts[-1] if name == "auth" and value.op in ("list", "call") else value
            given = terms.fields_of(given).get("password", given)
            literals = _literals(given) if name != "storagestate" else ()
            yield from (one for one in literals if one.text not in own and not re.search(_MADE_UP, one.value))
        own |= {one.text for value in in_body if not signs_in for one in _literals(value)}


def _literals(value: Term) -> Iterator[Term]:
    """The text itself, its last piece, or the default of a variable."""
    if terms.is_operation(value, "or"):
        yield from _literals(value.parts[-1])
    elif len(pieces := addresses.pieces_of(value)) > 1:
        is_only_a_scheme = all(
            not re.sub(_SCHEME, "", terms.string_of(one) or "?").strip() for one in pieces[:-1]
        )
        yield from _literals(pieces[-1]) if is_only_a_scheme else ()
    elif terms.string_of(value):
        yield value


def credentials(secrets: dict[Site, set[str]], cite: Citer) -> Iterator[Remark]:
    by_file = defaultdict(list)
    for site in sorted(secrets, key=lambda site: (site.path, site.line)):
        by_file[site.path].append(site)
    for sites in by_file.values():
        what = f"The file has a password, token or key on {counted(len(sites), 'line')}."
        message = (
            f"{what} Read it from the environment or sign up a fresh user, and replace it if it is real."
        )
        yield cite(Kind.CREDENTIALS_IN_SOURCE, message, sites)
