"""`expect`, `assert` and a conditional throw, each as a checking step."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import msgspec

from truegreen.testcode import checks, terms
from truegreen.testcode.code import tree
from truegreen.testcode.steps import Check, Step
from truegreen.testcode.symbolic import browser
from truegreen.testcode.symbolic.values import Arguments, Builtin, Closure, Fields, Native, Promise, Value
from truegreen.testcode.terms import Site, Term, canonical

if TYPE_CHECKING:
    from truegreen.testcode.symbolic.machine import Machine


def record(
    machine: Machine, name: str, made: list[Check], options: dict[str, Term], site: Site
) -> list[Step]:
    return [
        machine.record("check", name, check.subject, site, (), options, _traced(machine, check, site))
        for check in made
    ]


def _traced(machine: Machine, check: Check, site: Site) -> Check:
    paths = {part.site.path for part in (check.expected, *check.expected.parts) if part.site} - {site.path}
    source = next(filter(machine.modules.is_the_apps, sorted(paths)), "")
    return msgspec.structs.replace(check, borrowed_from=source) if source else check


def _dated(machine: Machine, made: list[Check], value: Term) -> list[Check]:
    """Two reads of one element look alike, so a check notes which precede the latest action."""
    if all(term.moment in (None, machine.moment) for term in (value, *(check.expected for check in made))):
        return made
    dated = []
    for check in made:
        whole = value if len(made) == 1 else check.subject
        sides = {id(part): part for term in (whole, check.expected) for part in terms.inside(term)}
        reads = [part for part in sides.values() if part.op == "call" and part.parts[0].op == "locator"]
        stale = tuple(read.moment < machine.moment for read in reads if read.moment is not None)
        dated.append(msgspec.structs.replace(check, stale=stale) if any(stale) else check)
    return dated


def record_assert(machine: Machine, condition: Term, site: Site, name: str = "assert") -> None:
    made = checks.of_condition(condition)
    made = [checks.by_truth(check) for check in made] if machine.frame.is_python else made
    record(machine, name, _dated(machine, made, condition), {}, site)


def record_raising(machine: Machine, manager: Term, site: Site) -> None:
    """`with pytest.raises(...)`."""
    expected = terms.listed(manager.parts[1:], site) if manager.parts[2:] else manager.parts[-1]
    record(machine, "raises", [Check(terms.name("the block"), "", "raises", expected)], {}, site)


@contextmanager
def softened(machine: Machine) -> Iterator[None]:
    start = len(machine.steps)
    yield
    for step in machine.steps[start:]:
        step.check = step.check and msgspec.structs.replace(step.check, soft=True)


def record_failure(machine: Machine, site: Site) -> None:
    """`if (x) throw` asserts that x is false."""
    guards = machine.guards
    if guards and guards[-1].kind == "if" and guards[-1].term is not tree.RAN_OUT.term:
        machine.guards = guards[:-1]
        record_assert(machine, terms.negation(guards[-1].term), site, "throw")
        machine.guards = guards
    elif not any(guard.kind == "recovery" for guard in guards):
        record_assert(machine, terms.FALSE, site, "throw")


@dataclass(frozen=True)
class Expect(Native):
    label = "expect"
    is_soft: bool = False
    timeout: Term | None = None
    matchers: dict[str, Value] = field(default_factory=dict)

    def call(self, machine: Machine, arguments: Arguments) -> Value:
        return _Expectation(self, arguments.get(0, "actual"))

    def member(self, machine: Machine, name: str) -> Value:
        if name == "soft":
            return replace(self, is_soft=True)
        methods = {"poll": self._poll, "configure": self._configure, "extend": self._extend}
        method = methods.get(name, _set_options if name == "set_options" else None)
        return Builtin(method) if method else super().member(machine, name)

    def _poll(self, machine: Machine, arguments: Arguments) -> Value:
        timeout = terms.fields_of(machine.freeze(arguments.get(1))).get("timeout", self.timeout)
        with machine.guarded("retry", terms.name("poll"), arguments.site):
            value = machine.awaited(machine.apply(arguments.get(0), arguments.site))
        return _Expectation(replace(self, timeout=timeout), value, is_polled=True)

    def _configure(self, machine: Machine, arguments: Arguments) -> Value:
        options = terms.fields_of(machine.freeze(arguments.get(0)))
        is_soft = options["soft"].text != "false" if "soft" in options else self.is_soft
        return replace(self, is_soft=is_soft, timeout=options.get("timeout", self.timeout))

    def _extend(self, machine: Machine, arguments: Arguments) -> Value:
        if isinstance(added := arguments.get(0), Fields):
            self.matchers.update({name: machine.member(added, name) for name in added.values})
        return self


def _set_options(machine: Machine, arguments: Arguments) -> Value:
    machine.record("limit", "expecttimeout", machine.freeze(arguments.get(0, "timeout")), arguments.site)
    return terms.UNDEFINED


@dataclass(frozen=True)
class _Expectation(Native):
    expect: Expect
    subject: Value
    negated: bool = False
    is_polled: bool = False

    def member(self, machine: Machine, name: str) -> Value:
        if name == "not":
            return _Expectation(self.expect, self.subject, not self.negated, self.is_polled)
        if name in ("resolves", "rejects"):
            outcome = machine.freeze(machine.awaited(self.subject))
            return replace(self, subject=terms.operation(name, outcome) if name == "rejects" else outcome)
        return Builtin(lambda machine, arguments: self._match(machine, name, arguments))

    def _match(self, machine: Machine, written: str, given: Arguments) -> Value:
        matcher = written.removeprefix("not_")
        negated, site = self.negated != (matcher != written), given.site
        if canonical(matcher) == "topass":
            return self._until_it_passes(machine, given)
        subject, custom = machine.freeze(self.subject), self.expect.matchers.get(matcher)
        if checks.polls(matcher) or canonical(matcher) == "tomatchsnapshot":
            arguments, options = browser.frozen_arguments(machine, given)
        else:
            arguments, options = [machine.freeze(value) for value in given.values], {}
        if (
            arguments
            and terms.method_of(arguments[0]) in ("sort", "reverse")
            and arguments[0].parts[0] is subject
        ):
            subject = arguments[0]  # both work in place, so this is one list
        if self.expect.timeout and (checks.polls(matcher) or self.is_polled):
            options.setdefault("timeout", self.expect.timeout)
        if isinstance(custom, Closure):
            made = [self._custom(machine, custom, given, negated)]
        else:
            made = checks.of_matcher(subject, matcher, arguments, options, negated)
        waits = self.is_polled or (
            custom.code.is_async if isinstance(custom, Closure) else checks.polls(matcher)
        )
        made = [msgspec.structs.replace(one, soft=self.expect.is_soft, polls=waits) for one in made]
        steps = record(machine, written, _dated(machine, made, subject), options, site)
        return machine.promised(terms.UNDEFINED, *steps) if waits else terms.UNDEFINED

    def _custom(self, machine: Machine, matcher: Closure, given: Arguments, negated: bool) -> Check:
        """A matcher of the suite's own is judged by what it passes on, not by its name."""
        own = Closure(
            matcher.code, matcher.scope, Fields({"isNot": terms.const(negated)}, rest=(terms.name("this"),))
        )
        result = machine.awaited(machine.apply(own, given.site, self.subject, *given.values))
        return Check(
            machine.freeze(self.subject),
            "",
            "satisfies",
            machine.freeze(machine.member(result, "pass")),
            negated,
        )

    def _until_it_passes(self, machine: Machine, given: Arguments) -> Value:
        promise, start = Promise(), len(machine.steps)
        timeout = terms.fields_of(machine.freeze(given.get(0))).get("timeout", terms.const(0))
        outside, machine.promises = machine.promises, (*machine.promises, promise)
        with machine.guarded("retry", terms.operation("toPass", timeout), given.site):
            machine.awaited(machine.apply(self.subject, given.site))
        machine.promises, promise.steps = outside, machine.steps[start:]
        return promise
