"""Code that runs although we saw no test call it: a global set-up, or a helper behind a call that we lost."""

from collections.abc import Iterator
from functools import partial

from truegreen.testcode import terms
from truegreen.testcode.suite.model import Test
from truegreen.testcode.suite.running import Run
from truegreen.testcode.symbolic.machine import Machine
from truegreen.testcode.symbolic.modules import Modules
from truegreen.testcode.symbolic.values import Arguments, Class, Closure, Fields, Lazy, Value
from truegreen.testcode.terms import Site

TOP_LEVEL = "its top level"


def functions_in(modules: Modules, path: str) -> Iterator[tuple[str, Closure, Class | None]]:
    """By name. The default export has none."""
    module = modules.load(path)
    default = module.values.get("default") if isinstance(module, Fields) else module
    default = Machine(modules, path).force(default) if default else None
    for name, value in [("", default), *modules.scopes[path].names.items()]:
        if isinstance(value, Lazy) or (name and value is default and isinstance(value, Closure)):
            continue
        owner = value if isinstance(value, Class) else None
        inner = (
            value.members
            if isinstance(value, Class)
            else value.values
            if isinstance(value, Fields)
            else {name: value}
        )
        for key, one in inner.items() if name[:1] != "%" else ():
            if isinstance(one, Closure) and one.code.site.path == path:
                yield key, one, owner


def as_test(modules: Modules, name: str, function: Closure, owner: Class | None) -> Test:
    path = function.code.site.path
    run = Run(modules, path)
    steps, is_whole = run.follow(partial(_call, run, name, function, owner))
    title = name or "its default export"
    return Test(path, (title,), Site(path, function.code.site.line), steps, is_whole=is_whole, is_test=False)


def _call(run: Run, name: str, function: Closure, owner: Class | None) -> None:
    site, parameters = function.code.site, function.code.parameters[bool(owner and function.code.is_python) :]
    given: list[Value] = [
        terms.name("page" if one.name == "page" else f"argument{at}") for at, one in enumerate(parameters)
    ]
    method = (
        run.machine.member(run.machine.apply(owner, site, terms.name("page")), name) if owner else function
    )
    if isinstance(method, Closure):
        run.finish(method, Arguments(given, {}, site))


def top_level(modules: Modules, path: str) -> Test:
    """Callbacks given to other libraries, such as step definitions, show here."""
    steps = [step for step in modules.top_level.get(path, []) if step.kind != "call"]
    return Test(path, (TOP_LEVEL,), Site(path, 1), steps, is_test=False)
