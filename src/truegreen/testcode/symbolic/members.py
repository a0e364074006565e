"""Reads and writes the parts of a value."""

from __future__ import annotations

import posixpath
from typing import TYPE_CHECKING

from truegreen.testcode import elements, locators, spellings, terms
from truegreen.testcode.code import tree
from truegreen.testcode.symbolic import calls, classes
from truegreen.testcode.symbolic.values import (
    Arguments,
    Class,
    Closure,
    Fields,
    Items,
    Mark,
    Native,
    Paused,
    Scope,
    Value,
    wrapped,
)
from truegreen.testcode.terms import Site, Term, number_of, string_of

if TYPE_CHECKING:
    from truegreen.testcode.symbolic.machine import Machine

_MOST_CHOICES = 8


def member(machine: Machine, value: Value, name: str) -> Value:
    if isinstance(value, Fields):
        return _of_fields(machine, value, name)
    if isinstance(value, Native):
        return value.member(machine, name)
    if isinstance(value, Class) and (found := classes.inherited(machine, value.lineage(), name, value)):
        return found
    if isinstance(value, Class) and name == "prototype":
        return Fields(value.members)
    if isinstance(value, Closure) and name == "prototype":
        value.prototype = value.prototype or Fields({})
        return value.prototype
    if isinstance(value, Items) and name == "length" and value.is_exact:
        return terms.const(len(value.items), value.site)
    if isinstance(value, Items) and name in ("append", "add"):
        return _collector(value, name, machine.statement)
    if isinstance(value, Closure | Class) and name in ("name", "__name__"):
        return terms.name("a function's name")
    return _of_term(machine, machine.freeze(value), name)


def _collector(items: Items, method: str, site: Site) -> Closure:
    """`errors.append` as a callback, which is `lambda item: errors.append(item)`."""
    item = tree.Name("item")
    body: list[tree.Node] = [
        tree.Do(tree.Call(tree.Member(tree.Name("items"), method), [item], [], site), site)
    ]
    code = tree.Function("", [tree.Parameter(item)], lambda: body, site, is_python=True)
    return Closure(code, Scope({"items": items}, None))


def _of_fields(machine: Machine, fields: Fields, name: str) -> Value:
    value = fields.values.get(name)
    if value is not None:
        value = machine.force(value)
        if isinstance(value, Closure) and not value.code.is_python and not fields.module:
            value = classes.bound(value, fields)
            return machine.apply(value, value.code.site) if value.code.kind == "getter" else value
        return value
    if fields.module:
        return machine.modules.missing(machine, fields, name)
    if fields.of and name == "__class__":
        return fields.of
    if fields.of and (found := classes.inherited(machine, fields.of.lineage(), name, fields)):
        return found
    if fields.of and (fields.rest or fields.of.code.is_python):
        return terms.name("page") if name == "page" else terms.attribute(terms.name("this"), name)
    return terms.attribute(machine.freeze(fields.rest[-1]), name) if fields.rest else terms.UNDEFINED


def _of_term(machine: Machine, term: Term, name: str) -> Value:
    if term.op == "locator" and machine.frame.is_python and terms.canonical(name) in locators.REFINERS:
        return locators.extended(term, name, [], term.site or Site(machine.path, 1))
    if term.op == "locator" and name == "page":
        return locators.links_of(term)[0]
    if term.text in ("undefined", "null") and not machine.frame.is_python:
        return terms.UNDEFINED
    if (fields := spellings.as_object(term)).op == "object":
        return thawed(terms.fields_of(fields).get(name, terms.UNDEFINED))
    if (text := string_of(term)) is not None and (known := _of_text(text, name)) is not None:
        return wrapped(known, term.site)
    found = spellings.attribute(term, name)
    if name == "url" and found.moment is None:
        found.moment = machine.moment
    return found


def _of_text(text: str, name: str) -> object:
    """A path is held as its text."""
    if name == "parents":
        parts = text.split("/")
        return ["/".join(parts[:end]) or "/" for end in range(len(parts) - 1, 0, -1)]
    stem, suffix = posixpath.splitext(posixpath.basename(text))
    parts_of_path = {"parent": posixpath.dirname(text), "name": stem + suffix, "stem": stem, "suffix": suffix}
    return len(text) if name == "length" else parts_of_path.get(name)


def item(machine: Machine, value: Value, key: Value) -> Value:
    index, position = machine.freeze(key), number_of(key)
    if isinstance(value, Fields) and value.of and position is not None:
        value = iterable(machine, value)
    if isinstance(value, Items) and isinstance(position, int) and value.is_exact:
        return value.items[position] if -len(value.items) <= position < len(value.items) else terms.UNDEFINED
    if index.op == "const" and (isinstance(index.value, str) or isinstance(value, Fields)):
        if isinstance(value, Term) and value.text == "os.environ":
            value = terms.name("process.env")
        return member(machine, value, terms.spelled(index.value))
    if isinstance(value, Fields) and not value.rest and 0 < len(value.values) <= _MOST_CHOICES:
        # Such as the data of each environment, picked by a variable.
        *others, (_, picked) = sorted(value.values.items())
        for name, other in others:
            asked = terms.operation("==", index, terms.const(name))
            picked = calls.either(
                machine,
                asked,
                machine.force(other),
                machine.force(picked),
                value.site or Site(machine.path, 1),
            )
        return picked
    many = machine.freeze(value)
    return elements.item_at(many, index) or spellings.element(many, index)


def set_item(machine: Machine, container: Value, key: Value, value: Value) -> None:
    index = machine.freeze(key)
    if isinstance(container, Fields) and index.op == "const":
        name = terms.spelled(index.value)
        machine.put(container.values, name, value, container.depth)
        if string_of(key) is None:
            container.keys = (container.keys or {}) | {name: key}
    elif isinstance(container, Fields):
        container.rest += (terms.operation("entry", index, machine.freeze(value)),)
    elif isinstance(container, Closure) and index.text == "'__test__'":
        container.marks += (Mark("no test", Arguments([], {}, machine.statement)),) * (
            machine.freeze(value).value is False
        )
    elif isinstance(container, Class) and index.op == "const":
        machine.put(container.members, terms.spelled(index.value), value, 0)
    elif (
        isinstance(container, Items)
        and index.text == "'length'"
        and isinstance(size := number_of(value), int)
    ):
        del machine.edited(container)[size:]
    elif isinstance(container, Items) and isinstance(at := number_of(key), int):
        machine.edited(container)[at : at + 1 or None] = [value]
    elif isinstance(container, Native) and index.text in ("'expectedStatus'", "'status'"):
        machine.record("switch", "fail", terms.TRUE, machine.statement)
    elif isinstance(container, Term | Native):
        given = machine.freeze(value)
        site = machine.statement
        machine.record("call", f"{terms.spelled(index.value)} =", machine.freeze(container), site, (given,))


def spread_into(machine: Machine, target: Fields, source: Value) -> None:
    if isinstance(source, Fields):
        for name, value in list(source.values.items()):
            machine.put(target.values, name, value, target.depth)
        target.rest += source.rest
        target.keys = (target.keys or {}) | source.keys if source.keys else target.keys
    elif (term := spellings.as_object(machine.freeze(source))).op == "object":
        for name, part in terms.fields_of(term).items():
            old = machine.freeze(target.values.get(name, terms.UNDEFINED))
            branches = [old if one is terms.UNDEFINED else one for one in part.parts[1:]]
            target.values[name] = terms.choice(part.parts[0], *branches) if part.op == "choice" else part
    elif term.op != "const":
        target.rest += (term,)


def without(machine: Machine, value: Value, keys: list[Value]) -> Value:
    if not isinstance(value, Fields):
        return value
    taken = {string_of(key) for key in keys}
    kept = {name: item for name, item in value.values.items() if name not in taken}
    return Fields(kept, value.site, len(machine.guards), rest=value.rest)


def from_pairs(machine: Machine, pairs: Value) -> Value:
    pairs = iterable(machine, pairs)
    if not isinstance(pairs, Items) or not pairs.is_exact:
        return terms.operation("mapping", machine.freeze(pairs))
    made = Fields({}, pairs.site, len(machine.guards))
    for pair in pairs.items:
        set_item(machine, made, item(machine, pair, terms.const(0)), item(machine, pair, terms.const(1)))
    return made


def keys_of(fields: Fields) -> list[Value]:
    return [(fields.keys or {}).get(name) or terms.const(name, fields.site) for name in fields.values]


def iterable(machine: Machine, value: Value) -> Items | Term:
    if isinstance(value, Items):
        return value
    if isinstance(value, Paused):
        made = Items([], value.arguments.site, len(machine.guards))
        calls.resume(machine, value, lambda yielded: machine.append(made, yielded))
        return made
    if isinstance(value, Class):
        return Items([one for one in value.members.values() if isinstance(one, Fields)], value.code.site)
    if isinstance(value, Fields) and not value.rest:
        return Items(list(value.values.values()) if value.of else keys_of(value), value.site)
    term = machine.freeze(value)
    if (text := string_of(term)) is not None:
        is_file = term.site is not None and not term.site.line
        return Items([terms.const(one, term.site) for one in (text.splitlines(True) if is_file else text)])
    return Items([thawed(part) for part in term.parts], term.site) if term.op == "list" else term


def thawed(term: Term) -> Value:
    if term.op == "list":
        return Items([thawed(part) for part in term.parts], term.site)
    if term.op == "object":
        return Fields({name: thawed(part) for name, part in terms.fields_of(term).items()}, term.site)
    return term
