"""pytest: test functions and classes with their marks, tables and fixtures."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, product

from truegreen.testcode import terms
from truegreen.testcode.steps import Step
from truegreen.testcode.suite.model import Test
from truegreen.testcode.suite.running import Run
from truegreen.testcode.symbolic import assertions, calls, classes, members, operators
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
)
from truegreen.testcode.terms import Site, string_of

_MOST_ROWS = 5_000
_CONDITIONAL = ("skipif", "skipIf", "skipUnless", "xfail")
_SWITCHES = (*_CONDITIONAL, "skip", "expectedFailure", "skip_browser", "only_browser")
_RERUNS = ("reruns", "max_runs", "retries")
_BEFORE = ("setup_module", "setup_class", "setUpClass", "setup_function", "setup_method", "setUp")
_AFTER = ("tearDown", "teardown_method", "teardown_function", "teardown_class", "teardown_module")
# pytest-playwright's own fixtures use these, so a suite's version of one counts for every test.
_IMPLICIT = ("browser_context_args", "browser_type_launch_args", "context")


@dataclass(frozen=True)
class _Marker(Native):
    """`pytest.mark.x`, `pytest.mark.x(...)` or `pytest.fixture`."""

    name: str
    arguments: Arguments | None = None

    def member(self, machine: Machine, name: str) -> Value:
        return _Marker(f"{self.name}.{name}")

    def call(self, machine: Machine, arguments: Arguments) -> Value:
        if (
            len(arguments.values) == 1
            and isinstance(arguments.values[0], Closure | Class)
            and not arguments.named
        ):
            return classes.marked(arguments.values[0], self.mark(arguments.site))
        return replace(self, arguments=arguments)

    def mark(self, site: Site) -> Mark:
        return Mark(self.name, self.arguments or Arguments([], {}, Site(site.path, max(site.line - 1, 1))))


@dataclass(frozen=True)
class _Row(Native):
    """`pytest.param`."""

    arguments: Arguments


def _marks_in(value: Value | None, site: Site) -> list[Mark]:
    many = value.items if isinstance(value, Items) else [value]
    return [one.mark(site) for one in many if isinstance(one, _Marker)]


def _short(mark: Mark) -> str:
    return mark.name.rpartition(".")[2]


def provided() -> dict[str, Value]:
    def switch(name: str, machine: Machine, arguments: Arguments) -> Value:
        machine.record("switch", name, terms.TRUE, arguments.site)
        return terms.UNDEFINED

    def fail(machine: Machine, arguments: Arguments) -> Value:
        assertions.record_failure(machine, arguments.site)
        return terms.UNDEFINED

    return {
        **{
            f"pytest.{name}": Builtin(partial(switch, name))
            for name in ("skip", "xfail", "importorskip", "exit")
        },
        **{f"pytest.{name}": _Marker(f"pytest.{name}") for name in ("mark", "fixture")},
        "pytest.param": Builtin(lambda machine, arguments: _Row(arguments)),
        "pytest.fail": Builtin(fail),
    }


@dataclass(frozen=True)
class _Case:
    values: dict[str, Value]
    marks: list[Mark]
    label: str
    site: Site


def _cases(machine: Machine, names: list[str], table: Value, site: Site) -> list[_Case]:
    rows = members.iterable(machine, table)
    cases: list[_Case] = []
    for row in (
        rows.items
        if isinstance(rows, Items) and rows.is_exact
        else [terms.operation("each", machine.freeze(rows))]
    ):
        given = row.arguments if isinstance(row, _Row) else Arguments([row], {}, site)
        values = given.values
        if not isinstance(row, _Row) and (len(names) > 1 or names[0].endswith(",")):
            values = [members.item(machine, row, terms.const(at)) for at in range(len(names))]
        scalars = [
            terms.spelled(one.value) for one in values if isinstance(one, terms.Term) and one.op == "const"
        ]
        label = string_of(given.named.get("id")) or "-".join(scalars) or str(len(cases))
        by_name = {name.rstrip(","): value for name, value in zip(names, values, strict=False)}
        cases.append(_Case(by_name, _marks_in(given.named.get("marks"), given.site), label, site))
    return cases


def _table(machine: Machine, mark: Mark) -> list[_Case]:
    given = mark.arguments
    listed = machine.freeze(given.get(0, "argnames"))
    names = [
        name.strip() for one in terms.items_of(listed) for name in str(one.value).split(",") if name.strip()
    ]
    names = [f"{names[0]},"] if listed.op == "list" and len(names) == 1 else names or ["row"]
    cases = _cases(machine, names, given.get(1, "argvalues"), given.site)
    indirect = machine.freeze(given.get(2, "indirect"))
    through = (
        [name.rstrip(",") for name in names]
        if indirect.value is True
        else [one.value for one in indirect.parts]
    )
    return [
        replace(
            case, values={f"%{key}" if key in through else key: value for key, value in case.values.items()}
        )
        for case in cases
    ]


def _fixtures(machine: Machine, names: dict[str, Value]) -> dict[str, Closure]:
    found = {}
    for name, value in list(names.items()):
        value = machine.force(value) if not name[:1].isupper() else value
        if isinstance(value, Closure) and (mark := value.mark("fixture")):
            found[string_of(mark.arguments.named.get("name")) or name] = value
    return found


def _option(fixture: Closure, name: str) -> Value | None:
    mark = fixture.mark("fixture")
    return mark.arguments.named.get(name) if mark else None


def _wanted(closure: Closure) -> list[str]:
    parameters = (closure.wraps or closure).code.parameters
    return [
        one.name for one in parameters if not one.kind and not one.default and one.name not in ("self", "cls")
    ]


class _TestRun(Run):
    def __init__(
        self, modules: Modules, path: str, layers: list[dict[str, Closure]], given: dict[str, Value]
    ) -> None:
        super().__init__(modules, path)
        self.layers, self.given = layers, given
        self.ready: dict[tuple[str, int], Value] = {}
        self.this: Value | None = None

    def everything(
        self, test: Closure, owner: Class | None, module: Fields, first: list[str], marks: list[Mark]
    ) -> None:
        machine = self.machine
        for mark in marks:
            _apply_mark(machine, mark)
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
            for name in _wanted(closure)
        }
        return self._bound(closure), Arguments([], named, closure.code.site)

    def _request(self, fixture: str) -> Value:
        def lookup(machine: Machine, arguments: Arguments) -> Value:
            return self.fixture(string_of(arguments.get(0)) or "a fixture", len(self.layers))

        unknown = (terms.name("request"),)
        node = Fields({"add_marker": Builtin(add_marker)}, rest=(terms.name("request.node"),))
        known: dict[str, Value] = {
            "getfixturevalue": Builtin(lookup),
            "applymarker": Builtin(add_marker),
            "node": node,
        }
        known |= {"param": self.given[f"%{fixture}"]} if f"%{fixture}" in self.given else {}
        return Fields(known | ({"cls": self.this, "instance": self.this} if self.this else {}), rest=unknown)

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


def add_marker(machine: Machine, arguments: Arguments) -> Value:
    given = arguments.get(0)
    for mark in _marks_in(_Marker(name) if (name := string_of(given)) else given, arguments.site):
        _apply_mark(machine, mark)
    return terms.UNDEFINED


def _apply_mark(machine: Machine, mark: Mark) -> None:
    name, given = _short(mark), mark.arguments
    if name in _SWITCHES:
        condition: Value = given.get(0, "condition") if name != "skip" else terms.TRUE
        condition = terms.TRUE if condition is terms.UNDEFINED else condition
        known = (
            operators.truth(machine, condition) if name in _CONDITIONAL and not string_of(condition) else None
        )
        if known is None or known != (name == "skipUnless"):
            machine.record("switch", name, machine.freeze(condition), given.site)
    elif name == "timeout":
        limit = operators.operate(machine, "*", [given.get(0, "timeout"), terms.const(1_000)], given.site)
        machine.record("limit", "timeout", machine.freeze(limit), given.site)
    elif name == "flaky":
        count = next((given.named[key] for key in _RERUNS if key in given.named), given.get(0))
        machine.record(
            "limit",
            "retries",
            terms.const(1) if count is terms.UNDEFINED else machine.freeze(count),
            given.site,
        )


class _File:
    def __init__(
        self, modules: Modules, path: str, prefixes: tuple[tuple[str, ...], tuple[str, ...]]
    ) -> None:
        self.modules, self.path = modules, path
        self.functions, self.classes = prefixes
        self.machine = Machine(modules, path)
        self.module = modules.load(path)

    def shared_fixtures(self) -> list[dict[str, Closure]]:
        layers = []
        for path in reversed(self.modules.project.conftests(self.path)):
            conftest = self.modules.load(path)
            named = (
                self.machine.freeze(conftest.values.get("pytest_plugins", Items([])))
                if isinstance(conftest, Fields)
                else None
            )
            plugins = [self.modules.required(path, str(one.value)) for one in terms.items_of(named)]
            layers += [
                _fixtures(self.machine, one.values) for one in (*plugins, conftest) if isinstance(one, Fields)
            ]
        return layers

    def tests(
        self,
        names: dict[str, Value],
        owners: tuple[Class, ...],
        marks: list[Mark],
        layers: list[dict[str, Closure]],
    ) -> Iterator[Test]:
        start = Site(self.path, 2)
        marks = _marks_in(names.get("pytestmark"), start) + marks
        layers = [*layers, _fixtures(self.machine, names)]
        if getattr(names.get("__test__"), "value", True) is False:
            return
        for name, value in list(names.items()):
            if isinstance(value, Closure) and name.startswith(self.functions) and not value.mark("fixture"):
                yield from self._rows(name, value, owners, [*value.marks, *marks], layers)
            elif isinstance(value, Class) and value not in owners and self._is_collected(name, value):
                inner = {k: v for one in value.lineage()[::-1] for k, v in one.members.items()}
                inherited = [mark for one in value.lineage() for mark in one.marks]
                yield from self.tests(inner, (*owners, value), inherited + marks, layers)

    def _is_collected(self, name: str, value: Class) -> bool:
        is_case = any(base.text.endswith("TestCase") for base in value.foreign_bases())
        return is_case or (
            name.startswith(self.classes) and not any("__init__" in c.members for c in value.lineage())
        )

    def _rows(
        self,
        name: str,
        test: Closure,
        owners: tuple[Class, ...],
        marks: list[Mark],
        layers: list[dict[str, Closure]],
    ) -> Iterator[Test]:
        machine, visible = self.machine, {key: one for layer in layers for key, one in layer.items()}
        first = [key for key, one in visible.items() if getattr(_option(one, "autouse"), "value", False)]
        first += [
            str(string_of(one))
            for mark in marks
            if _short(mark) == "usefixtures"
            for one in mark.arguments.values
        ]
        first += [key for key in _IMPLICIT if key in visible]
        tables = [_table(machine, mark) for mark in marks if _short(mark) == "parametrize"]
        needed = [*first, *_wanted(test)]
        for key in needed:  # grows as it is walked
            if key in visible:
                needed += [other for other in _wanted(visible[key]) if other not in needed]
        for key in dict.fromkeys(needed):
            is_given = any({key, f"%{key}"} & table[0].values.keys() for table in tables if table)
            if key in visible and not is_given and (table := _option(visible[key], "params")):
                tables.append(_cases(machine, [f"%{key}"], table, visible[key].code.site))
        site = Site(self.path, (test.wraps or test).code.site.line)
        for cases in islice(product(*tables), _MOST_ROWS):
            given = {key: value for case in cases for key, value in case.values.items()}
            all_marks = marks + [mark for case in cases for mark in case.marks]
            run = _TestRun(self.modules, self.path, layers, given)
            module = self.module if isinstance(self.module, Fields) else Fields({})
            owner = owners[-1] if owners else None
            steps, is_whole = run.follow(partial(run.everything, test, owner, module, first, all_marks))
            label = f"[{'-'.join(case.label for case in cases)}]" if cases else ""
            titles = (*(one.code.name for one in owners), name + label)
            tags = tuple(_short(mark) for mark in all_marks if mark.name.startswith("pytest.mark."))
            row = cases[0].site if cases else None
            yield Test(
                self.path,
                titles,
                site,
                self._switches() + steps,
                tags,
                _options(run, all_marks),
                row,
                is_whole,
            )

    def _switches(self) -> list[Step]:
        """Such as pytest.skip(allow_module_level=True), or expect.set_options in a conftest.py."""
        paths = [*self.modules.project.conftests(self.path), self.path]
        return [
            step
            for path in paths
            for step in self.modules.top_level.get(path, [])
            if step.kind in ("switch", "limit")
        ]


def _options(run: _TestRun, marks: list[Mark]) -> dict[str, terms.Term]:
    given = [value for (name, level), value in run.ready.items() if name in _IMPLICIT[:2] and level >= 0]
    given += [Fields(mark.arguments.named) for mark in marks if _short(mark) == "browser_context_args"]
    options = {key: value for one in given for key, value in terms.fields_of(run.machine.freeze(one)).items()}
    return {
        key: value
        for key, value in options.items()
        if not key.startswith(("...", "record_", "headless", "executable"))
    }


def tests_in(
    modules: Modules, path: str, functions: tuple[str, ...], class_prefixes: tuple[str, ...]
) -> Iterator[Test]:
    file = _File(modules, path, (functions, class_prefixes))
    if isinstance(file.module, Fields):
        yield from file.tests(file.module.values, (), [], file.shared_fixtures())
