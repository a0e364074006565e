"""The use case: paths in, a report out."""

import re
from collections.abc import Iterator

import msgspec

from truegreen.api.checking.catalogue import Kind
from truegreen.api.checking.citing import Citer
from truegreen.api.checking.clients import client_files, read_clients
from truegreen.api.checking.finding import Scope, scopes_of
from truegreen.api.checking.model import Checked, Report, Spec
from truegreen.api.checking.rules import comments, credentials, files, literals, statuses
from truegreen.api.checking.specs import read_spec
from truegreen.core.errors import InputError
from truegreen.core.findings import Findings
from truegreen.core.paths import is_under
from truegreen.core.remarks import Remark, to_findings
from truegreen.core.text import counted, listed
from truegreen.testcode.project import SOURCES
from truegreen.testcode.roles import SERVES, side_of
from truegreen.testcode.symbolic.modules import lowered
from truegreen.testcode.terms import Site

_MAY_SEND = r"(?i)request|httpx|client|fetch\(|axios|status"


class Request(msgspec.Struct, frozen=True):
    paths: tuple[str, ...] = ()
    repo: str | None = None
    document: str | None = None
    allow_remote: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()


def check(request: Request) -> Report:
    remarks: list[Remark] = []
    warnings: list[str] = []
    suites = [_Suite(scope, request) for scope in scopes_of(request.paths, request.repo)]
    for suite in suites:
        seen = [*(spec.path for spec in suite.specs), *(site.path for site, _, _ in suite.lost)]
        seen += [client.path for client in suite.clients] * bool(seen)
        empty = [one for one in suite.scope.asked or [""] if not any(is_under(path, [one]) for path in seen)]
        if empty:
            where = listed(one or "the project" for one in empty)
            raise InputError(
                f"There is no API test in {where}: no Playwright or pytest test sends an HTTP request. "
                "Name the folder of the tests, or write some with `truegreen api generate`."
            )
        ignored = Kind.ids_named((*suite.scope.project.settings.ignore, *request.ignore))
        if suite.lost and Kind.NOT_UNDERSTOOD.id in ignored:
            warnings.append(f"Not checked: {listed(dict.fromkeys(one[0].path for one in suite.lost))}.")
        if not suite.specs:
            ignored.discard(Kind.NOT_UNDERSTOOD.id)  # or else a pass would be all that is left
        remarks += [one for one in suite.remarks(warnings) if one.rule_id not in ignored]
    remarks.sort(key=lambda one: (one.places[0].path or "", one.places[0].line or 0, one.rule_id))
    specs = [spec for suite in suites for spec in suite.specs]
    checked = Checked(
        len(specs),
        sum(len({test.site for test in spec.tests}) for spec in specs),
        sum(len(suite.clients) for suite in suites),
        len({endpoint for spec in specs for endpoint in spec.by_endpoint()}),
    )
    found = to_findings(remarks, Kind, warnings)
    return Report(**msgspec.structs.asdict(found), summary=_summary(found, checked), checked=checked)


class _Suite:
    def __init__(self, scope: Scope, request: Request) -> None:
        self.scope, self._request = scope, request
        self.specs: list[Spec] = []
        self.lost: list[tuple[Site, str, str]] = []  # with a test's title, and what went wrong
        project = scope.suite.project
        for path in scope.test_files:
            may_send = any(re.search(_MAY_SEND, project.text(one)) for one in (path, *project.imports(path)))
            if not (may_send or scope.is_in(path, scope.layout(path).specs)) or not self._parses(path):
                continue
            spec, lost = read_spec(scope, path)
            self.specs += [spec] * bool(spec.tests)
            self.lost += lost
        used = project.closure([spec.path for spec in self.specs])
        clients = client_files(scope)
        self.own = sorted({*self._without_the_app(used), *clients})
        for path in self.own:
            if self._parses(path) and path in scope.suite.modules.unfinished:
                self.lost.append((Site(path, 1), "", "The file could not be followed to its end"))
        self.clients = read_clients(scope, self.specs, clients)

    def _without_the_app(self, used: set[str]) -> list[str]:
        """A test that runs the app in its own process imports it."""
        others = {path for path in used if side_of(path, frozenset()) == "app"}
        apps = {
            path.partition("/")[0] for path in others if SERVES.search(self.scope.suite.project.text(path))
        }
        found = used - {path for path in others if path.partition("/")[0] in apps}
        return [path for path in found if path.endswith(SOURCES)]

    def _parses(self, path: str) -> bool:
        text = self.scope.suite.project.read(path)
        if text is None:
            self.lost.append((Site(path, 0), "", "The file is too large, or cannot be read"))
        elif error := lowered(text, path).error:
            self.lost.append((error, "", "The file does not parse"))
        return text is not None and not error

    def remarks(self, warnings: list[str]) -> Iterator[Remark]:
        scope, settings = self.scope, self.scope.project.settings
        secrets = credentials.secrets_in(scope, self.specs, self.own)
        cite = Citer(scope, (secret for many in secrets.values() for secret in many))
        for site, title, what in dict.fromkeys(self.lost):
            yield cite(Kind.NOT_UNDERSTOOD, f"{what}, so it was not checked.", [site], title, "unknown")
        yield from credentials.credentials(secrets, cite)
        yield from files.client_files(self.clients, cite)
        yield from files.spec_files(scope, self.specs, cite)
        sent = [one for spec in self.specs for test in spec.tests for one in test.requests]
        yield from literals.hosts(scope, [*sent, *(r for one in self.clients for r in one.requests)], cite)
        for client in self.clients:
            yield from files.optional_tokens(client, cite)
        for spec in self.specs:
            yield from files.direct_requests(spec, cite)
            yield from comments.comments(spec, settings.comments, cite)
            yield from statuses.status_assertions(spec, cite)
            yield from statuses.status_order(spec, cite)
            yield from statuses.bad_input_tests(spec, settings.most_bad_input_tests, cite)
            yield from literals.fixed_data(scope, spec, cite)
        if self._request.document or settings.document:
            yield from self._against_the_document(cite, warnings)

    def _against_the_document(self, cite: Citer, warnings: list[str]) -> Iterator[Remark]:
        from truegreen.api.checking.rules.documented import Documented
        from truegreen.api.document.loading import open_document

        project, request = self.scope.project, self._request
        try:
            document = open_document(project, request.document, request.allow_remote)
        except InputError as error:
            if request.document:
                raise
            # Its server need not be running for the other rules.
            warnings.append(f"{error} No status was compared with the document.")
            return
        documented = Documented(document, project.settings)
        for spec in self.specs:
            yield from documented.contradictions(spec, cite)
        if not documented.matched:
            warnings.append(f"No tested endpoint is in {document.source}, so no status was compared with it.")


def _summary(found: Findings, checked: Checked) -> str:
    effects = [found.effect(finding) for finding in found.findings]
    nouns = {"block": "error", "review": "warning", "pass": "note"}
    counts = [counted(effects.count(effect), noun) for effect, noun in nouns.items() if effect in effects]
    scope = f"{counted(checked.tests, 'test')}, {counted(checked.specs, 'spec')} and"
    return f"{', '.join(counts) or 'no finding'} in {scope} {counted(checked.clients, 'client')}."
