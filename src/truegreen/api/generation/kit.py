"""What the tests of one suite share, and the client of each operation."""

import re
from collections import Counter
from typing import Any

import msgspec

from truegreen.api.document.model import TEMPLATE, Document, Operation
from truegreen.api.generation.auth import Account, account_for, auth_of
from truegreen.api.generation.choices import Choices
from truegreen.api.generation.code import (
    CLIENT,
    Argument,
    Const,
    Function,
    Name,
    Node,
    Return,
    Symbol,
    Text,
    Trail,
    runtime,
)
from truegreen.api.generation.fields import payload_of
from truegreen.api.generation.naming import Names, camel, parameters_in, pascal, resource_names, variable
from truegreen.api.generation.resources import Link, Resources
from truegreen.api.project import Layout
from truegreen.core.api_settings import ApiSettings


class Unreachable(Exception):
    """The message says why, and what would help."""


class Request(msgspec.Struct, frozen=True):
    operation: Operation
    account: Account
    path: dict[str, Node]
    body: Node | None = None
    fields: Node | None = None  # what `body` comes to
    query: Node | None = None
    headers: Node | None = None
    ids: dict[str, Any] = {}  # for each parameter that names something which exists: its `Link` or `Shape`
    named: dict[str, Link] = {}  # the same for the fields of its body and query
    borrowed: frozenset[Trail] = frozenset()  # the fields that name something else


class Kit:
    def __init__(self, document: Document, settings: ApiSettings, layout: Layout, names: Names) -> None:
        self.document, self.settings, self.layout, self.names = document, settings, layout, names
        self.choices = Choices(document, settings.operations)
        self.auth = auth_of(document, settings.auth)
        self.resources = Resources(document, self.choices, self.auth)
        self.suffix = ".py" if layout.framework == "pytest" else ".ts"
        self.generators: dict[Symbol, Function] = {}
        self._generator_of: dict[str, Symbol] = {}
        self._forms: Counter[str] = Counter()
        # The plain name goes to the operation without an id, whatever the document's order.
        for operation in sorted(document.operations, key=lambda one: len(parameters_in(one.path))):
            self.resource_name(operation)

    def account(self, operation: Operation) -> Account:
        return account_for(operation, self.auth, self.choices)

    def resource_name(self, operation: Operation) -> str:
        return self.names.of(operation.method, operation.path, resource_names(operation))

    def file_of(self, operation: Operation, folder: str, template: str) -> str:
        method, resource = operation.method.lower(), self.resource_name(operation)
        words = {
            "method": method,
            "Method": method.title(),
            "resource": resource,
            "Resource": pascal(resource),
        }
        return f"{folder}/{re.sub(r'{([A-Za-z]+)}', lambda found: words[found[1]], template)}"

    def symbol(self, folder: str, name: str) -> Symbol:
        """Of a function that has a file to itself, under the specs."""
        stem = name if self.layout.framework == "pytest" else camel(name)
        return Symbol(f"{self.layout.specs}/{folder}/{stem}{self.suffix}", name)

    def client(self, operation: Operation) -> Symbol:
        name = f"{operation.method.lower()}_{self.resource_name(operation)}_request"
        return Symbol(self.file_of(operation, self.layout.clients, self.layout.client_name), name)

    def generator(
        self, thing: str, wishes: list[str], arguments: tuple[Argument, ...], value: Node
    ) -> Symbol:
        """Operations that take the same data share one."""
        content = repr((wishes[0], arguments, value))
        if content not in self._generator_of:
            # A test with a made-up id may need another form of the same body.
            self._forms[thing] += 1
            thing += f" {self._forms[thing]}" * (self._forms[thing] > 1)
            name = self.names.of("generator", thing, [f"generate_{one}" for one in wishes])
            symbol = self._generator_of[content] = self.symbol("generators", name)
            self.generators[symbol] = Function(name, arguments, (Return(value),))
        return self._generator_of[content]


def takes_extras(operation: Operation) -> bool:
    return any(one.place != "path" for one in operation.parameters)


def client_function(kit: Kit, operation: Operation) -> Function:
    names: dict[str, str] = {}
    for name in parameters_in(operation.path):
        names[name] = names.get(name) or variable(name, names.values())
    pieces = re.split(TEMPLATE, operation.path)
    parts = [
        runtime("segment", Name(names[one])) if at % 2 else Const(one) for at, one in enumerate(pieces) if one
    ]
    arguments = [Argument("client", "client"), *(Argument(one, "id") for one in names.values())]
    named: dict[str, Node] = {}
    if payload := payload_of(operation):
        arguments.append(Argument("body", "body"))
        named[payload.encoding] = Name("body")
        if (
            payload.encoding in ("json", "raw")
            and payload.media_type != "application/json"
            and "*" not in payload.media_type
        ):
            named["media_type"] = Const(payload.media_type)
    arguments.append(Argument("token", "token"))
    named["token"] = Name("token")
    if operation is kit.auth.log_in:
        named["is_log_in"] = Const(True)
    settings = kit.choices.of(operation)
    if takes_extras(operation) or settings.query or settings.headers:
        arguments.append(Argument("extras", "extras"))
        named["extras"] = Name("extras")
    path = Text(tuple(parts)) if names else Const(operation.path)
    sent = runtime("send", CLIENT, operation.method, path, **named)
    return Function(kit.client(operation).name, tuple(arguments), (Return(sent),))
