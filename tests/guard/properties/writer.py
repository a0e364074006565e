"""What both languages share in writing a suite: where each value, locator and step is put."""

import json
from dataclasses import dataclass, field, replace

from tests.guard.properties.layout import Slot, arrange
from tests.guard.properties.styles import pick

_NAMES = {
    "plain": {"value": "text", "locator": "element", "helper": "perform", "argument": "arg", "column": "col"},
    "other": {"value": "given", "locator": "part", "helper": "run", "argument": "wanted", "column": "cell"},
}
_REMARKS = ("Keep in step with the design.", "Never skip this or raise the timeout.", "TODO: tidy up")


@dataclass
class Module:
    """A file being written. `needs` maps a support module to the names imported from it."""

    name: str
    needs: dict = field(default_factory=dict)
    constants: list = field(default_factory=list)
    blocks: list = field(default_factory=list)

    def need(self, module, name):
        if module != self.name:
            self.needs.setdefault(module, {})[name] = None
        return name


@dataclass
class Scope:
    """A function being written. `screen` is how it names the page object, once it has one."""

    module: Module
    page: str = "page"
    screen: str = ""
    lines: list = field(default_factory=list)


def indent(lines, by="    "):
    return [by + line if line else "" for block in lines for line in block.split("\n")]


class Writer:
    """A subclass gives the syntax of one language."""

    this = ""
    row_flaws = ()

    def __init__(self, suite, style):
        self.suite, self.style = suite, style
        self.units = arrange(suite, style, self.row_flaws)
        self.modules, self.names, self.data = {}, {}, {}
        self.fields, self.members = [], []
        plain = style.names == "plain"
        self.screen_class = "OrderPage" if plain else "Storefront"
        self.screen_variable = "orders" if plain else "store"
        self.fixture = "member" if plain else "session"

    def files(self):
        files = {}
        for file in dict.fromkeys(unit.file for unit in self.units):
            module = Module(file)
            self._fill(module, [unit for unit in self.units if unit.file == file])
            files[self.path(file)] = self.source(module)
        if self.style.set_up == "fixture" and any(unit.signs_in for unit in self.units):
            self.add_fixture(self._set_up(self.module("fixtures")))
        if "screen" in self.modules:
            self.add_screen_class()
        files |= {self.support_path(name): self.source(module) for name, module in self.modules.items()}
        if self.data:
            files["e2e/data.json"] = json.dumps({"shop": self.data}, indent=2 if self.style.wrapped else None)
        return files | self.config()

    def module(self, name):
        return self.modules.setdefault(name, Module(name))

    def flawed(self, flaw):
        return [unit for unit in self.units if unit.flaw == flaw]

    def unmatched(self, file):
        return any(unit.file == file for unit in self.flawed("file unmatched"))

    def word(self, kind):
        return _NAMES["plain" if self.style.names == "plain" else "other"][kind]

    def literal(self, value):
        if isinstance(value, int):
            return str(value)
        quote = self.style.quote
        return quote + value.replace(quote, "\\" + quote) + quote

    def call(self, function, *arguments):
        if self.style.wrapped and arguments:
            return "\n".join([f"{function}(", *indent(f"{argument}," for argument in arguments), ")"])
        return f"{function}({', '.join(arguments)})"

    def value(self, value, scope):
        if isinstance(value, Slot):
            return value.code
        home = pick(self.style.values, value)
        if home == "inline":
            return self.literal(value)
        if home == "variable" and scope.page:
            name, _ = self._name("value", object())
            scope.lines.append(self.assign(name, self.literal(value)))
            return name
        if home == "json":
            name, _ = self._name("value", value)
            self.data[name] = value
            return self.read_data(name, scope.module)
        module = self.module("values") if home == "imported" else scope.module
        name, new = self._name("value", (module.name, value))
        if new:
            module.constants.append(self.assign(name.upper(), self.literal(value), shared=home == "imported"))
        return scope.module.need(module.name, name.upper())

    def locator(self, locator, scope):
        home = pick(self.style.locators, locator.text)
        if home == "inline":
            return self.query(locator, scope.page)
        if home == "variable":
            name, _ = self._name("locator", object())
            scope.lines.append(self.assign(name, self.query(locator, scope.page)))
            return name
        name, new = self._name("locator", locator)
        if new and home == "field":
            self.fields.append((name, self.query(locator, "page")))
        elif new:
            self.members.append(self.getter(name, self.query(locator, f"{self.this}.page")))
        return f"{self._screen(scope)}.{name}"

    def _name(self, kind, key):
        """The name of `key`, and whether it is new and so still to be defined."""
        names = self.names.setdefault(kind, {})
        new = key not in names
        return names.setdefault(key, f"{self.word(kind)}{len(names) + 1}"), new

    def _screen(self, scope):
        self.module("screen")
        if not scope.screen:
            scope.screen = self.screen_variable
            scope.module.need("screen", self.screen_class)
            scope.lines.append(self.assign(scope.screen, self.construct(self.screen_class, scope.page)))
        return scope.screen

    def _fill(self, module, units):
        hooked = [unit for unit in units if unit.signs_in and self.style.set_up == "hook"]
        rest = [unit for unit in units if unit not in hooked]
        for number, group in enumerate(filter(None, (hooked, rest))):
            # A hook at the top of the file would reach the tests that have no set-up.
            nested = self.style.grouped or (group is hooked and bool(rest))
            blocks = [self.hook(self._set_up(module), nested)] if group is hooked else []
            blocks += [self._test(unit, module, nested) for unit in group]
            module.blocks += [self.group(f"{self.screen_class}{number}", blocks)] if nested else blocks

    def _set_up(self, module):
        scope = Scope(module)
        self._steps(self.suite.set_up, scope)
        return scope.lines

    def _test(self, unit, module, nested):
        by_fixture = unit.signs_in and self.style.set_up == "fixture"
        scope = Scope(module, self.fixture if by_fixture else "page")
        if unit.signs_in and self.style.set_up == "inline":
            self._steps(self.suite.set_up, scope)
        elif unit.signs_in and self.style.set_up == "helper":
            self._helper(self.suite.set_up, "imported", scope)
        columns = [f"{self.word('column')}{at}" for at in unit.columns]
        steps = list(unit.steps)
        for at, column in zip(unit.columns, columns, strict=True):
            steps[at] = replace(steps[at], value=Slot(self.cell(column)))
        self._steps(steps, scope)
        cells = [[self.value(value, Scope(module, page="")) for value in row.values] for row in unit.rows]
        return self.test(unit, scope, columns, cells, nested)

    def _steps(self, steps, scope):
        length = self.style.helper_length
        for start in range(0, len(steps), length):
            run = steps[start : start + length]
            home = pick(self.style.steps, [step.verb for step in run])
            if home == "inline":
                self._inline(run, scope)
            else:
                self._helper(run, home, scope)

    def _inline(self, steps, scope):
        for step in steps:
            if self.style.comments:
                scope.lines.append(self.comment(pick(_REMARKS, step.verb)))
            scope.lines += self.statements(step, scope)

    def _helper(self, steps, home, scope):
        body, parameters, arguments = [], [], []
        for step in steps:
            if isinstance(step.value, Slot) or (self.style.helper_arguments and step.value is not None):
                parameters.append(f"{self.word('argument')}{len(parameters)}")
                arguments.append(self.value(step.value, scope))
                step = replace(step, value=Slot(parameters[-1]))
            body.append(step)
        module = (
            scope.module if home == "function" else self.module("screen" if home == "method" else "steps")
        )
        name, new = self._name("helper", (module.name, tuple(body)))
        if home == "method":
            if new:
                inner = Scope(module, f"{self.this}.page", self.this)
                self._inline(body, inner)
                self.members.append(self.method(name, parameters, inner.lines))
            scope.lines.append(self.perform(self.call(f"{self._screen(scope)}.{name}", *arguments)))
            return
        if new:
            inner = Scope(module)
            self._inline(body, inner)
            module.blocks.append(self.function(name, parameters, inner.lines, shared=home == "imported"))
        scope.lines.append(
            self.perform(self.call(scope.module.need(module.name, name), scope.page, *arguments))
        )
