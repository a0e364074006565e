"""What a conftest.py does to a test from outside: ignore, drop or mark it, or rewrite its outcome."""

import posixpath
from fnmatch import fnmatch
from functools import partial

from truegreen.testcode import terms
from truegreen.testcode.project import within
from truegreen.testcode.steps import Step
from truegreen.testcode.suite import pytest_marks, pytest_plugins
from truegreen.testcode.suite.model import Test
from truegreen.testcode.suite.running import Run
from truegreen.testcode.symbolic import calls
from truegreen.testcode.symbolic.machine import Machine
from truegreen.testcode.symbolic.modules import Modules
from truegreen.testcode.symbolic.values import (
    Arguments,
    Builtin,
    Closure,
    Fields,
    Items,
    Paused,
    Value,
    wrapped,
)
from truegreen.testcode.terms import Site

SEES_ALL = "pytest_collection_modifyitems"
_HOOKS = (
    *(
        SEES_ALL,
        "pytest_ignore_collect",
        "pytest_runtest_setup",
        "pytest_runtest_call",
    ),
    *("pytest_runtest_makereport", "pytest_sessionfinish", "pytest_pyfunc_call", "pytest_configure"),
)
_LIMITS = {"reruns =": ("retries", 1), "timeout =": ("timeout", 1_000)}  # set on config.option
_OVERRULING = ("outcome =", "exitstatus =", "wasxfail =", "force_result", "markexpr =", "keyword =")


def applied(modules: Modules, test: Test, collection_hooks: list[str]) -> Test:
    plugins = pytest_plugins.around(Machine(modules, test.path), test.path)
    above = [one.module for one in plugins if one.module in modules.project.paths]
    for path in dict.fromkeys(above + collection_hooks):
        if not isinstance(conftest := modules.load(path), Fields):
            continue
        test.steps[:0] = _ignoring(Machine(modules, path), conftest, test.path)
        for name in _HOOKS if path in above else (SEES_ALL,):
            if isinstance(hook := conftest.values.get(name), Closure):
                run = Run(modules, path)
                steps, _ = run.follow(partial(_call, run, hook, test))
                test.steps[:0] = [one for one in map(_as_switch, steps) if one.kind in ("switch", "limit")]
    return test


def _ignoring(machine: Machine, conftest: Fields, path: str) -> list[Step]:
    folder = posixpath.dirname(conftest.module)
    return [
        Step(
            "switch",
            key,
            terms.TRUE if part is entry else entry,
            (),
            {},
            part.site or Site(conftest.module, 1),
        )
        for key in ("collect_ignore", "collect_ignore_glob")
        for entry in terms.items_of(machine.freeze(conftest.values.get(key, Items([]))))
        for part in terms.inside(entry)
        if (text := terms.string_of(part)) and fnmatch(f"{path}/", f"{within(folder, text)}/*")
    ]


def _as_switch(step: Step) -> Step:
    if step.kind == "call" and step.name in _OVERRULING:
        return Step("switch", "a hook that overrules the result", terms.TRUE, (), {}, step.site, step.guards)
    if step.kind == "call" and step.name in _LIMITS:
        name, scale = _LIMITS[step.name]
        given = step.arguments[0]
        amount = terms.const(number * scale, given.site) if (number := terms.number_of(given)) else given
        return Step("limit", name, amount, (), {}, step.site, step.guards)
    return step


def _call(run: Run, hook: Closure, test: Test) -> None:
    def closest(machine: Machine, arguments: Arguments) -> Value:
        name = terms.string_of(arguments.get(0))
        return terms.name("a mark") if name is None or name in test.tags else terms.NULL

    name, site = test.titles[-1], hook.code.site
    facts = {
        "name": name,
        "originalname": name.partition("[")[0],
        "nodeid": "::".join([test.path, *test.titles]),
    }
    item = Fields({key: terms.const(value) for key, value in facts.items()}, rest=(terms.name("item"),))
    item.values |= dict.fromkeys(("path", "fspath"), terms.const(f"/{test.path}"))
    item.values |= {
        "keywords": wrapped([*test.tags, *test.titles], site),
        "get_closest_marker": Builtin(closest),
    }
    item.values["add_marker"] = Builtin(pytest_marks.add_marker)
    items = Items([item])
    known: dict[str, Value] = {"item": item, "items": items, "collection_path": item.values["path"]}
    given = {one.name: known.get(one.name) or terms.name(one.name) for one in hook.code.parameters}
    result = run.finish(hook, Arguments([], given, site))
    if isinstance(result, Paused):
        calls.resume(run.machine, result, lambda _: None)
    elif hook.code.name == "pytest_ignore_collect" and getattr(result, "text", "") not in ("null", "false"):
        run.machine.record("switch", hook.code.name, run.machine.freeze(result), site)
    if item not in items.items:
        condition = terms.TRUE if items.is_exact else terms.name("the hook's condition")
        run.machine.record("switch", hook.code.name, condition, Site(site.path, site.line))
