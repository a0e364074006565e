"""Executes statements. Where a condition is unknown both branches run, each under a guard."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from truegreen.testcode import terms
from truegreen.testcode.code import tree
from truegreen.testcode.steps import Guard, GuardKind
from truegreen.testcode.symbolic import assertions, calls, members, operators
from truegreen.testcode.symbolic.values import Arguments, Fields, Items, Paused, Scope, Value
from truegreen.testcode.terms import Site, Term, is_operation, method_of

if TYPE_CHECKING:
    from truegreen.testcode.symbolic.machine import Machine

_MOST_TURNS = 1_000
_AN_ERROR = terms.name("an error")
_SWALLOWING = ("suppress", "raises", "assertraises")

# Each returns how the statement left: return, throw, break, continue, or "" if it went on.


def execute(machine: Machine, body: list[tree.Node], scope: Scope) -> str:
    for position, node in enumerate(body):
        run = _EXECUTORS.get(type(node))
        if run is None:
            machine.evaluate(node, scope)
        elif left := run(machine, node, scope):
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


def for_each(machine: Machine, many: Value, turn: Callable[[Value], object], site: Site) -> object:
    """Stops at the first turn that returns something true, and returns that."""
    many = members.iterable(machine, many)
    for item in many.items[:] if isinstance(many, Items) else [terms.operation("...", many)]:
        machine.work()
        if isinstance(item, Term) and is_operation(item, "maybe"):
            with machine.guarded("if", item.parts[0], site):
                turn(members.thawed(item.parts[1]))
        elif isinstance(item, Term) and is_operation(item, "..."):
            with machine.guarded("each", item.parts[0], site):
                turn(terms.operation("each", item.parts[0]))
        elif stop := turn(item):
            return stop
    return None


def _turn(machine: Machine, body: list[tree.Node], scope: Scope) -> str:
    outside = machine.guards
    left = execute(machine, body, scope)
    if machine.guards is not outside and not tree.leaves(body, "return", "break"):
        machine.guards = outside
    return "" if left == "continue" else left


def _after_loop(machine: Machine, outside: tuple[Guard, ...], body: list[tree.Node], left: object) -> str:
    if machine.guards is not outside and not tree.leaves(body, "return"):
        machine.guards = outside
    return str(left) if left in ("return", "throw") else ""


def _for_each(machine: Machine, node: tree.ForEach, scope: Scope) -> str:
    many = machine.evaluate(node.items, scope)

    def turn(item: Value) -> str:
        inner = machine.inner_scope(scope)
        machine.assign(node.target, item, inner, node.declares)
        return _turn(machine, node.body, inner)

    callee = node.items.callee if isinstance(node.items, tree.Call) else None
    if isinstance(callee, tree.Name) and callee.id == "range" and _can_stop_early(node.body):
        with machine.guarded("retry", machine.freeze(machine.member(many, "length")), node.site):
            turn(terms.name("the attempt"))
        return ""
    outside, many = machine.guards, members.iterable(machine, many)
    if isinstance(many, Term) and _can_stop_early(node.body):
        with machine.guarded("each", terms.operation("some of", many), node.site):
            turn(terms.operation("each", many))
        return ""
    return _after_loop(machine, outside, node.body, for_each(machine, many, turn, node.site))


def _can_stop_early(body: list[tree.Node]) -> bool:
    return tree.leaves(body, "break", "return")


def _while(machine: Machine, node: tree.While, scope: Scope) -> str:
    execute(machine, node.start, scope)
    outside = machine.guards
    for _ in range(0 if _can_stop_early(node.body) else _MOST_TURNS):
        machine.work()
        known = operators.truth(machine, machine.evaluate(node.condition, scope))
        if known is None:
            break
        if not known or (left := _turn(machine, node.body, machine.inner_scope(scope))):
            return _after_loop(machine, outside, node.body, known and left)
        execute(machine, node.step, scope)
    for name, start in scope.names.items() if node.start else ():
        if isinstance(start, Term):
            scope.names[name] = terms.operation("counting from", start)
    bound = node.condition
    operands = bound.operands if isinstance(bound, tree.Operation) else [bound]
    limit = terms.operation("while", *(machine.freeze(machine.evaluate(one, scope)) for one in operands))
    counts_elements = bool(node.step) and (limit.moment is not None or not _can_stop_early(node.body))
    kind: GuardKind = "each" if counts_elements else "retry"
    limit = terms.operation("some of", limit) if counts_elements and _can_stop_early(node.body) else limit
    with machine.guarded(kind, limit, node.site):
        execute(machine, node.body, machine.inner_scope(scope))
    return ""


def _fails_again(handler: list[tree.Node]) -> bool:
    last = handler[-1] if handler else None
    called = last.value.callee if isinstance(last, tree.Do) and isinstance(last.value, tree.Call) else None
    fails = isinstance(called, tree.Member) and called.name == "fail"
    throws = isinstance(last, tree.Leave) and last.how == "throw"
    return (throws or fails) and not tree.leaves(handler, "return", "break", "continue")


def _try(machine: Machine, node: tree.Try, scope: Scope) -> str:
    if all(_fails_again(handler) for _, handler in node.handlers):
        left = execute(machine, node.body, scope) or execute(machine, node.otherwise, scope)
        return execute(machine, node.final, scope) or left
    start = len(machine.steps)
    left, lasting = _branch(machine, Guard("caught", terms.NOTHING, node.site), node.body, scope)
    tried = [
        one
        for step in machine.steps[start:]
        if step.check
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
    elif isinstance(manager, Fields) and manager.of:
        entered = calls.call_method(machine, manager, "__enter__", Arguments([], {}, node.site))
        start = len(machine.steps)
        run(entered)
        inside = machine.steps[start:]
        swallows = calls.call_method(machine, manager, "__exit__", Arguments([_AN_ERROR] * 3, {}, node.site))
        for step in inside if operators.truth(machine, swallows) is not False else ():
            step.guards += (Guard("caught", terms.NOTHING, node.site),)
    else:
        run(manager)
    return ways[-1]


def _leave(machine: Machine, node: tree.Leave, scope: Scope) -> str:
    if node.how == "throw":
        assertions.record_failure(machine, node.site)
    elif node.how == "return":
        value = machine.evaluate(node.value, scope) if node.value else terms.UNDEFINED
        machine.frame.returns.append((machine.condition_since(machine.frame.depth), value))
    return node.how


def _assert(machine: Machine, node: tree.Assert, scope: Scope) -> str:
    claim = node.condition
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
    tree.ForEach: _for_each,
    tree.While: _while,
    tree.Try: _try,
    tree.With: _with,
    tree.Leave: _leave,
    tree.Assert: _assert,
    tree.Outer: _outer,
    tree.Import: lambda machine, node, scope: machine.modules.bind(machine, node, scope),
    tree.Export: lambda machine, node, scope: machine.modules.export(node, scope),
}
