"""Classes, instances and decorators."""

from __future__ import annotations

from typing import TYPE_CHECKING

from truegreen.testcode import terms
from truegreen.testcode.code import tree
from truegreen.testcode.steps import Guard
from truegreen.testcode.symbolic.values import Arguments, Class, Closure, Fields, Mark, Native, Scope, Value
from truegreen.testcode.terms import Term

if TYPE_CHECKING:
    from truegreen.testcode.symbolic.machine import Machine

_CONSTRUCTORS = ("constructor", "__init__")


def define(machine: Machine, node: tree.Class, scope: Scope) -> Value:
    made = Class(node, scope, [machine.evaluate(base, scope) for base in node.bases])
    if not node.is_python:
        made.scope = scope = Scope({node.name: made}, scope, len(machine.guards))
    machine.execute(node.body, Scope(made.members, scope, len(machine.guards), "class"))
    for name, value in made.members.items():
        if isinstance(value, Closure):
            (value.wraps or value).owner = value.owner = made
        elif is_enumeration(made) and not name.startswith("_"):
            made.members[name] = Fields({"name": terms.const(name), "value": value}, node.site, of=made)
    return decorated(machine, made, node.decorators, scope)


def is_enumeration(made: Class) -> bool:
    return any(base.text.endswith("Enum") for base in made.foreign_bases())


def decorated(machine: Machine, value: Value, decorators: list[tree.Node], scope: Scope) -> Value:
    for node in reversed(decorators):
        decorator = machine.evaluate(node, scope)
        site = getattr(node, "site", None) or (
            value.code.site if isinstance(value, Closure | Class) else None
        )
        site = site or terms.Site(machine.path, 1)
        if isinstance(decorator, Closure) and not decorator.code.is_python:
            # Standard decorators return the new method, and TypeScript's older ones put it in the descriptor.
            descriptor = Fields({"value": value})
            result = machine.apply(decorator, site, value, terms.name("the method"), descriptor)
            value = result if isinstance(result, Closure) else descriptor.values["value"]
        elif not isinstance(decorator, Term):
            # Where we lose the function inside a decorator, its own steps are the best that we have.
            value = value if isinstance(result := machine.apply(decorator, site, value), Term) else result
        elif terms.method_of(decorator) == "setter" and isinstance(value, Closure):
            value = scope.names.get(value.code.name, value)
        else:
            value = marked(value, mark_of(decorator, site))
    return value


def mark_of(decorator: Term, site: terms.Site) -> Mark:
    if decorator.op != "call":
        return Mark(decorator.text, Arguments([], {}, site))
    name = f"{decorator.parts[0].text}.{decorator.value}".lstrip(".")
    return Mark(name, Arguments(list(decorator.parts[1:]), {}, site))


def marked(value: Value, mark: Mark) -> Value:
    if isinstance(value, Closure | Class):
        value.marks += (mark,)
    return value


def retry_guard(machine: Machine, mark: Mark) -> Guard:
    return Guard("retry", terms.listed(map(machine.freeze, mark.arguments.values)), mark.arguments.site)


def bound(closure: Closure, this: Value) -> Closure:
    if closure.code.kind == "arrow" or closure.this is not None:
        return closure
    return Closure(closure.code, closure.scope, this, closure.owner, closure.marks, closure.wraps)


def inherited(machine: Machine, lineage: list[Class], name: str, this: Value) -> Value | None:
    """A class's member as `this` sees it: a method is bound, and a property is read."""
    value = next((one.members[name] for one in lineage if name in one.members), None)
    if (
        isinstance(value, Fields)
        and value.of
        and (getter := inherited(machine, value.of.lineage(), "__get__", value))
    ):
        return machine.apply(getter, lineage[0].code.site, this, lineage[0])
    if not isinstance(value, Closure) or value.mark("staticmethod"):
        return value
    if value.mark("classmethod"):
        return bound(value, this.of if isinstance(this, Fields) and this.of else this)
    if isinstance(this, Class) and value.code.is_python:
        return value
    if value.code.kind == "getter" or value.mark("property", "cached_property"):
        return machine.apply(bound(value, this), value.code.site)
    return bound(value, this)


def instantiate(machine: Machine, made: Class, arguments: Arguments) -> Value:
    if is_enumeration(made):
        return arguments.get(0)
    this = Fields({}, arguments.site, len(machine.guards), made)
    _construct(machine, made.lineage(), this, arguments)
    return this


def _construct(machine: Machine, lineage: list[Class], this: Fields, arguments: Arguments) -> None:
    if not lineage:
        # A base class that we cannot see keeps what it is given, and a page object's is the page.
        this.rest += (terms.call(terms.NOTHING, "base", map(machine.freeze, arguments.values)),)
        return
    first = lineage[0]
    if first.code.is_python:
        if constructor := inherited(machine, lineage, "__init__", this):
            machine.call(constructor, arguments)
        else:
            _fill_record(machine, lineage, this, arguments)
        return
    constructor = first.members.get("constructor")
    if first.bases and constructor is None:
        _construct(machine, lineage[1:], this, arguments)
    if not first.bases or constructor is None:
        _set_fields(machine, first, this, arguments)
    if isinstance(constructor, Closure):
        machine.call(bound(constructor, this), arguments)


def _set_fields(machine: Machine, made: Class, this: Fields, arguments: Arguments) -> None:
    constructor = made.members.get("constructor")
    parameters = constructor.code.parameters if isinstance(constructor, Closure) else []
    for parameter, value in zip(parameters, arguments.values, strict=False):
        if parameter.kind == "field":
            this.values.setdefault(parameter.name, value)
    scope = Scope({"this": this, "%class": made}, made.scope, len(machine.guards), "function")
    for name, initial in made.code.fields:
        this.values[name] = machine.evaluate(initial, scope) if initial else terms.UNDEFINED


def _fill_record(machine: Machine, lineage: list[Class], this: Fields, arguments: Arguments) -> None:
    """A dataclass, a named tuple, a typed dictionary or a model."""
    names = dict.fromkeys(name for one in reversed(lineage) for name, _ in one.code.fields)
    given = dict(zip(names, arguments.values, strict=False)) | arguments.named
    for name in names:
        if (value := given.get(name) or inherited(machine, lineage, name, this)) is not None:
            this.values[name] = value
    this.values |= given
    if finish := inherited(machine, lineage, "__post_init__", this):
        machine.apply(finish, arguments.site)


class Above(Native):
    """`super`."""

    def __init__(self, scope: Scope) -> None:
        while "%class" not in scope.names and scope.parent:
            scope = scope.parent
        self.owner, self.this = scope.names.get("%class"), scope.names.get("this", terms.UNDEFINED)

    def _lineage(self) -> list[Class]:
        if not isinstance(self.owner, Class):
            return []
        whole = self.this.of.lineage() if isinstance(self.this, Fields) and self.this.of else []
        return whole[whole.index(self.owner) + 1 :] if self.owner in whole else self.owner.lineage()[1:]

    def member(self, machine: Machine, name: str) -> Value:
        if name in _CONSTRUCTORS:
            return self
        return inherited(machine, self._lineage(), name, self.this) or terms.attribute(
            terms.name("base"), name
        )

    def call(self, machine: Machine, arguments: Arguments) -> Value:
        if isinstance(self.this, Fields) and isinstance(self.owner, Class):
            _construct(machine, self._lineage(), self.this, arguments)
            if not self.owner.code.is_python:
                _set_fields(machine, self.owner, self.this, Arguments([], {}, arguments.site))
        return terms.UNDEFINED
