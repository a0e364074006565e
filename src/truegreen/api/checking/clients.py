"""Reads the clients: the files that know a request's path, whether or not a test calls them."""

import re
from collections import defaultdict

from truegreen.api.checking.finding import Scope
from truegreen.api.checking.model import Client, Spec
from truegreen.testcode import http_calls, terms
from truegreen.testcode.addresses import ANY
from truegreen.testcode.code import tree
from truegreen.testcode.requests_made import Sent, requests_of
from truegreen.testcode.suite import uncalled
from truegreen.testcode.suite.model import Test
from truegreen.testcode.suite.running import Run
from truegreen.testcode.symbolic.values import Arguments, Class, Closure, Value

_A_TOKEN = r"(?i)token|jwt|bearer|api_?key"


def client_files(scope: Scope) -> list[str]:
    """Those in the folder of clients that are asked for, or that the specs asked for import."""
    used = scope.suite.project.closure(scope.test_files)
    in_place = [path for path in scope.sources if scope.is_in(path, scope.layout(path).clients)]
    languages = {path.endswith(".py") for path in scope.test_files}
    asked = [
        path
        for path in in_place
        if path in used or (scope.is_asked(path) and path.endswith(".py") in languages)
    ]
    return [path for path in asked if path not in scope.test_files]


def read_clients(scope: Scope, specs: list[Spec], paths: list[str]) -> list[Client]:
    clients: dict[str, Client] = {}

    def client_at(path: str) -> Client:
        layout = scope.layout(path)
        return clients.setdefault(path, Client(path, layout, scope.is_in(path, layout.clients)))

    for spec in specs:
        for request in (one for test in spec.tests for one in test.requests):
            if request.route and request.written.path != spec.path:
                client_at(request.written.path).requests.append(request)
    called = {one.written for client in clients.values() for one in client.requests}
    for path in paths:
        for name, function, owner in uncalled.functions_in(scope.suite.modules, path):
            sent = _sent_with_no_token(scope, name, function, owner)
            for request in (
                one for one in sent if one.written.path == path and re.search(r"\w", one.route or "")
            ):
                client_at(path).requests += [request] * (request.written not in called)
                client_at(path).needs_token += [function.code.site] * _sends_nothing_as_a_token(request)
    for client in clients.values():
        _unify(client.requests)
    return sorted(clients.values(), key=lambda client: client.path)


def _sent_with_no_token(scope: Scope, name: str, function: Closure, owner: Class | None) -> list[Sent]:
    site, is_python = function.code.site, function.code.is_python
    run = Run(scope.suite.modules, site.path)
    none = terms.NULL if is_python else terms.UNDEFINED
    given: list[Value] = [
        none if _is_a_token(one) else terms.name(f"argument{at}")
        for at, one in enumerate(function.code.parameters[bool(owner and is_python) :])
        if not one.kind
    ]

    def call() -> None:
        made = owner and run.machine.apply(owner, site, terms.name("request"))
        if isinstance(method := run.machine.member(made, name) if made else function, Closure):
            run.finish(method, Arguments(given, {}, site))

    steps, _ = run.follow(call)
    return requests_of(Test("", (), site, steps), scope.suite.project)


def _is_a_token(parameter: tree.Parameter) -> bool:
    return re.search(_A_TOKEN, parameter.name) is not None


def _sends_nothing_as_a_token(request: Sent) -> bool:
    texts = (terms.string_of(one) or "" for one in http_calls.credentials_of(request.step).values())
    return any(re.search(r"(?:undefined|null|None)$", text) for text in texts)


def _unify(requests: list[Sent]) -> None:
    """One line sends to one endpoint, so where its paths differ there is a parameter."""
    by_line: dict[object, list[Sent]] = defaultdict(list)
    for one in requests:
        by_line[one.written, one.method, str(one.route).count("/")].append(one)
    for alike in by_line.values():
        columns = zip(*(str(one.route).split("/") for one in alike), strict=True)
        route = "/".join(column[0] if len(set(column)) == 1 else ANY for column in columns)
        for one in alike:
            one.route = route
