"""The interpreter's state: the steps so far, and what stands around the next one."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from functools import reduce
from typing import TYPE_CHECKING, Any

from truegreen.testcode import terms
from truegreen.testcode.code.tree import Node
from truegreen.testcode.steps import Check, Guard, GuardKind, Step, StepKind
from truegreen.testcode.symbolic import calls, expressions, freezing, loops, members, statements
from truegreen.testcode.symbolic.values import Arguments, Items, Lazy, Promise, Scope, TooLong, Value
from truegreen.testcode.terms import Site, Term

if TYPE_CHECKING:
    from truegreen.testcode.symbolic.modules import Modules

_WORK_PER_RUN = 50_000  # calls and turns of loops
_UNSURE = ("if", "each", "retry", "callback", "recovery")
_MISSING: Any = object()


@dataclass(slots=True)
class Frame:
    """One call of a function."""

    is_python: bool
    is_async: bool = False
    depth: int = 0
    returns: list[tuple[Term | None, Value]] = field(default_factory=list)  # each with its condition
    on_yield: Callable[[Value], object] | None = None
    exits: list[tuple[Guard, ...]] | None = None  # what stood around each way out of the loop being watched


class Machine:
    """One run: of a module's top level, or of a test. What a run changes in shared values can be undone."""

    def __init__(self, modules: Modules, path: str) -> None:
        self.modules: Modules = modules
        self.path = path
        self.steps: list[Step] = []
        self.guards: tuple[Guard, ...] = ()
        self.callers: tuple[Site, ...] = ()
        self.promises: tuple[Promise, ...] = ()
        self.frame = Frame(path.endswith(".py"))
        self.active: list[Node] = []  # the functions being called
        self.statement = Site(path, 1)
        self.moment = 0
        self.pages = 0
        self.in_browser = False
        self.collector: Any = None  # takes the tests that a file declares
        self._work = 0
        self._journal: list[tuple[Any, Any, Any]] = []

    # The interpreter's parts call each other through these.
    evaluate = expressions.evaluate
    assign = expressions.assign
    execute = statements.execute
    for_each = loops.for_each
    call = calls.call

    def member(self, value: Value, name: str) -> Value:
        return members.member(self, value, name)

    def freeze(self, value: Value) -> Term:
        return value if type(value) is Term else freezing.freeze(self, value)

    def branch(self) -> Machine:
        """A run that goes on from here, and leaves this one as it is."""
        other = copy(self)
        other.steps, other.active, other._work = self.steps[:], [], 0
        other.guards, other.callers, other.promises = (), (), ()
        return other

    def apply(self, callee: Value, site: Site, *values: Value) -> Value:
        return self.call(callee, Arguments(list(values), {}, site))

    def work(self) -> None:
        self._work += 1
        if self._work > _WORK_PER_RUN:
            raise TooLong

    def record(
        self,
        kind: StepKind,
        name: str,
        subject: Term,
        site: Site,
        arguments: tuple[Term, ...] = (),
        options: dict[str, Term] | None = None,
        check: Check | None = None,
    ) -> Step:
        step = Step(
            kind, name, subject, arguments, options or {}, site, self.guards, self.callers, self.promises
        )
        step.check = check
        self.steps.append(step)
        self.moment += kind == "action"
        return step

    def promised(self, value: Value, *steps: Step) -> Value:
        """Playwright returns a promise, except in Python's synchronous API."""
        if self.frame.is_python and not self.frame.is_async:
            return value
        promise = Promise(value, list(steps))
        for step in steps:
            step.promises += (promise,)
        return promise

    def awaited(self, value: Value) -> Value:
        while isinstance(value, Promise):
            value.is_awaited = True
            for inner in value.inner:
                self.awaited(inner)
            value = value.value
        return value

    @contextmanager
    def guarded(self, kind: GuardKind, term: Term, site: Site) -> Iterator[None]:
        outside = self.guards
        self.guards += (Guard(kind, term, site),)
        try:
            yield
        finally:
            self.guards = outside

    def condition_since(self, depth: int) -> Term | None:
        """What must hold for this line to run, beyond the first `depth` guards."""
        if len(self.guards) <= depth:
            return None
        unsure = [guard.cause or guard.term for guard in self.guards[depth:] if guard.kind in _UNSURE]
        return reduce(lambda a, b: terms.operation("and", a, b), unsure) if unsure else None

    def inner_scope(self, scope: Scope) -> Scope:
        return Scope({}, scope, len(self.guards))

    def force(self, value: Value) -> Value:
        while isinstance(value, Lazy):
            if value.value is None:
                value.value = terms.name("a circular import")
                value.value = value.load()
            value = value.value
        return value

    def put(self, names: dict[str, Value], name: str, value: Value, depth: int) -> None:
        old = names.get(name, _MISSING)
        self._journal.append((names, name, old))
        if (
            isinstance(old, Term)
            and isinstance(value, Term)
            and old.text not in ("unset", "undefined", "null")
        ):
            condition = self.condition_since(depth)
            value = terms.choice(condition, value, old) if condition else value
        names[name] = value

    def edited(self, items: Items) -> list[Value]:
        """The list, about to be changed in place."""
        self._journal.append((items.items, slice(None), items.items[:]))
        return items.items

    def append(self, items: Items, value: Value) -> None:
        self._journal.append((items.items, slice(len(items.items), None), []))
        condition = self.condition_since(items.depth)
        items.items.append(terms.operation("maybe", condition, self.freeze(value)) if condition else value)

    @contextmanager
    def undone(self) -> Iterator[None]:
        """Or a counter in a helper would make each test depend on those before it."""
        start = len(self._journal)
        try:
            yield
        finally:
            while len(self._journal) > start:
                container, key, old = self._journal.pop()
                if old is _MISSING:
                    container.pop(key, None)
                else:
                    container[key] = old
