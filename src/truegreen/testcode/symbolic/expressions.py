"""Evaluates expressions."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from typing import TYPE_CHECKING, Any

from truegreen.testcode import locators, spellings, terms
from truegreen.testcode.code import tree
from truegreen.testcode.symbolic import browser, calls, classes, members, operators
from truegreen.testcode.symbolic.values import Arguments, Closure, Fields, Items, Lazy, Promise, Scope, Value
from truegreen.testcode.terms import Term

if TYPE_CHECKING:
    from truegreen.testcode.symbolic.machine import Machine


_DONE_FOR_EFFECT = ("start", "run", "Popen")  # steps, whether or not their result is kept


def evaluate(machine: Machine, node: tree.Node, scope: Scope) -> Value:
    return _EVALUATORS[type(node)](machine, node, scope)


def _name(machine: Machine, node: tree.Name, scope: Scope) -> Value:
    current: Scope | None = scope
    while current:
        value = current.names.get(node.id)
        if value is not None:
            return machine.force(value) if type(value) is Lazy else value
        current = current.parent
    return machine.modules.provided.get(f"%{node.id}") or terms.name(node.id)


def _call(machine: Machine, node: tree.Call, scope: Scope) -> Value:
    receiver = None
    if isinstance(node.callee, tree.Member):
        callee = receiver = evaluate(machine, node.callee.base, scope)
    else:
        callee = evaluate(machine, node.callee, scope)
    arguments = Arguments(_spread(machine, node.arguments, scope), {}, node.site)
    for name, given in node.named:
        value = evaluate(machine, given, scope)
        if name is None and isinstance(value, Fields) and not value.rest:
            arguments.named |= value.values
        else:
            arguments.named[name or "**"] = value
    if receiver is not None and isinstance(node.callee, tree.Member):
        if node.callee.is_optional and locators.is_handle(receiver):
            with machine.guarded("if", machine.freeze(receiver), node.site):
                return calls.call_method(machine, receiver, node.callee.name, arguments)
        return calls.call_method(machine, receiver, node.callee.name, arguments)
    return machine.call(callee, arguments)


def _spread(machine: Machine, nodes: list[tree.Node], scope: Scope) -> list[Value]:
    values: list[Value] = []
    for node in nodes:
        if type(node) is tree.Literal:
            values.append(node.term)
        elif type(node) is not tree.Spread:
            values.append(evaluate(machine, node, scope))
        elif isinstance(many := members.iterable(machine, evaluate(machine, node.value, scope)), Items):
            values += many.items
        else:
            values.append(terms.operation("...", many))
    return values


def _listing(machine: Machine, node: tree.Listing, scope: Scope) -> Value:
    items = _spread(machine, node.items, scope)
    if len(items) == 1 and isinstance(items[0], Term) and terms.is_operation(items[0], "..."):
        return copy(items[0].parts[0])
    return Items(items, node.site, len(machine.guards))


def _mapping(machine: Machine, node: tree.Mapping, scope: Scope) -> Value:
    made = Fields({}, node.site, len(machine.guards))
    for key, given in node.entries:
        value = evaluate(machine, given, scope)
        if key is None:
            members.spread_into(machine, made, value)
        elif type(key) is tree.Literal and type(key.term.value) is str:
            made.values[key.term.value] = value
        else:
            members.set_item(machine, made, evaluate(machine, key, scope), value)
    return made


def _logic(machine: Machine, node: tree.Logic, scope: Scope) -> Value:
    left = evaluate(machine, node.left, scope)
    known = operators.is_present(left) if node.operator == "??" else operators.truth(machine, left)
    if known is not None:
        return evaluate(machine, node.right, scope) if known == (node.operator == "and") else left
    condition = machine.freeze(left)
    needed = condition if node.operator == "and" else terms.negation(condition)
    with machine.guarded("if", needed, _site_near(machine, node.right)):
        right = evaluate(machine, node.right, scope)
    if node.operator != "and" and isinstance(right, Closure | Promise):
        return right
    return spellings.operation("and" if node.operator == "and" else "or", [condition, machine.freeze(right)])


def _choose(machine: Machine, node: tree.Choose, scope: Scope) -> Value:
    value = evaluate(machine, node.condition, scope)
    if (known := operators.truth(machine, value)) is not None:
        return evaluate(machine, node.then if known else node.otherwise, scope)
    condition, site = machine.freeze(value), _site_near(machine, node.then)
    with machine.guarded("if", condition, site):
        then = evaluate(machine, node.then, scope)
    with machine.guarded("if", terms.negation(condition), site):
        otherwise = evaluate(machine, node.otherwise, scope)
    return calls.either(machine, condition, then, otherwise, site)


def _site_near(machine: Machine, node: tree.Node) -> terms.Site:
    return getattr(node, "site", None) or (
        machine.callers[-1] if machine.callers else terms.Site(machine.path, 1)
    )


def _await(machine: Machine, node: tree.Await, scope: Scope) -> Value:
    value = machine.awaited(evaluate(machine, node.value, scope))
    browser.record_unknown(machine, value, node.site)
    return value


def _do(machine: Machine, node: tree.Do, scope: Scope) -> Value:
    machine.statement = node.site
    value = evaluate(machine, node.value, scope)
    if type(node.value) is not tree.Assign:
        browser.record_unknown(machine, value, node.site, is_awaited=False)
    return terms.UNDEFINED


def _yield(machine: Machine, node: tree.Yield, scope: Scope) -> Value:
    value = evaluate(machine, node.value, scope)
    if (take := machine.frame.on_yield) and isinstance(node.value, tree.Spread):
        machine.for_each(value, take, _site_near(machine, node.value))
    elif take:
        take(value)
    return terms.name("what was sent in")


def _comprehension(machine: Machine, node: tree.Comprehension, scope: Scope) -> Value:
    made = Items([], node.site, len(machine.guards))
    outer, machine.frame.on_yield = machine.frame.on_yield, lambda item: machine.append(made, item)
    machine.execute([node.loop], machine.inner_scope(scope))
    machine.frame.on_yield = outer
    return members.from_pairs(machine, made) if node.is_mapping else made


def _function(machine: Machine, node: tree.Function, scope: Scope) -> Value:
    # A Python method does not see its class's names.
    around = scope.parent if scope.kind == "class" and scope.parent else scope
    return classes.decorated(machine, Closure(node, around), node.decorators, scope)


def _assign(machine: Machine, node: tree.Assign, scope: Scope) -> Value:
    value = evaluate(machine, node.value, scope)
    machine.statement = node.site or machine.statement
    if type(value) is Term and value.unrecorded and value.value in _DONE_FOR_EFFECT:
        browser.record_unknown(machine, value, machine.statement)
    if type(node.value) is tree.Function and type(node.target) is tree.Name and not node.value.name:
        node.value.name = node.target.id
    assign(machine, node.target, value, scope, node.declares)
    return value


def assign(machine: Machine, target: tree.Node, value: Value, scope: Scope, declares: str) -> None:
    if type(target) is tree.Name:
        _set_name(machine, target.id, value, scope, declares)
    elif isinstance(target, tree.Default):
        is_missing = isinstance(value, Term) and value.text == "undefined"
        assign(
            machine,
            target.target,
            evaluate(machine, target.value, scope) if is_missing else value,
            scope,
            declares,
        )
    elif isinstance(target, tree.Member):
        members.set_item(machine, evaluate(machine, target.base, scope), terms.const(target.name), value)
    elif isinstance(target, tree.Index):
        base, key = evaluate(machine, target.base, scope), evaluate(machine, target.key, scope)
        members.set_item(machine, base, key, value)
    elif isinstance(target, tree.Call) and isinstance(target.callee, tree.Member):  # a slice
        whole, part = evaluate(machine, target.callee.base, scope), members.iterable(machine, value)
        if isinstance(whole, Items):
            machine.edited(whole)[:] = (
                part.items if isinstance(part, Items) else [terms.operation("...", part)]
            )
    elif isinstance(target, tree.Listing):
        value = members.iterable(machine, value)
        position = -1
        for after, item in zip(reversed(range(len(target.items))), target.items, strict=True):
            position += 1
            if isinstance(item, tree.Spread):
                bounds: list[Value] = [terms.const(position), *[terms.const(-after)] * bool(after)]
                rest = calls.call_method(machine, value, "slice", Arguments(bounds, {}, target.site))
                assign(machine, item.value, rest, scope, declares)
                position = -after - 1  # what follows is counted from the end
            else:
                assign(machine, item, members.item(machine, value, terms.const(position)), scope, declares)
    elif isinstance(target, tree.Mapping):
        taken = []
        for key_node, item in target.entries:
            if key_node:
                taken.append(key := evaluate(machine, key_node, scope))
                assign(machine, item, members.item(machine, value, key), scope, declares)
            else:
                assign(machine, item, members.without(machine, value, taken), scope, declares)


def _set_name(machine: Machine, name: str, value: Value, scope: Scope, declares: str) -> None:
    if declares == "block":
        scope.names[name] = value
        return
    while declares and scope.kind == "block" and scope.parent:
        scope = scope.parent
    if not declares or name in scope.outer:
        while name not in scope.names and scope.parent:
            scope = scope.parent
    machine.put(scope.names, name, value, scope.depth)


_EVALUATORS: dict[type, Callable[[Machine, Any, Scope], Value]] = {
    tree.Literal: lambda machine, node, scope: node.term,
    tree.Name: _name,
    tree.Super: lambda machine, node, scope: classes.Above(scope),
    tree.Member: lambda machine, node, scope: machine.member(evaluate(machine, node.base, scope), node.name),
    tree.Index: lambda machine, node, scope: members.item(
        machine, evaluate(machine, node.base, scope), evaluate(machine, node.key, scope)
    ),
    tree.Spread: lambda machine, node, scope: evaluate(machine, node.value, scope),
    tree.Default: lambda machine, node, scope: evaluate(machine, node.value, scope),
    tree.Call: _call,
    tree.Listing: _listing,
    tree.Mapping: _mapping,
    tree.Template: lambda machine, node, scope: operators.text_of(
        machine, [evaluate(machine, piece, scope) for piece in node.pieces], node.site
    ),
    tree.Operation: lambda machine, node, scope: operators.operate(
        machine, node.operator, [evaluate(machine, operand, scope) for operand in node.operands], node.site
    ),
    tree.Logic: _logic,
    tree.Choose: _choose,
    tree.Await: _await,
    tree.Do: _do,
    tree.Yield: _yield,
    tree.Assign: _assign,
    tree.Function: _function,
    tree.Class: classes.define,
    tree.Comprehension: _comprehension,
}
