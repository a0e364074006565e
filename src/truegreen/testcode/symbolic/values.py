"""What variables hold while test code is interpreted. Scalars and unknowns are terms."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from truegreen.testcode import terms
from truegreen.testcode.code import tree
from truegreen.testcode.steps import Step
from truegreen.testcode.terms import Site, Term

if TYPE_CHECKING:
    from truegreen.testcode.symbolic.machine import Machine


class Unknown(Exception):
    """A value cannot be worked out, so the operation stays a term."""


class TooLong(Exception):
    """A test takes more work to follow than any real one should."""


@dataclass(slots=True, eq=False)
class Scope:
    """`depth`, here and in containers, counts the guards at its making: a later one makes a write unsure."""

    names: dict[str, Value]
    parent: Scope | None
    depth: int = 0
    kind: str = "block"  # or function, class
    outer: tuple[str, ...] = ()


@dataclass(slots=True, eq=False)
class Items:
    items: list[Value]
    site: Site | None = None
    depth: int = 0

    @property
    def is_exact(self) -> bool:
        return not any(type(item) is Term and terms.is_operation(item, "maybe", "...") for item in self.items)


@dataclass(slots=True, eq=False)
class Fields:
    """An object, a dictionary, an instance or a module. `rest` is what unknown values spread into it."""

    values: dict[str, Value]
    site: Site | None = None
    depth: int = 0
    of: Class | None = None
    rest: tuple[Value, ...] = ()
    keys: dict[str, Value] | None = None  # those that are no strings
    module: str = ""


@dataclass(slots=True, eq=False)
class Arguments:
    values: list[Value]
    named: dict[str, Value]
    site: Site

    def get(self, position: int, name: str = "") -> Value:
        return self.values[position] if position < len(self.values) else self.named.get(name, terms.UNDEFINED)


@dataclass(slots=True, eq=False)
class Mark:
    """A Python decorator that we only take note of."""

    name: str
    arguments: Arguments


@dataclass(slots=True, eq=False)
class Closure:
    code: tree.Function
    scope: Scope
    this: Value | None = None
    owner: Class | None = None
    marks: tuple[Mark, ...] = ()
    wraps: Closure | None = None
    prototype: Fields | None = None  # of a constructor from before classes

    def mark(self, *names: str) -> Mark | None:
        return next((mark for mark in self.marks if mark.name.rpartition(".")[2] in names), None)


@dataclass(slots=True, eq=False)
class Class:
    code: tree.Class
    scope: Scope
    bases: list[Value]
    members: dict[str, Value] = field(default_factory=dict)
    marks: tuple[Mark, ...] = ()

    def lineage(self) -> list[Class]:
        above = [one for base in self.bases if isinstance(base, Class) for one in base.lineage()]
        return [self, *list(dict.fromkeys(reversed(above)))[::-1]]

    def foreign_bases(self) -> list[Term]:
        return [base for one in self.lineage() for base in one.bases if isinstance(base, Term)]


@dataclass(slots=True, eq=False)
class Promise:
    value: Value = terms.UNDEFINED
    steps: list[Step] = field(default_factory=list)
    inner: tuple[Promise, ...] = ()  # awaited with this one
    is_awaited: bool = False


@dataclass(slots=True, eq=False)
class Paused:
    """A generator that was called. Its body runs when something takes what it yields."""

    closure: Closure
    arguments: Arguments


@dataclass(slots=True, eq=False)
class Lazy:
    """An import. Its module is read only when the name is used."""

    load: Callable[[], Value]
    value: Value | None = None


class Native:
    """A part of Playwright, pytest or the language that we model."""

    label = "function"

    def member(self, machine: Machine, name: str) -> Value:
        return terms.attribute(terms.name(self.label), name)

    def call(self, machine: Machine, arguments: Arguments) -> Value:
        return terms.UNDEFINED


class Builtin(Native):
    def __init__(self, function: Callable[[Machine, Arguments], Value]) -> None:
        self.function = function

    def call(self, machine: Machine, arguments: Arguments) -> Value:
        return self.function(machine, arguments)


Value: TypeAlias = Term | Items | Fields | Closure | Class | Promise | Paused | Native | Lazy


def plain(value: Value) -> Any:
    """The value as Python data."""
    if isinstance(value, Term) and value.op == "const":
        return value.value
    if isinstance(value, Items):
        return [plain(item) for item in value.items]
    if isinstance(value, Fields) and not value.rest and not value.module:
        return {key: plain(item) for key, item in value.values.items()}
    raise Unknown


def wrapped(data: object, site: Site | None) -> Value:
    if isinstance(data, list | tuple):
        return Items([wrapped(item, site) for item in data], site)
    if isinstance(data, dict):
        return Fields({str(key): wrapped(item, site) for key, item in data.items()}, site)
    return terms.const(data, site)
