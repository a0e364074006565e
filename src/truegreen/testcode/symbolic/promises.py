"""Promises: who awaits a step, and who swallows its failure."""

from __future__ import annotations

from typing import TYPE_CHECKING

from truegreen.testcode import terms
from truegreen.testcode.code import tree
from truegreen.testcode.steps import Guard
from truegreen.testcode.symbolic import browser
from truegreen.testcode.symbolic.values import Arguments, Builtin, Closure, Items, Promise, Value
from truegreen.testcode.terms import Site

if TYPE_CHECKING:
    from truegreen.testcode.symbolic.machine import Machine


def chain(machine: Machine, promise: Promise, method: str, arguments: Arguments) -> Value:
    site = arguments.site
    if method not in ("then", "catch", "finally"):
        return browser.call(machine, machine.freeze(promise), method, arguments)
    chained = Promise(promise.value, promise.steps[:], (promise,))
    outside, start = machine.promises, len(machine.steps)
    machine.promises += (chained,)
    if method != "catch":
        result = machine.awaited(machine.apply(arguments.get(0), site, promise.value))
        chained.value = result if method == "then" else promise.value
    handler = arguments.get(0 if method == "catch" else 1)
    if handler is not terms.UNDEFINED and not _throws_again(handler):
        _swallow(promise, site)
        with machine.guarded("recovery", terms.name("an error"), site):
            instead = machine.freeze(machine.awaited(machine.apply(handler, site, terms.name("an error"))))
        if isinstance(chained.value, terms.Term):
            chained.value = terms.operation("or on error", chained.value, instead, site=site)
    machine.promises = outside
    chained.steps += machine.steps[start:]
    return chained


def _throws_again(handler: Value) -> bool:
    body = handler.code.body if isinstance(handler, Closure) else []
    last = body[-1] if body else None
    return isinstance(last, tree.Leave) and last.how == "throw" and not tree.leaves(body, "return")


def _swallow(promise: Promise, site: Site) -> None:
    for step in promise.steps:
        step.guards += (Guard("caught", terms.NOTHING, site),)


def together(machine: Machine, many: Value, site: Site, swallows: bool = False) -> Value:
    """Promise.all, or with `swallows` its kin that need not all succeed."""
    given = many.items if isinstance(many, Items) else [many]
    for one in given:
        browser.record_unknown(machine, one, site)
    inner = tuple(one for one in given if isinstance(one, Promise))
    results = [one.value if isinstance(one, Promise) else one for one in given]
    joint = Promise(Items(results, site) if isinstance(many, Items) else many, [], inner)
    joint.steps = [step for one in inner for step in one.steps]
    if swallows:
        _swallow(joint, site)
    return joint


def constructed(machine: Machine, arguments: Arguments) -> Value:
    """`new Promise(resolve => ...)`."""
    promise, start = Promise(terms.name("pending")), len(machine.steps)

    def resolve(machine: Machine, given: Arguments) -> Value:
        promise.value = given.get(0)
        return terms.UNDEFINED

    outside, machine.promises = machine.promises, (*machine.promises, promise)
    result = machine.apply(arguments.get(0), arguments.site, Builtin(resolve), terms.name("reject"))
    browser.record_unknown(machine, result, arguments.site)
    machine.promises, promise.steps = outside, machine.steps[start:]
    return promise


def timer(machine: Machine, arguments: Arguments) -> Value:
    """`setTimeout` is a sleep where it is what keeps a promise waiting."""
    waiting = machine.promises[-1] if machine.promises else None
    resolved = waiting.value if waiting else None
    browser.record_unknown(machine, machine.apply(arguments.get(0), arguments.site), arguments.site)
    if waiting and waiting.value is not resolved:
        machine.record("sleep", "sleep", machine.freeze(arguments.get(1)), arguments.site)
    return terms.name("a timer")
