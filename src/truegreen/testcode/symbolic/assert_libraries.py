"""The assertions of unittest, Node's assert, pytest-check, assertpy and PyHamcrest."""

from __future__ import annotations

from contextlib import nullcontext
from typing import TYPE_CHECKING

from truegreen.testcode import terms
from truegreen.testcode.steps import Check
from truegreen.testcode.symbolic import assertions
from truegreen.testcode.symbolic.values import Arguments, Value
from truegreen.testcode.terms import Site, Term, canonical, method_of

if TYPE_CHECKING:
    from truegreen.testcode.symbolic.machine import Machine

_SPELLINGS = {
    "==": "equal equalto strictequal deepequal deepstrictequal listequal dictequal",
    "!=": "notequal notequalto notstrictequal",
    ">": "greater greaterthan",
    ">=": "greaterequal greaterthanorequalto",
    "<": "less lessthan",
    "<=": "lessequal lessthanorequalto",
    "in": "in",
    "not in": "notin",
    "holds": "true ok assume",
    "not holds": "false",
    "includes": "contains containsstring hasitem",
    "not includes": "doesnotcontain",
    "startswith": "startswith",
    "endswith": "endswith",
}
_OPERATORS = {word: operator for operator, words in _SPELLINGS.items() for word in words.split()}
_OPERATORS |= {"is": "==", "": "holds"}


def is_soft(library: Term) -> bool:
    return library.text in ("check", "pytest_check", "pytest_check.check", "pytest.assume") or (
        method_of(library) == "softassertions"
    )


def call(machine: Machine, receiver: Term, method: str, given: Arguments) -> Value | None:
    """None for a call that is no assertion."""
    name = canonical(method)
    is_lenient = is_soft(receiver) or (receiver.text, name) == ("pytest", "assume")
    is_fluent = method_of(receiver) == "assertthat" and len(receiver.parts) > 1
    if not (
        is_lenient or is_fluent or name.startswith("assert") or receiver.text in ("assert", "assert/strict")
    ):
        return None
    values = [machine.freeze(value) for value in given.values]
    if is_fluent:
        if name != "describedas":
            _record_any(machine, name, receiver.parts[1], values, given.site)
        return receiver
    if name == "assertthat" and receiver.text == "hamcrest" and values[1:] and values[1].op == "call":
        _record_any(machine, method_of(values[1]), values[0], list(values[1].parts[1:]), given.site)
        return terms.UNDEFINED
    if (claim := _claim(name.removeprefix("assert"), values)) is None:
        return None
    with assertions.softened(machine) if is_lenient else nullcontext():
        assertions.record_assert(machine, claim, given.site)
    return terms.UNDEFINED


def _record_any(machine: Machine, name: str, subject: Term, expected: list[Term], site: Site) -> None:
    if len(expected) < 2 and (claim := _claim(name, [subject, *expected])):
        assertions.record_assert(machine, claim, site)
    else:
        assertions.record(machine, name, [Check(subject, "", name, terms.listed(expected, site))], {}, site)


def _claim(name: str, values: list[Term]) -> Term | None:
    if (operator := _OPERATORS.get(name) or _OPERATORS.get(name.removeprefix("is"))) is None:
        return None
    first, second = [*values, terms.UNDEFINED, terms.UNDEFINED][:2]
    plain = operator.removeprefix("not ")
    if plain in ("includes", "startswith", "endswith"):
        claim = terms.call(first, plain, [second])
    else:
        claim = first if plain == "holds" else terms.operation(plain, first, second)
    return claim if plain == operator else terms.negation(claim)
