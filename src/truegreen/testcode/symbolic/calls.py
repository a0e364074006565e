"""Calls: into the suite's own functions, the library that we model, or the unknown."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from truegreen.testcode import terms
from truegreen.testcode.code import tree
from truegreen.testcode.symbolic import browser, classes, library, promises, validators
from truegreen.testcode.symbolic.values import (
    Arguments,
    Builtin,
    Class,
    Closure,
    Fields,
    Items,
    Native,
    Paused,
    Promise,
    Scope,
    Unknown,
    Value,
)
from truegreen.testcode.terms import Site, Term

if TYPE_CHECKING:
    from truegreen.testcode.symbolic.machine import Machine

_DEEPEST = 40
_RETRYING = ("retry", "flaky", "on_exception")


def call(machine: Machine, callee: Value, arguments: Arguments) -> Value:
    if isinstance(callee, Closure | Class) and machine.modules.is_the_apps(callee.code.site.path):
        return browser.call(machine, terms.NOTHING, callee.code.name or "the app's function", arguments)
    if isinstance(callee, Closure) and callee.prototype:
        instance = Fields(dict(callee.prototype.values), arguments.site, len(machine.guards))
        _invoke(machine, classes.bound(callee, instance), arguments)
        return instance
    if isinstance(callee, Closure):
        return Paused(callee, arguments) if callee.code.is_generator else _invoke(machine, callee, arguments)
    if isinstance(callee, Native):
        return callee.call(machine, arguments)
    if isinstance(callee, Class):
        validated = validators.of_model(
            machine, callee, arguments.named.get("**", terms.NULL), arguments.site
        )
        return validated or classes.instantiate(machine, callee, arguments)
    if isinstance(callee, Fields) and (
        default := callee.values.get("default") or callee.values.get("__call__")
    ):
        return call(machine, machine.force(default), arguments)
    term = machine.freeze(callee)
    if term.op == "attribute":
        return call_method(machine, term.parts[0], term.value, arguments)
    if verdict := validators.of_compiled(machine, term, arguments):
        return verdict
    is_made = term.op == "call" or term.text == "undefined"
    if (
        is_made
        and machine.frame.is_python
        and len(arguments.values) == 1
        and isinstance(arguments.values[0], Closure)
    ):
        return classes.marked(
            arguments.values[0], classes.mark_of(term, arguments.site)
        )  # a library's decorator
    if term.text == "undefined":  # as in callback?.()
        return term
    try:
        return library.call_function(machine, term.text, arguments)
    except Unknown:
        return browser.call(machine, terms.NOTHING, term.text, arguments)


def call_method(machine: Machine, receiver: Value, name: str, arguments: Arguments) -> Value:
    if type(receiver) is Term and (receiver.op == "locator" or receiver.text == "page"):
        return browser.call(machine, receiver, name, arguments)
    if isinstance(receiver, Promise):
        return promises.chain(machine, receiver, name, arguments)
    if isinstance(receiver, Closure) and name in ("call", "apply", "bind"):
        return _rebound(machine, receiver, name, arguments)
    if (
        isinstance(receiver, Class)
        and name in validators.MODEL_METHODS
        and (data := validators.of_model(machine, receiver, arguments.get(0), arguments.site))
    ):
        return data
    is_own = isinstance(receiver, Fields) and (receiver.of or receiver.module or name in receiver.values)
    if isinstance(receiver, Native | Class) or (is_own and not _is_dictionary_key(machine, receiver, name)):
        return call(machine, machine.member(receiver, name), arguments)
    try:
        return library.call_method(machine, receiver, name, arguments)
    except Unknown:
        return browser.call(machine, machine.freeze(receiver), name, arguments)


def _is_dictionary_key(machine: Machine, receiver: Value, name: str) -> bool:
    """In Python, `order.items()` is the method even where the dictionary has the key "items"."""
    is_dictionary = (
        machine.frame.is_python and isinstance(receiver, Fields) and not (receiver.of or receiver.module)
    )
    return is_dictionary and hasattr(dict, name)


def _rebound(machine: Machine, closure: Closure, how: str, arguments: Arguments) -> Value:
    bound, given = classes.bound(closure, arguments.get(0)), arguments.values[1:]
    if how == "bind":
        return Builtin(lambda machine, later: machine.apply(bound, later.site, *given, *later.values))
    if how == "apply" and given and isinstance(given[0], Items):
        given = given[0].items
    return machine.apply(bound, arguments.site, *given)


def resume(machine: Machine, paused: Paused, on_yield: Callable[[Value], object]) -> None:
    machine.awaited(_invoke(machine, paused.closure, paused.arguments, on_yield))


def _invoke(
    machine: Machine,
    closure: Closure,
    arguments: Arguments,
    on_yield: Callable[[Value], object] | None = None,
) -> Value:
    code = closure.code
    machine.work()
    if _is_too_deep(machine, code, arguments):
        return browser.call(machine, terms.NOTHING, "itself", arguments)
    machine.modules.called.add(code.site)
    outside = machine.frame, machine.guards, machine.callers, machine.promises
    promise = Promise() if code.is_async else None
    start = len(machine.steps)
    machine.active.append(code)
    machine.callers += (arguments.site,)
    machine.promises += (promise,) if promise else ()
    if closure.marks and (retry := closure.mark(*_RETRYING)) and not retry.name.startswith("pytest"):
        machine.guards += (classes.retry_guard(machine, retry),)
    machine.frame = type(machine.frame)(code.is_python, code.is_async, len(machine.guards), [], on_yield)
    scope = Scope({}, closure.scope, len(machine.guards), "function")
    _bind(machine, closure, arguments, scope)
    machine.execute(code.body, scope)
    result = _result(machine, code.site)
    if promise:
        promise.value = machine.awaited(result)
        browser.record_unknown(machine, promise.value, code.site)
        promise.steps = machine.steps[start:]
    machine.active.pop()
    machine.frame, machine.guards, machine.callers, machine.promises = outside
    return promise or result


def _is_too_deep(machine: Machine, code: tree.Function, arguments: Arguments) -> bool:
    """Recursion is followed only as far as a known value may end it."""
    if not (depth := machine.active.count(code)):
        return len(machine.active) > _DEEPEST
    given = (*arguments.values, *arguments.named.values())
    is_blind = all(isinstance(one, Term) and one.op != "const" for one in given)
    return (
        depth > 8
        or len(machine.active) > _DEEPEST
        or (bool(machine.guards) and depth > 1)
        or (is_blind and not machine.guards)
    )


def _bind(machine: Machine, closure: Closure, arguments: Arguments, scope: Scope) -> None:
    values, named, this = arguments.values, dict(arguments.named), closure.this
    if this is not None:
        scope.names["this"] = this
        values = [this, *values] if closure.code.is_python else values
    if closure.owner:
        scope.names["%class"] = closure.owner
        scope.names.setdefault("this", values[0] if values else terms.UNDEFINED)
    position = 0
    for parameter in closure.code.parameters:
        value: Value | None
        if parameter.kind == "rest":
            value, position = Items(values[position:], arguments.site, scope.depth), len(values)
        elif parameter.kind == "keywords":
            value = Fields(named, arguments.site, scope.depth)
        elif position < len(values):
            value, position = values[position], position + 1
        else:
            value = named.pop(parameter.name, None)
        if value is None or (isinstance(value, Term) and value.text == "undefined"):
            value = machine.evaluate(parameter.default, scope) if parameter.default else terms.UNDEFINED
        machine.assign(parameter.target, value, scope, "block")
        if parameter.kind == "field" and isinstance(this, Fields):
            this.values[parameter.name] = value


def _result(machine: Machine, site: Site) -> Value:
    returns = machine.frame.returns
    if not returns:
        return terms.NULL if machine.frame.is_python else terms.UNDEFINED
    result = returns[-1][1]
    for position in range(len(returns) - 2, -1, -1):
        condition = returns[position][0] or terms.negation(returns[position + 1][0] or terms.NOTHING)
        result = either(machine, condition, returns[position][1], result, site)
    return result


def either(machine: Machine, condition: Term, then: Value, otherwise: Value, site: Site) -> Value:
    """One of two values. A page object or function stays usable, or its steps would be lost."""
    if isinstance(then, Promise) or isinstance(otherwise, Promise):
        both = tuple(one for one in (then, otherwise) if isinstance(one, Promise))
        first, second = (one.value if isinstance(one, Promise) else one for one in (then, otherwise))
        return Promise(
            either(machine, condition, first, second, site), [s for p in both for s in p.steps], both
        )
    if all(isinstance(one, Closure | Native) for one in (then, otherwise)):

        def call_both(machine: Machine, arguments: Arguments) -> Value:
            with machine.guarded("if", condition, site):
                first = machine.call(then, arguments)
            with machine.guarded("if", terms.negation(condition), site):
                return either(machine, condition, first, machine.call(otherwise, arguments), site)

        return Builtin(call_both)
    for one in (otherwise, then):
        if isinstance(one, Closure | Native | Class) or (isinstance(one, Fields) and one.of):
            return one
    return terms.choice(condition, machine.freeze(then), machine.freeze(otherwise))
