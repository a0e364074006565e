"""Loops. One over known items is unrolled. Any other runs once, under a guard."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import reduce
from typing import TYPE_CHECKING

from truegreen.testcode import elements, terms
from truegreen.testcode.code import tree
from truegreen.testcode.steps import Guard, GuardKind
from truegreen.testcode.symbolic import assertions, members, operators
from truegreen.testcode.symbolic.values import Items, Scope, Value
from truegreen.testcode.terms import Site, Term, is_operation

if TYPE_CHECKING:
    from truegreen.testcode.symbolic.machine import Machine

_MOST_TURNS = 1_000
_CLOCK = re.compile(r"\b(?:time|now|monotonic|perf_counter)\(\)")


def run(machine: Machine, node: tree.ForEach | tree.While, scope: Scope, after: list[tree.Node]) -> str:
    """A loop that leaves on a condition, and fails if it never does, asserts that condition."""
    fails_after = _can_stop_early(node.body) and tree.gives_up(after)
    if not (fails_after or tree.leaves(node.body, "throw")):
        return _run(machine, node, scope)
    outer, machine.frame.exits = machine.frame.exits, []
    start, depth = len(machine.steps), len(machine.guards)
    left = _run(machine, node, scope)
    exits, machine.frame.exits = [guards[depth:] for guards in machine.frame.exits], outer
    ways = [[one for one in guards if one.kind == "if" and "an error" not in one.text] for guards in exits]
    if ways and all(ways) and (fails_after or any(guard.kind == "retry" for guard in exits[0])):
        _assert_an_exit(machine, ways, exits[0], start, depth)
    return left


def _assert_an_exit(
    machine: Machine, ways: list[list[Guard]], around: tuple[Guard, ...], start: int, depth: int
) -> None:
    throws = [step for step in machine.steps[start:] if step.name == "throw"]
    deadlines = [s for s in throws if any(_CLOCK.search(one.text) for one in (s.subject, *s.values))]
    machine.steps[start:] = [step for step in machine.steps[start:] if step not in deadlines]
    limits = {one.text: one for step in deadlines for one in (step.subject, *step.values)}.values()
    loops = tuple(
        Guard(one.kind, terms.listed([one.term, *limits]) if limits else one.term, one.site)
        for one in around
        if one.kind in ("retry", "each")
    )
    condition = _joined("or", [_joined("and", [one.term for one in way]) for way in ways])
    if not _CLOCK.search(condition.text):
        outside, machine.guards = machine.guards, machine.guards[:depth] + loops
        assertions.record_assert(machine, condition, ways[0][-1].site)
        machine.guards = outside


def _joined(operator: str, parts: list[Term]) -> Term:
    return reduce(lambda left, right: terms.operation(operator, left, right), parts)


def _run(machine: Machine, node: tree.ForEach | tree.While, scope: Scope) -> str:
    return _while(machine, node, scope) if isinstance(node, tree.While) else _for_each(machine, node, scope)


def for_each(machine: Machine, many: Value, turn: Callable[[Value], object], site: Site) -> object:
    """Stops at the first turn that returns something true, and returns that."""
    many = members.iterable(machine, many)
    for item in many.items[:] if isinstance(many, Items) else [terms.operation("...", many)]:
        machine.work()
        if isinstance(item, Term) and is_operation(item, "maybe"):
            with machine.guarded("if", item.parts[0], site):
                turn(members.thawed(item.parts[1]))
        elif isinstance(item, Term) and is_operation(item, "..."):
            domain, one = elements.each_of(item.parts[0], _nesting(machine))
            with machine.guarded("each", domain, site):
                turn(members.thawed(one))
        elif stop := turn(item):
            return stop
    return None


def _nesting(machine: Machine) -> int:
    return sum(guard.kind == "each" for guard in machine.guards)


def _turn(machine: Machine, body: list[tree.Node], scope: Scope) -> str:
    outside = machine.guards
    left = machine.execute(body, scope)
    if machine.guards is not outside and not _can_stop_early(body):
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
    counts_tries = getattr(callee, "id", "") == "range" and getattr(many, "moment", None) is None
    if counts_tries and _can_stop_early(node.body):
        with machine.guarded("retry", machine.freeze(machine.member(many, "length")), node.site):
            turn(terms.name("the attempt"))
        return ""
    outside, many = machine.guards, members.iterable(machine, many)
    if isinstance(many, Term) and _can_stop_early(node.body):
        domain, one = elements.each_of(many, _nesting(machine))
        with machine.guarded("each", terms.operation("some of", domain), node.site):
            turn(members.thawed(one))
        return ""
    return _after_loop(machine, outside, node.body, for_each(machine, many, turn, node.site))


def _can_stop_early(body: list[tree.Node]) -> bool:
    return tree.leaves(body, "break", "return")


def _while(machine: Machine, node: tree.While, scope: Scope) -> str:
    machine.execute(node.start, scope)
    outside, stops_early = machine.guards, _can_stop_early(node.body)
    for _ in range(0 if stops_early else _MOST_TURNS):
        machine.work()
        known = operators.truth(machine, machine.evaluate(node.condition, scope))
        if known is None:
            break
        if not known or (left := _turn(machine, node.body, machine.inner_scope(scope))):
            return _after_loop(machine, outside, node.body, known and left)
        machine.execute(node.step, scope)
    limit = _limit(machine, node, scope)
    counts_elements = bool(node.step) and (
        limit.moment is not None or limit.op == "locator" or not stops_early
    )
    kind: GuardKind = "each" if counts_elements else "retry"
    if limit.moment is not None and not node.step and machine.frame.exits is not None and not stops_early:
        # The page ends this loop, so its condition is what it waits for, and no limit.
        ended = terms.negation(machine.freeze(machine.evaluate(node.condition, scope)))
        limit = terms.NOTHING
        machine.frame.exits.append((*outside, Guard(kind, limit, node.site), Guard("if", ended, node.site)))
    with machine.guarded(
        kind, terms.operation("some of", limit) if counts_elements and stops_early else limit, node.site
    ):
        machine.execute(node.body, machine.inner_scope(scope))
    return ""


def _limit(machine: Machine, node: tree.While, scope: Scope) -> Term:
    """What the loop runs over or up to. Its counter becomes unknown."""
    counters = {name: start for name, start in scope.names.items() if node.start and isinstance(start, Term)}
    scope.names |= {name: terms.operation("counting from", start) for name, start in counters.items()}
    bound = node.condition
    operands = bound.operands if isinstance(bound, tree.Operation) else [bound]
    sides = [machine.freeze(machine.evaluate(one, scope)) for one in operands]
    counter = getattr(operands[0], "id", "")
    is_plain = (
        getattr(bound, "operator", "") == "<" and sides[0].text == "counting from(0)" and _adds_one(node)
    )
    if is_plain and counter in counters and (many := elements.counted(sides[1])):
        scope.names[counter] = elements.position(many, _nesting(machine))
        return many
    return terms.operation("while", *sides)


def _adds_one(node: tree.While) -> bool:
    step = node.step[0] if len(node.step) == 1 else None
    while isinstance(step, tree.Do | tree.Assign):
        step = step.value
    amount = step.operands[-1] if isinstance(step, tree.Operation) and step.operator == "+" else None
    return isinstance(amount, tree.Literal) and amount.term.text == "1"
