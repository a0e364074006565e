"""Executes statements. Where a condition is unknown both branches run, each under a guard."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from truegreen.testcode import stand_ins, terms
from truegreen.testcode.code import tree
from truegreen.testcode.steps import SOME_ERRORS, Guard
from truegreen.testcode.symbolic import assert_libraries, assertions, browser, calls, loops, operators
from truegreen.testcode.symbolic.values import Arguments, Fields, Paused, Scope, Value
from truegreen.testcode.terms import Site, Term, method_of

if TYPE_CHECKING:
    from truegreen.testcode.symbolic.machine import Machine

_AN_ERROR = terms.name("an error")
_LOOPS = (tree.ForEach, tree.While)
_SWALLOWING = ("suppress", "raises", "assertraises")

# Each returns how the statement left: return, throw, break, continue, or "" if it went on.


def execute(machine: Machine, body: list[tree.Node], scope: Scope) -> str:
    for position, node in enumerate(body):
        left: str | None = None
        if run := _EXECUTORS.get(type(node)):
            left = run(machine, node, scope)
        elif isinstance(node, _LOOPS):
            left = loops.run(machine, node, scope, body[position + 1 :])
        else:
            machine.evaluate(node, scope)
        if left:
            if isinstance(node, tree.Leave) and position + 1 < len(body):
                _unreachable(machine, body[position + 1 :], scope, node.site)
            return left
    return ""


def _unreachable(machine: Machine, body: list[tree.Node], scope: Scope, site: Site) -> None:
    """Dead code is followed too, so that it is reported as switched off and not as removed."""
    returns = machine.frame.returns[:]
    with machine.undone(), machine.guarded("never", terms.NOTHING, site):
        execute(machine, body, scope)
    machine.frame.returns[:] = returns


def _branch(
    machine: Machine, guard: Guard, body: list[tree.Node], scope: Scope
) -> tuple[str, tuple[Guard, ...]]:
    """How the branch left, and the guards that an early exit inside it put on all that follows."""
    outside = machine.guards
    machine.guards += (guard,)
    left = execute(machine, body, scope)
    lasting, machine.guards = machine.guards[len(outside) + 1 :], outside
    return left, lasting


def _if(machine: Machine, node: tree.If, scope: Scope) -> str:
    value = machine.evaluate(node.condition, scope)
    if (known := operators.truth(machine, value)) is not None:
        if isinstance(node.condition, tree.Literal):
            _unreachable(machine, node.otherwise if known else node.then, scope, node.site)
        return execute(machine, node.then if known else node.otherwise, scope)
    condition = machine.freeze(value)
    yes, no = Guard("if", condition, node.site), Guard("if", terms.negation(condition), node.site)
    then, after_then = _branch(machine, yes, node.then, scope)
    otherwise, after_otherwise = _branch(machine, no, node.otherwise, scope)
    if then and otherwise:
        return otherwise if then == "throw" else then
    # After a throw the test is red, so what follows is no less certain.
    machine.guards += (no,) * (then not in ("", "throw")) + (yes,) * (otherwise not in ("", "throw"))
    machine.guards += (() if then else after_then) + (() if otherwise else after_otherwise)
    return ""


def _try(machine: Machine, node: tree.Try, scope: Scope) -> str:
    if tree.leaves(node.final, "return", "break", "continue"):  # which drops the error
        with machine.guarded("caught", terms.NOTHING, node.site):
            _try(machine, replace(node, final=[]), scope)
        return execute(machine, node.final, scope)
    if all(tree.always_fails(handler) for _, handler in node.handlers):
        left = execute(machine, node.body, scope) or execute(machine, node.otherwise, scope)
        return execute(machine, node.final, scope) or left
    start = len(machine.steps)
    caught = Guard("caught", SOME_ERRORS if node.is_narrow else terms.NOTHING, node.site)
    left, lasting = _branch(machine, caught, node.body, scope)
    tried = [
        one
        for step in machine.steps[start:]
        if step.check and step.name != "throw"
        for one in (step.subject, terms.name(step.check.aspect), step.check.expected)
    ]
    succeeded = Guard("if", terms.negation(_AN_ERROR), node.site)
    if node.otherwise and not left:
        left, _ = _branch(machine, succeeded, node.otherwise, scope)
    failed = Guard("recovery", _AN_ERROR, node.site, terms.operation("an error in", terms.listed(tried)))
    ways = []
    for name, handler in node.handlers:
        scope.names[name] = _AN_ERROR
        ways.append(_branch(machine, failed, handler, scope)[0])
    last = execute(machine, node.final, scope)
    if last or (left not in ("", "throw") and all(ways)):
        return last or left
    machine.guards += (
        lasting + (failed,) * bool(left) + (succeeded,) * any(w not in ("", "throw") for w in ways)
    )
    return ""


def _with(machine: Machine, node: tree.With, scope: Scope) -> str:
    manager, frame, callers = (
        machine.awaited(machine.evaluate(node.manager, scope)),
        machine.frame,
        machine.callers,
    )
    ways = [""]

    def run(value: Value) -> None:
        inner = machine.frame, machine.callers
        machine.frame, machine.callers = frame, callers
        if node.target:
            machine.assign(node.target, value, scope, "function")
        ways.append(execute(machine, node.body, scope))
        machine.frame, machine.callers = inner

    if isinstance(manager, Paused):
        calls.resume(machine, manager, run)
    elif isinstance(manager, Term) and method_of(manager) in _SWALLOWING:
        with machine.guarded("caught", terms.NOTHING, node.site):
            run(manager)
        if "raises" in method_of(manager):
            assertions.record_raising(machine, manager, node.site)
    elif isinstance(manager, Term) and assert_libraries.is_soft(manager):
        with assertions.softened(machine):
            run(manager)
    elif isinstance(manager, Fields) and manager.of:
        entered = calls.call_method(machine, manager, "__enter__", Arguments([], {}, node.site))
        start = len(machine.steps)
        run(entered)
        inside = machine.steps[start:]
        swallows = calls.call_method(machine, manager, "__exit__", Arguments([_AN_ERROR] * 3, {}, node.site))
        for step in inside if operators.truth(machine, swallows) is not False else ():
            step.guards += (Guard("caught", terms.NOTHING, node.site),)
    else:
        if (
            isinstance(manager, Term)
            and manager.op == "call"
            and stand_ins.kind_of(manager.parts[0], manager.value)
        ):
            browser.record_unknown(machine, manager, node.site)
        run(manager)
    return ways[-1]


def _leave(machine: Machine, node: tree.Leave, scope: Scope) -> str:
    if node.how == "throw":
        assertions.record_failure(machine, node.site)
    elif node.how == "return":
        value = machine.evaluate(node.value, scope) if node.value else terms.UNDEFINED
        machine.frame.returns.append((machine.condition_since(machine.frame.depth), value))
    if node.how in ("return", "break") and machine.frame.exits is not None:
        machine.frame.exits.append(machine.guards)
    return node.how


def _assert(machine: Machine, node: tree.Assert, scope: Scope) -> str:
    claim = node.condition
    if tree.is_failure(node):
        assertions.record_failure(machine, node.site)
        return ""
    if isinstance(claim, tree.Operation) and claim.operator == "==":
        # Not folded to true where both sides are known: what is expected must stay visible.
        sides = (machine.freeze(machine.evaluate(side, scope)) for side in claim.operands)
        condition = terms.operation("==", *sides, site=node.site)
    else:
        condition = machine.freeze(machine.evaluate(claim, scope))
    assertions.record_assert(machine, condition, node.site)
    return ""


def _outer(machine: Machine, node: tree.Outer, scope: Scope) -> str:
    scope.outer += tuple(node.names)
    return ""


_EXECUTORS: dict[type, Callable[[Machine, Any, Scope], str | None]] = {
    tree.Block: lambda machine, node, scope: execute(machine, node.body, machine.inner_scope(scope)),
    tree.If: _if,
    tree.Try: _try,
    tree.With: _with,
    tree.Leave: _leave,
    tree.Assert: _assert,
    tree.Outer: _outer,
    tree.Import: lambda machine, node, scope: machine.modules.bind(machine, node, scope),
    tree.Export: lambda machine, node, scope: machine.modules.export(node, scope),
}
