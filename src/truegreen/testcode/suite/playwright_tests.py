"""Playwright Test: `test` with its groups, hooks and fixtures."""

import re
from collections import Counter
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby

from truegreen.testcode import terms
from truegreen.testcode.code import tree
from truegreen.testcode.steps import Guard, Step
from truegreen.testcode.suite.model import Test
from truegreen.testcode.suite.running import Run
from truegreen.testcode.symbolic import operators
from truegreen.testcode.symbolic.assertions import Expect
from truegreen.testcode.symbolic.machine import Machine
from truegreen.testcode.symbolic.modules import Modules
from truegreen.testcode.symbolic.values import (
    Arguments,
    Builtin,
    Closure,
    Fields,
    Items,
    Native,
    Promise,
    Value,
)
from truegreen.testcode.terms import Site, Term

_SWITCHES = ("skip", "fixme", "fail", "only")
_HOOKS = ("beforeAll", "beforeEach", "afterEach", "afterAll")
_LIMITS = ("timeout", "retries", "actionTimeout", "navigationTimeout")
_WITHOUT_MEANING = ("trace", "video", "screenshot", "headless")


@dataclass(eq=False)
class _Group:
    titles: tuple[str, ...] = ()
    parent: "_Group | None" = None
    tags: tuple[str, ...] = ()
    hooks: list[tuple[str, Closure]] = field(default_factory=list)
    settings: list[Step] = field(default_factory=list)
    options: dict[str, Value] = field(default_factory=dict)

    def lineage(self) -> list["_Group"]:
        return [*(self.parent.lineage() if self.parent else []), self]


@dataclass
class _Collector:
    group: _Group = field(default_factory=_Group)
    declared: list[tuple[_Group, Closure, "TestFunction", Site]] = field(default_factory=list)


@dataclass(frozen=True)
class TestFunction(Native):
    """`words` are those after `test`, as in test.describe.skip. Later fixtures override earlier ones."""

    expect: Expect
    fixtures: tuple[Fields, ...] = ()
    words: tuple[str, ...] = ()
    label = "test"

    def member(self, machine: Machine, name: str) -> Value:
        return self.expect if name == "expect" else replace(self, words=(*self.words, name))

    def call(self, machine: Machine, arguments: Arguments) -> Value:
        words, collector = self.words, machine.collector
        body = next((one for one in reversed(arguments.values) if isinstance(one, Closure)), None)
        if words == ("extend",):
            added = arguments.get(0)
            return replace(
                self, words=(), fixtures=self.fixtures + ((added,) if isinstance(added, Fields) else ())
            )
        if words == ("info",):
            return _Info()
        if words[:1] == ("step",):
            return _step(machine, arguments, is_skipped="skip" in words)
        start = len(machine.steps)
        if words[-1:] in (("configure",), ("use",)):
            _configure(machine, arguments, is_use=words[-1] == "use")
        elif body and words and words[0] in _HOOKS:
            if collector:
                collector.group.hooks.append((words[0], body))
        elif body and (words[:1] == ("describe",) or body is not arguments.get(0)):
            return self._declare(machine, arguments, body)
        elif words:
            _modify(machine, words[-1], arguments)
        if collector:
            collector.group.settings += machine.steps[start:]
            del machine.steps[start:]
        return terms.UNDEFINED

    def _declare(self, machine: Machine, arguments: Arguments, body: Closure) -> Value:
        if not (collector := machine.collector):
            return terms.UNDEFINED
        site = Site(arguments.site.path, arguments.site.line)
        title, details = (
            terms.NOTHING if one is body else machine.freeze(one) for one in map(arguments.get, (0, 1))
        )
        tags = tuple(str(tag.value) for tag in terms.items_of(terms.fields_of(details).get("tag")))
        titles = (terms.string_of(title) or title.text.strip("`"),) * (title is not terms.NOTHING)
        group = _Group(titles, collector.group, tags)
        group.settings = [_switch(word, terms.TRUE, site) for word in self.words if word in _SWITCHES]
        if self.words[:1] == ("describe",):
            collector.group = group
            machine.apply(body, arguments.site)
            collector.group = group.parent
        else:
            group.settings += [_declared_under(guard) for guard in machine.guards if guard.kind != "each"]
            group.settings += [_row_of(guard) for guard in machine.guards if guard.kind == "each"]
            collector.declared.append((group, body, self, site))
        return terms.UNDEFINED


def _switch(name: str, condition: Term, site: Site) -> Step:
    return Step("switch", name, condition, (), {}, site)


def _declared_under(guard: Guard) -> Step:
    return _switch(
        "a condition", terms.negation(guard.term) if guard.kind == "if" else terms.TRUE, guard.site
    )


def _row_of(guard: Guard) -> Step:
    """A table that we could not work out."""
    return Step("call", "for each row of", terms.NOTHING, (guard.term,), {}, guard.site)


def _step(machine: Machine, arguments: Arguments, is_skipped: bool) -> Value:
    if is_skipped:
        with machine.guarded("never", terms.NOTHING, arguments.site):
            return machine.apply(arguments.get(1), arguments.site)
    if timeout := terms.fields_of(machine.freeze(arguments.get(2))).get("timeout"):
        machine.record("wait", "step", terms.name("test"), arguments.site, (), {"timeout": timeout})
    result = machine.apply(arguments.get(1), arguments.site, _Info())
    return result if isinstance(result, Promise) else Promise(result)


def _configure(machine: Machine, arguments: Arguments, is_use: bool) -> None:
    given = arguments.get(0)
    for name, value in given.values.items() if isinstance(given, Fields) else ():
        if name in _LIMITS:
            machine.record("limit", name.lower(), machine.freeze(value), arguments.site)
        elif is_use and machine.collector and name not in _WITHOUT_MEANING:
            machine.collector.group.options[name] = value


def _modify(machine: Machine, word: str, arguments: Arguments) -> None:
    given = arguments.get(0)
    if word == "setTimeout":
        machine.record("limit", "timeout", machine.freeze(given), arguments.site)
    elif word in (*_SWITCHES, "slow"):
        if isinstance(given, Closure):
            names = {name: terms.name(name) for name in _wanted(given)}
            given = machine.apply(given, arguments.site, Fields({**names}))
        known = operators.truth(machine, given) if arguments.values else True
        if known is not False:
            condition = terms.TRUE if known else machine.freeze(given)
            machine.record("limit" if word == "slow" else "switch", word, condition, arguments.site)


class _Info(Native):
    label = "testInfo"

    def member(self, machine: Machine, name: str) -> Value:
        def modify(machine: Machine, arguments: Arguments) -> Value:
            _modify(machine, name, arguments)
            return terms.UNDEFINED

        return (
            Builtin(modify) if name in (*_SWITCHES, "slow", "setTimeout") else super().member(machine, name)
        )


def _wanted(closure: Closure) -> list[str]:
    target = closure.code.parameters[0].target if closure.code.parameters else None
    keys = [key for key, _ in target.entries] if isinstance(target, tree.Mapping) else []
    return [str(key.term.value) for key in keys if isinstance(key, tree.Literal)]


class _TestRun(Run):
    def __init__(self, modules: Modules, path: str, fixtures: tuple[Fields, ...]) -> None:
        super().__init__(modules, path)
        self.layers = fixtures
        self.ready: dict[tuple[str, int], Value] = {}

    def branch(self) -> "_TestRun":
        other = copy(self)
        other.machine, other.teardown, other.ready = self.machine.branch(), self.teardown[:], dict(self.ready)
        return other

    def before(self, groups: list[_Group]) -> None:
        for layer in self.layers:
            for name, defined in layer.values.items():
                if (
                    isinstance(defined, Items)
                    and defined.items
                    and "auto: true" in self.machine.freeze(defined.items[-1]).text
                ):
                    self.fixture(name, len(self.layers))
        self.hooks(groups, _HOOKS[:2])

    def test(self, groups: list[_Group], body: Closure) -> None:
        self.run(body)
        self.hooks(groups[::-1], _HOOKS[2:])

    def hooks(self, groups: list[_Group], phases: tuple[str, ...]) -> None:
        for hook in [
            hook for phase in phases for group in groups for when, hook in group.hooks if when == phase
        ]:
            self.run(hook)

    def run(self, closure: Closure, *more: Value, own: tuple[str, int] = ("", 0)) -> None:
        """A fixture that asks for its own name gets the one that it overrides."""
        given = {
            name: self.fixture(name, own[1] if name == own[0] else len(self.layers))
            for name in _wanted(closure)
        }
        fixtures = Fields(given, rest=() if given else (terms.name("fixtures"),))
        self.finish(closure, Arguments([fixtures, *more, _Info()], {}, closure.code.site))

    def fixture(self, name: str, below: int) -> Value:
        level = next((at for at in reversed(range(below)) if name in self.layers[at].values), -1)
        if (name, level) not in self.ready:
            self.ready[name, level] = terms.name(name)
            self.ready[name, level] = self._made(name, level) if level >= 0 else self.built_in(name)
        return self.ready[name, level]

    def _made(self, name: str, level: int) -> Value:
        defined = self.machine.force(self.layers[level].values[name])
        if (
            isinstance(defined, Items)
            and len(defined.items) == 2
            and isinstance(options := defined.items[1], Fields)
        ):
            if timeout := options.values.get("timeout"):
                self.machine.record(
                    "limit", "fixturetimeout", self.machine.freeze(timeout), options.site or Site("", 0)
                )
            if options.values.keys() & {"scope", "auto", "option", "timeout", "box", "title"}:
                defined = defined.items[0]
        if not isinstance(defined, Closure):
            return defined
        closure = defined

        def run(hand_over: Callable[[Value], None]) -> None:
            def use(machine: Machine, arguments: Arguments) -> Value:
                hand_over(arguments.get(0))
                return terms.UNDEFINED

            self.run(closure, Builtin(use), own=(name, level))

        return self.set_up(run)


def provided() -> dict[str, Value]:
    expect = Expect()

    def merge(machine: Machine, arguments: Arguments) -> Value:
        layers = (
            layer for one in arguments.values if isinstance(one, TestFunction) for layer in one.fixtures
        )
        return TestFunction(expect, tuple(dict.fromkeys(layers)))

    def define_config(machine: Machine, arguments: Arguments) -> Value:
        return machine.apply(terms.name("dict"), arguments.site, *arguments.values)

    functions = {
        "mergeTests": merge,
        "defineConfig": define_config,
        "mergeExpects": lambda machine, _: expect,
    }
    exported: dict[str, Value] = {"test": TestFunction(expect), "expect": expect}
    # Other runners drive Playwright too, and give these names without an import.
    unimported: dict[str, Value] = {
        f"%{word}": TestFunction(expect, (), (word,)) for word in ("describe", *_HOOKS)
    }
    unimported |= {"%test": exported["test"], "%it": exported["test"], "%expect": expect}
    return exported | unimported | {name: Builtin(function) for name, function in functions.items()}


def tests_in(modules: Modules, path: str) -> list[Test]:
    collector = _Collector()
    modules.load(path, collector)
    at_site = Counter(site for *_, site in collector.declared)
    tests = []
    if not collector.declared:  # such hooks serve the files that import this one
        run = _TestRun(modules, path, ())
        steps, is_whole = run.follow(partial(run.hooks, [collector.group], _HOOKS))
        return [Test(path, ("its hooks",), Site(path, 1), steps, is_whole=is_whole, is_test=False)] * bool(
            steps
        )
    # The tests of one group share all that runs before them.
    for (parent, fixtures), declared in groupby(
        collector.declared, lambda one: (one[0].parent, one[2].fixtures)
    ):
        groups = parent.lineage() if parent else []
        options = {name: value for one in groups for name, value in one.options.items()}
        start = _TestRun(modules, path, (*fixtures, Fields(options)))
        own = {name for layer in fixtures for name in layer.values}
        frozen = {name: start.machine.freeze(value) for name, value in options.items() if name not in own}
        with start.machine.undone():
            is_ready = start.attempt(partial(start.before, groups))
            for group, body, _, site in declared:
                run = start.branch()
                steps, is_whole = run.follow(partial(run.test, groups, body))
                titles = tuple(title for one in (*groups, group) for title in one.titles)
                tags = (
                    *(tag for one in (*groups, group) for tag in one.tags),
                    *re.findall(r"@[\w-]+", " ".join(titles)),
                )
                settings = [step for one in (*groups, group) for step in one.settings]
                row = site if at_site[site] > 1 else None
                is_whole, code = is_ready and is_whole, body.code.site
                tests.append(
                    Test(path, titles, site, settings + steps, tags, frozen, row, is_whole, body=code)
                )
    return tests
