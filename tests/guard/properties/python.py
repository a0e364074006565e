"""Writes a suite for pytest-playwright."""

from tests.guard.properties.python_steps import PythonSteps
from tests.guard.properties.writer import Writer, indent

_MARKS = {
    "skip": "pytest.mark.skip(reason='later')",
    "fail": "pytest.mark.xfail",
    "test retries": "pytest.mark.flaky(reruns=3)",
}
_IMPORTS = {
    "json.loads": "import json",
    "re.compile": "import re",
    "Path(": "from pathlib import Path",
    "pytest.": "import pytest",
    "expect(": "from playwright.sync_api import expect",
}


def _block(head, lines):
    return "\n".join([f"{head}:", *indent(lines)])


def _function_name(unit):
    return "test_" + unit.title.replace(" ", "_")


class Python(PythonSteps, Writer):
    this = "self"
    row_flaws = ("skip", "fail")

    def path(self, file):
        return f"e2e/{file}_checks.py" if self.unmatched(file) else f"e2e/test_{file}.py"

    def support_path(self, name):
        return "e2e/conftest.py" if name == "fixtures" else f"e2e/{name}.py"

    def source(self, module):
        body = "\n\n\n".join(filter(None, ["\n".join(module.constants), *module.blocks]))
        imports = [line for sign, line in _IMPORTS.items() if sign in body]
        imports += [f"from {name} import {', '.join(names)}" for name, names in module.needs.items()]
        return "\n".join([*imports, "", body, ""])

    def config(self):
        options = ["--browser chromium"]
        if self.suite.flaw == "config retries":
            options.append("--reruns 2")
        if units := self.flawed("deselected"):
            options.append(f'-k "not {_function_name(units[0])}"')
        if units := self.flawed("file ignored"):
            options.append(f"--ignore={self.path(units[0].file)}")
        return {"pytest.ini": f"[pytest]\ntestpaths = e2e\naddopts = {' '.join(options)}\n"}

    def comment(self, text):
        return f"# {text}"

    def assign(self, name, code, shared=False):
        return f"{name} = {code}"

    def perform(self, code):
        return code

    def construct(self, name, page):
        return f"{name}({page})"

    def read_data(self, name, module):
        load = f"DATA = json.loads((Path(__file__).parent / {self.literal('data.json')}).read_text())"
        if load not in module.constants:
            module.constants.append(load)
        return f"DATA[{self.literal('shop')}][{self.literal(name)}]"

    def cell(self, column):
        return f"row[{self.literal(column)}]" if self.style.tables == "records" else column

    def function(self, name, parameters, lines, shared):
        return _block(f"def {name}({', '.join(['page', *parameters])})", lines)

    def method(self, name, parameters, lines):
        return _block(f"def {name}({', '.join(['self', *parameters])})", lines)

    def getter(self, name, code):
        return "@property\n" + self.method(name, [], [f"return {code}"])

    def add_screen_class(self):
        assigned = [f"self.{name} = {code}" for name, code in [("page", "page"), *self.fields]]
        members = [self.method("__init__", ["page"], assigned), *self.members]
        self.module("screen").blocks.append(_block(f"class {self.screen_class}", members))

    def add_fixture(self, lines):
        ending = "return page" if self.style.names == "plain" else "yield page"
        code = _block(f"def {self.fixture}(page)", [*lines, ending])
        self.module("fixtures").blocks.append(f"@pytest.fixture\n{code}")

    def hook(self, lines, nested):
        return "@pytest.fixture(autouse=True)\n" + _block(
            f"def {self.fixture}({'self, ' * nested}page)", lines
        )

    def group(self, name, blocks):
        return _block(f"class Test{name}", blocks)

    def test(self, unit, scope, columns, cells, nested):
        decorators = [f"@{_MARKS[unit.flaw]}"] if unit.flaw in _MARKS else []
        if unit.rows:
            if self.style.tables == "records":
                pairs = (zip(map(self.literal, columns), values, strict=True) for values in cells)
                columns, cells = ["row"], [[f"{{{', '.join(map(': '.join, pair))}}}"] for pair in pairs]
            rows = ", ".join(map(_row, unit.rows, cells))
            decorators.append(
                self.call("@pytest.mark.parametrize", self.literal(", ".join(columns)), f"[{rows}]")
            )
        opening = [f"{scope.page}.set_default_timeout(120000)"] if unit.flaw == "test timeout" else []
        parameters = ", ".join([*(["self"] if nested else []), scope.page, *columns])
        return "\n".join(
            [*decorators, _block(f"def {_function_name(unit)}({parameters})", opening + scope.lines)]
        )


def _row(row, values):
    if row.flaw:
        return f"pytest.param({', '.join(values)}, marks={_MARKS[row.flaw]})"
    return values[0] if len(values) == 1 else f"({', '.join(values)})"
