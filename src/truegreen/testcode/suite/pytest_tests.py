"""Collects the tests of a pytest module: functions and classes, one test for each row."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice, product

from truegreen.testcode import terms
from truegreen.testcode.steps import Step
from truegreen.testcode.suite import pytest_plugins
from truegreen.testcode.suite.model import Test
from truegreen.testcode.suite.pytest_fixtures import IMPLICIT, TestRun, fixtures_in, option_of, wanted_by
from truegreen.testcode.suite.pytest_marks import cases_of, marks_in, short_name, table_of
from truegreen.testcode.symbolic.machine import Machine
from truegreen.testcode.symbolic.modules import Modules
from truegreen.testcode.symbolic.values import (
    Class,
    Closure,
    Fields,
    Mark,
    Scope,
    Value,
)
from truegreen.testcode.terms import Site, string_of

_MOST_ROWS = 5_000


@dataclass(frozen=True)
class Collecting:
    """From pytest's settings: how the names of tests start, and the fixtures that all of them use."""

    functions: tuple[str, ...]
    classes: tuple[str, ...]
    fixtures: tuple[str, ...]


class _File:
    def __init__(
        self, modules: Modules, path: str, module: Fields, rules: Collecting, wanted: set[str] | None
    ) -> None:
        self.modules, self.path, self.module, self.rules = modules, path, module, rules
        self.wanted, self.follows = wanted, True
        self.machine = Machine(modules, path)
        self.plugins = list(pytest_plugins.around(self.machine, path))
        self.option_defaults = pytest_plugins.option_defaults(self.machine, self.plugins)

    def tests(
        self,
        names: dict[str, Value],
        owners: tuple[Class, ...],
        marks: list[Mark],
        layers: list[dict[str, Closure]],
        lists_others: bool = True,
    ) -> Iterator[Test]:
        start = Site(self.path, 2)
        marks = marks_in(names.get("pytestmark"), start) + marks
        layers = [*layers, fixtures_in(self.machine, names)]
        if getattr(names.get("__test__"), "value", True) is False:
            return
        for name, value in list(names.items()):
            self.follows = self.follows if owners else self.wanted is None or name in self.wanted
            if not (self.follows or lists_others):
                continue
            value = (
                self.machine.force(value)
                if name.startswith(self.rules.functions + self.rules.classes)
                else value
            )
            if isinstance(value, Closure) and name.startswith("describe_"):
                yield from self._described(name, value, marks, layers)
            elif isinstance(value, Closure) and name.startswith(self.rules.functions):
                yield from self._rows(name, value, owners, [*value.marks, *marks], layers)
            elif isinstance(value, Class) and value not in owners and self._is_collected(name, value):
                inner = {k: v for one in value.lineage()[::-1] for k, v in one.members.items()}
                inherited = [mark for one in value.lineage() for mark in one.marks]
                yield from self.tests(inner, (*owners, value), inherited + marks, layers)

    def _described(
        self, title: str, block: Closure, marks: list[Mark], layers: list[dict[str, Closure]]
    ) -> Iterator[Test]:
        """pytest-describe takes each public function inside as a test."""
        scope = Scope({}, block.scope, kind="function")
        self.machine.execute(block.code.body, scope)
        marks, layers = [*block.marks, *marks], [*layers, fixtures_in(self.machine, scope.names)]
        for name, value in scope.names.items():
            if isinstance(value, Closure) and name.startswith("describe_"):
                yield from self._described(f"{title}::{name}", value, marks, layers)
            elif isinstance(value, Closure) and not name.startswith("_"):
                yield from self._rows(f"test_{title}::{name}", value, (), [*value.marks, *marks], layers)

    def _is_collected(self, name: str, value: Class) -> bool:
        is_case = any(base.text.endswith("TestCase") for base in value.foreign_bases())
        return is_case or (
            name.startswith(self.rules.classes) and not any("__init__" in c.members for c in value.lineage())
        )

    def _rows(
        self,
        name: str,
        test: Closure,
        owners: tuple[Class, ...],
        marks: list[Mark],
        layers: list[dict[str, Closure]],
    ) -> Iterator[Test]:
        if test.mark("fixture", "no test"):
            return
        machine, visible = self.machine, {key: one for layer in layers for key, one in layer.items()}
        first = [key for key, one in visible.items() if getattr(option_of(one, "autouse"), "value", False)]
        first += [
            str(string_of(one))
            for mark in marks
            if short_name(mark) == "usefixtures"
            for one in mark.arguments.values
        ]
        first += [key for key in (*self.rules.fixtures, *IMPLICIT) if key in visible]
        needed = [*first, *wanted_by(test)]
        for key in needed:  # grows as it is walked
            if key in visible:
                needed += [other for other in wanted_by(visible[key]) if other not in needed]
        generated = pytest_plugins.generated_tables(machine, [*self.plugins, self.module], needed)
        tables = [table_of(machine, mark) for mark in marks + generated if short_name(mark) == "parametrize"]
        for key in dict.fromkeys(needed):
            is_given = any({key, f"%{key}"} & table[0].values.keys() for table in tables if table)
            if key in visible and not is_given and (table := option_of(visible[key], "params")):
                tables.append(cases_of(machine, [f"%{key}"], table, visible[key].code.site))
        declared = (test.wraps or test).code.site
        site = Site(declared.path, declared.line)
        for cases in islice(product(*tables), _MOST_ROWS):
            given = {key: value for case in cases for key, value in case.values.items()}
            all_marks = marks + [mark for case in cases for mark in case.marks]
            run = TestRun(self.modules, self.path, layers, given, all_marks, self.option_defaults)
            owner = owners[-1] if owners else None
            body = partial(run.everything, test, owner, self.module, first)
            steps, is_whole = run.follow(body) if self.follows else ([], True)
            label = f"[{'-'.join(case.label for case in cases)}]" if cases else ""
            titles = (*(one.code.name for one in owners), name + label)
            tags = tuple(short_name(mark) for mark in all_marks if mark.name.startswith("pytest.mark."))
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
                body=test.code.site,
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


def _options(run: TestRun, marks: list[Mark]) -> dict[str, terms.Term]:
    given = [value for (name, level), value in run.ready.items() if name in IMPLICIT[:2] and level >= 0]
    given += [Fields(mark.arguments.named) for mark in marks if short_name(mark) == "browser_context_args"]
    options = {key: value for one in given for key, value in terms.fields_of(run.machine.freeze(one)).items()}
    return {
        key: value
        for key, value in options.items()
        if not key.startswith(("...", "record_", "headless", "executable"))
    }


def tests_in(
    modules: Modules, path: str, rules: Collecting, wanted: set[str] | None, lists_others: bool
) -> Iterator[Test]:
    """Those that are not `wanted` are left out, or with `lists_others` have no steps."""
    if isinstance(module := modules.load(path), Fields):
        file = _File(modules, path, module, rules, wanted)
        layers = [fixtures_in(file.machine, one.values) for one in file.plugins]
        yield from file.tests(module.values, (), [], layers, lists_others)
