"""Runs one test's code, with its fixtures set up before and torn down after."""

from collections.abc import Callable

from truegreen.testcode import terms
from truegreen.testcode.steps import Step
from truegreen.testcode.symbolic import browser
from truegreen.testcode.symbolic.machine import Machine
from truegreen.testcode.symbolic.modules import Modules
from truegreen.testcode.symbolic.values import Arguments, Closure, Value


class Run:
    def __init__(self, modules: Modules, path: str) -> None:
        self.machine = Machine(modules, path)
        self.teardown: list[Step] = []

    def follow(self, body: Callable[[], object]) -> tuple[list[Step], bool]:
        """The steps, and whether that is all of them."""
        with self.machine.undone():
            is_whole = self.attempt(body)
        return self.machine.steps + self.teardown, is_whole

    def attempt(self, body: Callable[[], object]) -> bool:
        try:
            body()
        except Exception:
            # Too long, too deep, or code that we trip over: it must cost neither the other tests nor a pass.
            return False
        return True

    def finish(self, closure: Closure, arguments: Arguments) -> Value:
        result = self.machine.awaited(self.machine.call(closure, arguments))
        browser.record_unknown(self.machine, result, arguments.site)
        return result

    def set_up(self, fixture: Callable[[Callable[[Value], None]], object]) -> Value:
        """`fixture` hands its value over midway. The steps after that belong to the end of the test."""
        machine = self.machine
        handed: list[tuple[Value, int, int]] = []
        fixture(lambda value: handed.append((value, len(machine.steps), machine.moment)))
        if not handed:
            return terms.UNDEFINED
        _, position, machine.moment = handed[-1]
        self.teardown[:0] = machine.steps[position:]
        del machine.steps[position:]
        return next((value for value, _, _ in handed if value is not terms.UNDEFINED), terms.UNDEFINED)

    def built_in(self, name: str) -> Value:
        self.machine.pages += name == "page"
        return terms.name(f"page{self.machine.pages}" if name == "page" and self.machine.pages > 1 else name)
