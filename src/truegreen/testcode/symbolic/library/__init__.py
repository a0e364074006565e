"""The parts of both standard libraries that tests use to build their data. What is not here stays a term."""

from __future__ import annotations

from typing import TYPE_CHECKING

from truegreen.testcode.symbolic.library import containers, files, functions, texts
from truegreen.testcode.symbolic.values import Arguments, Fields, Items, Paused, Unknown, Value
from truegreen.testcode.terms import Term

if TYPE_CHECKING:
    from truegreen.testcode.symbolic.machine import Machine

# What code that is wrong for its values makes Python raise.
_MISUSE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


def call_function(machine: Machine, name: str, arguments: Arguments) -> Value:
    """Raises Unknown where it cannot say."""
    function = functions.FUNCTIONS.get(name) or files.FUNCTIONS.get(name.replace("/promises", ".promises"))
    if function is None:
        raise Unknown
    try:
        return function(machine, arguments)
    except _MISUSE as error:
        raise Unknown from error


def call_method(machine: Machine, receiver: Value, name: str, arguments: Arguments) -> Value:
    try:
        if isinstance(receiver, Items | Paused) or (
            isinstance(receiver, Term) and name in containers.LOOPING
        ):
            return containers.of_list(machine, receiver, name, arguments)
        if isinstance(receiver, Fields):
            return containers.of_mapping(machine, receiver, name, arguments)
        if isinstance(receiver, Term) and receiver.op in ("const", "pattern", "join"):
            is_of_files = receiver.op == "const" and name in files.METHODS
            return (files.of_path if is_of_files else texts.of_text)(machine, receiver, name, arguments)
    except _MISUSE as error:
        raise Unknown from error
    if isinstance(receiver, Term):
        return call_function(machine, f"{receiver.text}.{name}", arguments)
    raise Unknown
