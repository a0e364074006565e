"""Turns any value into a term. The names of variables, functions and classes leave no trace in it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from truegreen.testcode import terms
from truegreen.testcode.steps import Step
from truegreen.testcode.symbolic import classes
from truegreen.testcode.symbolic.values import Class, Closure, Fields, Items, Native, Paused, Promise, Value
from truegreen.testcode.terms import Term

if TYPE_CHECKING:
    from truegreen.testcode.symbolic.machine import Machine


def freeze(machine: Machine, value: Value, around: tuple[Value, ...] = ()) -> Term:
    if type(value) is Term:
        return value
    if value in around:
        return terms.name("itself")
    around = (*around, value)
    if isinstance(value, Items):
        return terms.listed([freeze(machine, item, around) for item in value.items], value.site)
    if isinstance(value, Fields):
        return _of_fields(machine, value, around)
    if isinstance(value, Promise):
        return terms.operation("promise", freeze(machine, value.value, around))
    if isinstance(value, Closure):
        with machine.undone():
            term, steps = function_term(machine, value)
        return (
            terms.operation(
                "function", terms.listed([term, *(terms.name(step.text) for step in steps)]), site=term.site
            )
            if steps
            else term
        )
    if isinstance(value, Paused):
        return terms.operation("generator", *(freeze(machine, one, around) for one in value.arguments.values))
    if isinstance(value, Class | Native):
        return terms.name(value.label if isinstance(value, Native) else "class")
    return freeze(machine, machine.force(value), around)


def _of_fields(machine: Machine, fields: Fields, around: tuple[Value, ...]) -> Term:
    if fields.module:
        return terms.name("module")
    if fields.of and classes.is_enumeration(fields.of):
        return freeze(machine, fields.values["value"], around)
    if fields.of and any(
        isinstance(one, Term) and one.text.startswith("page") for one in fields.values.values()
    ):
        # Or each locator added to a page object would change all that it is passed to.
        return terms.name("a page object")
    frozen = {name: freeze(machine, value, around) for name, value in list(fields.values.items())}
    frozen |= {"." * (3 + at): freeze(machine, rest, around) for at, rest in enumerate(fields.rest)}
    return terms.record(frozen, fields.site)


def function_term(
    machine: Machine, closure: Closure, in_browser: bool = False, event: str = ""
) -> tuple[Term, list[Step]]:
    """A callback, by what it does. Its checks and actions are returned apart, as steps of the test."""
    outside = machine.steps, machine.moment, machine.in_browser
    machine.steps, machine.in_browser = [], machine.in_browser or in_browser
    depth, site = len(machine.guards), closure.code.site
    nesting = sum(guard.kind == "callback" for guard in machine.guards)
    given = [terms.name(f"{'$' * (nesting + 1)}{at}") for at in range(len(closure.code.parameters))]
    with machine.guarded("callback", terms.name(f"on {event}" if event else "it is called"), site):
        result = freeze(machine, machine.awaited(machine.apply(closure, site, *given)))
    steps = machine.steps
    machine.steps, machine.moment, machine.in_browser = outside
    parts = [_step_term(step, depth + 1) for step in steps if step.kind == "call"]
    parts += (
        [] if result.text in ("undefined", "null") or any(result is s.subject for s in steps) else [result]
    )
    parts = list({part.text: part for part in parts}.values())
    return terms.operation("function", terms.listed(parts), site=site), [s for s in steps if s.kind != "call"]


def _step_term(step: Step, depth: int) -> Term:
    options = [terms.record(step.options)] * bool(step.options)
    term = terms.call(step.subject, step.name, [*step.arguments, *options], step.site)
    for guard in step.guards[depth:]:
        term = terms.operation(guard.kind, term, guard.term, site=guard.site)
    return term
