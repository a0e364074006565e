"""Test code in no language. A document's text can only stand in a `Const` or a key, which printers quote."""

from collections.abc import Iterator
from typing import Any, Literal

import msgspec

Trail = tuple[str | int, ...]  # the way to a value inside JSON
Kind = Literal[
    "client", "setup", "account", "credentials", "response", "id", "body", "token", "extras", "made"
]


class Node(msgspec.Struct, frozen=True):
    pass


class Symbol(Node, frozen=True):
    module: str  # its file from the suite's root, or a name in `printing.runtime`
    name: str  # in snake case, as all names here are


class Const(Node, frozen=True):
    value: Any


class Name(Node, frozen=True):
    id: str


class Attr(Node, frozen=True):
    base: Node
    name: str


class Lookup(Node, frozen=True):
    base: Node
    trail: Trail


class Mapping(Node, frozen=True):
    entries: tuple[tuple[str, Node], ...]


class Listing(Node, frozen=True):
    items: tuple[Node, ...]


class Record(Node, frozen=True):
    fields: tuple[tuple[str, Node], ...]


class Text(Node, frozen=True):
    parts: tuple[Node, ...]


class Fake(Node, frozen=True):
    kind: str
    numbers: tuple[float, ...] = ()


class Call(Node, frozen=True):
    callee: Node
    arguments: tuple[Node, ...] = ()
    named: tuple[tuple[str, Node], ...] = ()
    waits: bool = False


class Later(Node, frozen=True):
    value: Node


class Let(Node, frozen=True):
    name: str
    value: Node


class Do(Node, frozen=True):
    value: Node


class Return(Node, frozen=True):
    value: Node


class Phase(Node, frozen=True):
    number: int  # given, when or then


class ForEach(Node, frozen=True):
    """Over a table of faults. Inside, each entry's key is `fault`."""

    name: str
    table: Node
    body: tuple[Node, ...]


class ExpectStatus(Node, frozen=True):
    statuses: tuple[int, ...]
    names_fault: bool = False


class ExpectSchema(Node, frozen=True):
    name: str


class ExpectFields(Node, frozen=True):
    fields: tuple[tuple[Trail, Node], ...]
    of: Node = Name("response")


class ExpectAmount(Node, frozen=True):
    """A number that the answer gives as text."""

    trail: Trail
    value: Node
    of: Node


class ExpectAmong(Node, frozen=True):
    value: Node
    among: Node
    is_there: bool


class ExpectSome(Node, frozen=True):
    items: Node


class Argument(msgspec.Struct, frozen=True):
    name: str
    kind: Kind
    keys: tuple[str, ...] = ()  # what is read of something made


class Function(msgspec.Struct, frozen=True):
    name: str
    arguments: tuple[Argument, ...]
    body: tuple[Node, ...]


class Test(msgspec.Struct, frozen=True):
    kind: str
    statuses: tuple[int, ...]
    title: str
    body: tuple[Node, ...]


GIVEN, WHEN, THEN = Phase(0), Phase(1), Phase(2)
CLIENT, SETUP, RESPONSE, NOTHING = Name("client"), Name("setup"), Name("response"), Name("nothing")
SETUP_CLIENT = Attr(SETUP, "client")
ACCOUNTS = ("user", "other_user", "admin")
FIXTURES = ("client", "setup", *ACCOUNTS)

_RUNTIME = {
    "send": "send segment",
    "values": "changed characters_of environment fitted sample_file text_of_length unique_name without",
    "answers": "cookie_in id_in ids_in items_in location_in repeat skip_if_empty succeeded wait_out",
    "accounts": "account_from_environment account_of basic_token",
}
_MODULE_OF = {name: module for module, names in _RUNTIME.items() for name in names.split()}


def runtime(name: str, *arguments: Node | str | float, **named: Node) -> Call:
    """A call of the support code that every suite gets."""
    given = tuple(one if isinstance(one, Node) else Const(one) for one in arguments)
    waits = _MODULE_OF[name] == "answers" or name in ("send", "account_from_environment")
    return Call(Symbol(_MODULE_OF[name], name), given, tuple(named.items()), waits)


def after_test(value: Node) -> Do:
    return Do(Call(Attr(SETUP, "after_test"), (Later(value),)))


def nodes_in(value: object) -> Iterator[Node]:
    if isinstance(value, Node):
        yield value
        if not isinstance(value, Const):
            yield from nodes_in(msgspec.structs.astuple(value))
    elif isinstance(value, tuple | list):
        for item in value:
            yield from nodes_in(item)


def names_in(value: object) -> list[str]:
    """In order of first use."""
    return list(dict.fromkeys(node.id for node in nodes_in(value) if isinstance(node, Name)))


def tidied(steps: list[Node]) -> tuple[Node, ...]:
    """Without names that nothing reads, and without a `given` that has nothing under it."""
    kept: list[Node] = []
    for step in reversed(steps):
        if isinstance(step, Let) and step.name != RESPONSE.id and step.name not in names_in(kept):
            kept += [Do(step.value)] if isinstance(step.value, Call) and step.value.waits else []
        elif step != GIVEN or kept[-1] != WHEN:
            kept.append(step)
    return tuple(reversed(kept))


def value_at(node: Node | None, trail: Trail) -> Node | None:
    for step in trail:
        if isinstance(node, Listing) and isinstance(step, int):
            node = node.items[step] if step < len(node.items) else None
        else:
            node = dict(node.entries).get(str(step)) if isinstance(node, Mapping) else None
    return node


def nested(fields: tuple[tuple[Trail, Node], ...]) -> Node:
    """The object that has these values in these places."""
    if whole := [value for trail, value in fields if not trail]:
        return whole[0]
    keys = dict.fromkeys(trail[0] for trail, _ in fields)
    inner = {key: tuple((trail[1:], value) for trail, value in fields if trail[0] == key) for key in keys}
    return Mapping(tuple((str(key), nested(one)) for key, one in inner.items()))
