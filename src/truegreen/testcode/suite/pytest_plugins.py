"""The conftest.py files and plugins around a test, and what their hooks add before it is collected."""

from collections.abc import Callable, Iterator

from truegreen.testcode import terms
from truegreen.testcode.symbolic.machine import Machine
from truegreen.testcode.symbolic.values import (
    Arguments,
    Builtin,
    Closure,
    Fields,
    Items,
    Mark,
    Value,
    wrapped,
)
from truegreen.testcode.terms import Term


def around(machine: Machine, path: str) -> Iterator[Fields]:
    """Outermost first."""
    modules = machine.modules
    for conftest in map(modules.load, reversed(modules.project.conftests(path))):
        if isinstance(conftest, Fields):
            named = terms.items_of(machine.freeze(conftest.values.get("pytest_plugins", Items([]))))
            plugins = [modules.required(conftest.module, str(one.value)) for one in named]
            yield from (one for one in (*plugins, conftest) if isinstance(one, Fields))


def _call_each(machine: Machine, holders: list[Fields], hook: str, given: Value) -> None:
    for holder in holders:
        if isinstance(function := holder.values.get(hook), Closure):
            machine.apply(function, function.code.site, given)


def _taking(take: Callable[[Arguments], object]) -> Builtin:
    def call(machine: Machine, arguments: Arguments) -> Value:
        take(arguments)
        return terms.NULL

    return Builtin(call)


def option_name(flag: Value) -> str:
    return (terms.string_of(flag) or "").lstrip("-").replace("-", "_")


def option_defaults(machine: Machine, holders: list[Fields]) -> dict[str, Term]:
    """Numbers only: a default address or user is often meant to be overridden."""
    added: list[Arguments] = []
    parser = Fields({"addoption": _taking(added.append)}, rest=(terms.name("parser"),))
    parser.values["getgroup"] = Builtin(lambda machine, arguments: parser)
    _call_each(machine, holders, "pytest_addoption", parser)
    defaults = {
        option_name(one.get(0)): machine.freeze(one.named.get("default", terms.NULL)) for one in added
    }
    return {name: value for name, value in defaults.items() if terms.spelled(value.value).isdecimal()}


def generated_tables(machine: Machine, holders: list[Fields], fixtures: list[str]) -> list[Mark]:
    added: list[Arguments] = []
    known: dict[str, Value] = {"fixturenames": wrapped(fixtures, None), "parametrize": _taking(added.append)}
    _call_each(machine, holders, "pytest_generate_tests", Fields(known, rest=(terms.name("metafunc"),)))
    return [Mark("parametrize", one) for one in added]
