"""Runs one pytest test with its fixtures."""

from collections.abc import Callable
from dataclasses import dataclass

from truegreen.testcode import terms
from truegreen.testcode.suite.pytest_marks import add_marker, apply_mark, short_name
from truegreen.testcode.suite.pytest_plugins import option_name
from truegreen.testcode.suite.running import Run
from truegreen.testcode.symbolic import browser, calls, classes
from truegreen.testcode.symbolic.machine import Machine
from truegreen.testcode.symbolic.modules import Modules
from truegreen.testcode.symbolic.values import (
    Arguments,
    Builtin,
    Class,
    Closure,
    Fields,
    Items,
    Mark,
    Native,
    Paused,
    Value,
    wrapped,
)
from truegreen.testcode.terms import string_of

_BEFORE = ("setup_module", "setup_class", "setUpClass", "setup_function", "setup_method", "setUp")
_AFTER = ("tearDown", "teardown_method", "teardown_function", "teardown_class", "teardown_module")
# pytest-playwright's own fixtures use these, so a suite's version of one counts for every test.
IMPLICIT = ("browser_context_args", "browser_type_launch_args", "context")


def fixtures_in(machine: Machine, names: dict[str, Value]) -> dict[str, Closure]:
    found = {}
    for name, value in list(names.items()):
        value = machine.force(value) if not name[:1].isupper() else value
        if isinstance(value, Closure) and (mark := value.mark("fixture")):
            found[string_of(mark.arguments.named.get("name")) or name] = value
    return found


def option_of(fixture: Closure, name: str) -> Value | None:
    mark = fixture.mark("fixture")
    return mark.arguments.named.get(name) if mark else None


def wanted_by(closure: Closure) -> list[str]:
    parameters = (closure.wraps or closure).code.parameters
    return [
        one.name for one in parameters if not one.kind and not one.default and one.name not in ("self", "cls")
    ]


@dataclass(frozen=True)
class _Partly(Native):
    """An object of pytest's, of which we know some members."""

    name: str
    known: dict[str, Value]

    @property
    def label(self) -> str:  # type: ignore[override]
        return self.name

    def member(self, machine: Machine, name: str) -> Value:
        return self.known.get(name) or super().member(machine, name)


class TestRun(Run):
    def __init__(
        self,
        modules: Modules,
        path: str,
        layers: list[dict[str, Closure]],
        given: dict[str, Value],
        marks: list[Mark],
        option_defaults: dict[str, terms.Term],
    ) -> None:
        super().__init__(modules, path)
        self.layers, self.given, self.marks, self.option_defaults = layers, given, marks, option_defaults
        self.ready: dict[tuple[str, int], Value] = {}
        self.this: Value | None = None

    def everything(self, test: Closure, owner: Class | None, module: Fields, first: list[str]) -> None:
        machine = self.machine
        for mark in self.marks:
            apply_mark(machine, mark)
        self.this = Fields({}, of=owner) if owner else None
        for name in first:
            self.fixture(name, len(self.layers))
        around = module.values | {
            k: v for one in (owner.lineage()[::-1] if owner else []) for k, v in one.members.items()
        }
        for name in (*_BEFORE, "", *_AFTER):
            if not name:
                self.finish(*self._prepared(test, ("", 0)))
            elif isinstance(hook := around.get(name), Closure):
                self.finish(self._bound(hook), Arguments([terms.name("test")], {}, hook.code.site))

    def _bound(self, closure: Closure) -> Closure:
        is_method = closure.owner and not closure.mark("staticmethod")
        return classes.bound(closure, self.this) if is_method and self.this else closure

    def _prepared(self, closure: Closure, own: tuple[str, int]) -> tuple[Closure, Arguments]:
        named = {
            name: self._request(own[0])
            if name == "request"
            else self.fixture(name, own[1] if name == own[0] else len(self.layers))
            for name in wanted_by(closure)
        }
        return self._bound(closure), Arguments([], named, closure.code.site)

    def _request(self, fixture: str) -> Value:
        def lookup(machine: Machine, arguments: Arguments) -> Value:
            return self.fixture(string_of(arguments.get(0)) or "a fixture", len(self.layers))

        def finalize(machine: Machine, arguments: Arguments) -> Value:
            def run(hand_over: Callable[[Value], None]) -> None:
                hand_over(terms.NULL)
                browser.record_unknown(
                    machine, machine.apply(arguments.get(0), arguments.site), arguments.site
                )

            return self.set_up(run)

        known: dict[str, Value] = {
            "getfixturevalue": Builtin(lookup),
            "addfinalizer": Builtin(finalize),
            "applymarker": Builtin(add_marker),
            "node": self._node(),
            "config": self._config(),
        }
        known |= {"param": self.given[f"%{fixture}"]} if f"%{fixture}" in self.given else {}
        known |= {"cls": self.this, "instance": self.this} if self.this else {}
        return _Partly("request", known)

    def _node(self) -> Value:
        def closest(machine: Machine, arguments: Arguments) -> Value:
            name = string_of(arguments.get(0))
            found = next((mark.arguments for mark in self.marks if short_name(mark) == name), None)
            if found is None:
                return terms.NULL if name else terms.name("a mark")
            return Fields(
                {"args": Items(found.values), "kwargs": Fields(found.named), "name": arguments.get(0)}
            )

        known: dict[str, Value] = {"add_marker": Builtin(add_marker), "get_closest_marker": Builtin(closest)}
        return _Partly("request.node", known | {"keywords": wrapped([*map(short_name, self.marks)], None)})

    def _config(self) -> Value:
        def option(machine: Machine, arguments: Arguments) -> Value:
            name = option_name(arguments.get(0))
            given = terms.call(terms.name("config"), "getoption", [terms.const(name)])
            return (
                terms.operation("or", given, self.option_defaults[name])
                if name in self.option_defaults
                else given
            )

        return _Partly("config", {"getoption": Builtin(option)})

    def built_in(self, name: str) -> Value:
        return self._config() if name == "pytestconfig" else super().built_in(name)

    def fixture(self, name: str, below: int) -> Value:
        if name in self.given:
            return self.given[name]
        level = next((at for at in reversed(range(below)) if name in self.layers[at]), -1)
        if (name, level) not in self.ready:
            self.ready[name, level] = terms.name(name)
            self.ready[name, level] = self._made(name, level) if level >= 0 else self.built_in(name)
        return self.ready[name, level]

    def _made(self, name: str, level: int) -> Value:
        result = self.finish(*self._prepared(self.layers[level][name], (name, level)))
        if not isinstance(result, Paused):
            return result
        paused = result

        def run(hand_over: Callable[[Value], None]) -> None:
            calls.resume(self.machine, paused, hand_over)

        return self.set_up(run)
