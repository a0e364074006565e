"""Writes a suite for Playwright Test."""

from tests.guard.properties.typescript_steps import TypeScriptSteps
from tests.guard.properties.writer import Writer, indent

_MODIFIERS = {"skip": "test.skip", "fixme": "test.fixme", "fail": "test.fail", "only": "test.only"}
_OPENINGS = {"slow": "test.slow();", "test timeout": "test.setTimeout(120000);"}


def _block(head, lines, tail="}"):
    return "\n".join([f"{head} {{", *indent(lines), tail])


class TypeScript(TypeScriptSteps, Writer):
    this = "this"

    def path(self, file):
        return f"e2e/{file}.ts" if self.unmatched(file) else f"e2e/{file}.spec.ts"

    def support_path(self, name):
        return f"e2e/{name}.ts"

    def source(self, module):
        body = "\n\n".join(filter(None, ["\n".join(module.constants), *module.blocks]))
        names = ["expect"] if "expect" in body else []
        names += [f"type {name}" for name in ("Page", "Locator") if f": {name}" in body]
        if module.name == "fixtures":
            names.append("test as base")
        elif module.name not in self.modules and "fixtures" not in module.needs:
            names.append("test")
        needs = {"@playwright/test": names} if names else {}
        needs |= {f"./{name}": names for name, names in module.needs.items()}
        imports = [
            f"import data from {self.literal(origin)};"
            if origin == "./data.json"
            else f"import {{ {', '.join(names)} }} from {self.literal(origin)};"
            for origin, names in needs.items()
        ]
        return "\n".join([*imports, "", body, ""])

    def config(self):
        flaw = self.suite.flaw
        browsers = ["chromium"] if flaw == "dropped project" else ["chromium", "firefox"]
        projects = [
            f"{{ name: {name}, use: {{ browserName: {name} }} }}" for name in map(self.literal, browsers)
        ]
        lines = [
            f"testDir: {self.literal('./e2e')},",
            f"timeout: {90000 if flaw == 'config timeout' else 30000},",
            f"expect: {{ timeout: {20000 if flaw == 'config expect timeout' else 5000} }},",
            f"retries: {2 if flaw == 'config retries' else 0},",
            f"projects: [{', '.join(projects)}],",
        ]
        if units := self.flawed("deselected"):
            lines.append(f"grepInvert: /{'|'.join(unit.title for unit in units)}/,")
        if units := self.flawed("file ignored"):
            lines.append(f"testIgnore: {self.literal(f'**/{units[0].file}.spec.ts')},")
        head = f"import {{ defineConfig }} from {self.literal('@playwright/test')};\n\n"
        return {
            "playwright.config.ts": head
            + "\n".join(["export default defineConfig({", *indent(lines), "});\n"])
        }

    def comment(self, text):
        return f"// {text}"

    def assign(self, name, code, shared=False):
        return f"{'export ' * shared}const {name} = {code};"

    def perform(self, code):
        return f"await {code};"

    def construct(self, name, page):
        return f"new {name}({page})"

    def read_data(self, name, module):
        return f"{module.need('data.json', 'data')}.shop.{name}"

    def cell(self, column):
        return f"row.{column}" if self.style.tables == "records" else column

    def function(self, name, parameters, lines, shared):
        signature = ", ".join(["page: Page", *(f"{parameter}: any" for parameter in parameters)])
        return _block(f"{'export ' * shared}async function {name}({signature})", lines)

    def method(self, name, parameters, lines):
        return _block(f"async {name}({', '.join(f'{parameter}: any' for parameter in parameters)})", lines)

    def getter(self, name, code):
        return _block(f"get {name}()", [f"return {code};"])

    def add_screen_class(self):
        declared = [f"readonly {name}: Locator;" for name, _ in self.fields]
        assigned = [f"this.{name} = {code};" for name, code in self.fields]
        members = [*declared, _block("constructor(readonly page: Page)", assigned), *self.members]
        self.module("screen").blocks.append(_block(f"export class {self.screen_class}", members))

    def add_fixture(self, lines):
        fixture = _block(f"{self.fixture}: async ({{ page }}, use) =>", [*lines, "await use(page);"], "},")
        head = f"export const test = base.extend<{{ {self.fixture}: Page }}>({{"
        self.module("fixtures").blocks.append("\n".join([head, *indent([fixture]), "});"]))

    def hook(self, lines, nested):
        return _block("test.beforeEach(async ({ page }) =>", lines, "});")

    def group(self, name, blocks):
        return _block(f"test.describe({self.literal(name)}, () =>", blocks, "});")

    def test(self, unit, scope, columns, cells, nested):
        if scope.page == self.fixture:
            scope.module.need("fixtures", "test")
        title = f"`{unit.title} ${{{self.cell('label')}}}`" if unit.rows else self.literal(unit.title)
        head = f"{_MODIFIERS.get(unit.flaw, 'test')}({title}, async ({{ {scope.page} }}) =>"
        opening = [_OPENINGS[unit.flaw]] if unit.flaw in _OPENINGS else []
        code = _block(head, opening + scope.lines, "});")
        if unit.rows:
            rows = [[self.literal(row.label), *values] for row, values in zip(unit.rows, cells, strict=True)]
            code = self._table(["label", *columns], rows, code)
        if unit.flaw == "test retries":
            return self.group(f"{unit.title} again", ["test.describe.configure({ retries: 3 });", code])
        return code

    def _table(self, columns, rows, code):
        if self.style.tables == "tuples":
            lines = indent(f"[{', '.join(row)}]," for row in rows)
            return _block(
                "\n".join([f"for (const [{', '.join(columns)}] of [", *lines, "] as const)"]), [code]
            )
        name, _ = self._name("value", object())
        lines = indent(f"{{ {', '.join(map(': '.join, zip(columns, row, strict=True)))} }}," for row in rows)
        return "\n".join([f"const {name} = [", *lines, "];", _block(f"for (const row of {name})", [code])])
