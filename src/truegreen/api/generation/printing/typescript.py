"""Prints for Playwright Test."""

import math
import re
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from truegreen.api.generation import code
from truegreen.api.generation.code import Argument, Function, Node, Symbol, Test, nodes_in
from truegreen.api.generation.naming import camel
from truegreen.api.generation.printing.lines import Group, Pieces, flat
from truegreen.api.generation.printing.printer import Printer, fixtures_of
from truegreen.core.literals import escaped

_FAKES = {
    "integer": "faker.number.int({{ min: {0}, max: {1} }})",
    "email": "`${{uniqueName()}}@example.com`",
    "password": "`Tg7!${{faker.string.alphanumeric(12)}}`",
    "url": "`https://example.test/${{uniqueName()}}`",
    "hostname": "`${{uniqueName()}}.example.test`",
    "uuid": "faker.string.uuid()",
    "date": "daysFromNow({0}, {1}).slice(0, 10)",
    "date-time": "daysFromNow({0}, {1})",
    "time": "faker.date.future().toISOString().slice(11, 19)",
    "duration": "'PT1H'",
    "ipv4": "`192.0.2.${{faker.number.int({{ min: 1, max: 254 }})}}`",
    "ipv6": "`2001:db8::${{faker.number.int({{ min: 1, max: 9999 }})}}`",
    "base64": "btoa(faker.lorem.sentence(4))",
    "first-name": "faker.person.firstName()",
    "last-name": "faker.person.lastName()",
    "full-name": "faker.person.fullName()",
    "phone": "`+1202555${{faker.string.numeric(4)}}`",
    "city": "faker.location.city()",
    "street": "faker.location.streetAddress()",
    "zip": "faker.string.numeric(5)",
    "country": "'US'",
    "currency": "'USD'",
    "colour": "faker.color.rgb({{ prefix: '' }})",
    "sentence": "faker.lorem.sentence(5)",
}
_TYPES = {
    "setup": ("setup", "Setup"),
    "account": ("accounts", "Account"),
    "credentials": ("accounts", "Credentials"),
    "id": ("send", "Id"),
    "extras": ("send", "Extras"),
}
_OF_PLAYWRIGHT = {"client": "APIRequestContext", "response": "APIResponse"}
_NAMES = {"client": "request", "nothing": "undefined"}


def literal(value: Any) -> Pieces:
    if isinstance(value, dict):
        return [Group("{", [[_key(key), ": ", *literal(one)] for key, one in value.items()], "}", " ")]
    if isinstance(value, list | tuple):
        return [Group("[", [literal(one) for one in value], "]")]
    if value is None or isinstance(value, bool):
        return [{None: "null", True: "true", False: "false"}[value]]
    if isinstance(value, int | float):
        return [repr(value) if math.isfinite(value) and abs(value) < 2**53 else f"Number('{value}')"]
    return ["'" + escaped(str(value), "'", "typescript") + "'"]


def _is_name(text: object) -> bool:
    return bool(re.fullmatch(r"[A-Za-z_]\w*", str(text), re.ASCII)) and text != "__proto__"


def _key(text: str) -> str:
    quoted = flat(literal(str(text)))
    return text if _is_name(text) else f"[{quoted}]" if text == "__proto__" else quoted


class TypeScript(Printer):
    indent, width, comment, suffix = "  ", 100, "//", ".ts"

    def functions(self, functions: Iterable[Function]) -> str:
        return self._file("\n\n".join("\n".join(self._function(one)) for one in functions))

    def spec(self, title: str, tests: list[Test]) -> str:
        self.imports[self._fixtures()] |= {"expect", "test"}
        body = "\n\n".join("\n".join(self._test(one)) for one in tests)
        return self._file(f"test.describe({flat(literal(title))}, () => {{\n{body}\n}});")

    def _fixtures(self) -> str:
        self.imported(Symbol("fixtures", "test"), "test")
        return next(module for module, names in self.imports.items() if "test" in names)

    def _file(self, body: str) -> str:
        lines = []
        for module, names in sorted(
            self.imports.items(), key=lambda item: (not item[0].startswith("@"), item[0])
        ):
            source = module if module.startswith(("@", "../")) else f"./{module}"
            are_types = all(one.startswith("type ") for one in names)
            items: list[Pieces] = [[one.removeprefix("type " * are_types)] for one in sorted(names)]
            start = "import type " if are_types else "import "
            lines += self.lines([start, Group("{", items, "}", " "), f" from {flat(literal(source))};"], "")
        return "\n".join([*lines, *[""] * bool(lines), body, ""])

    def _function(self, function: Function) -> list[str]:
        waits = any(isinstance(one, code.Call) and one.waits for one in nodes_in(function.body))
        start = f"export {'async ' * waits}function {camel(function.name)}"
        head: Pieces = [start, Group("(", [[self._argument(one)] for one in function.arguments], ")"), " {"]
        return [*self.lines(head, ""), *self.block(function.body, self.indent), "}"]

    def _argument(self, argument: Argument) -> str:
        name, kind = self._name(argument.name), argument.kind
        if kind == "made":
            return (
                f"{name}: {{ {'; '.join(f'{camel(key)}: {self._type_of_id()}' for key in argument.keys)} }}"
            )
        if kind in _OF_PLAYWRIGHT:
            self.imports["@playwright/test"].add(f"type {_OF_PLAYWRIGHT[kind]}")
            return f"{name}: {_OF_PLAYWRIGHT[kind]}"
        if kind in _TYPES:
            module, type_name = _TYPES[kind]
            self.imported(Symbol(module, type_name), f"type {type_name}")
            return f"{name}{'?' * (kind == 'extras')}: {type_name}"
        return f"{name}?: string" if kind == "token" else f"{name}: unknown"

    def _type_of_id(self) -> str:
        return self._argument(Argument("id", "id")).removeprefix("id: ")

    def _test(self, test: Test) -> list[str]:
        title = flat(literal(f"{' or '.join(map(str, test.statuses))}: {test.title}"))
        fixtures = Group("{", [[self._name(one)] for one in fixtures_of(test)], "}", " ")
        head = self.lines([f"test({title}, async (", fixtures, ") => {"], self.indent)
        return [*head, *self.block(test.body, self.indent * 2), f"{self.indent}}});"]

    def statement(self, node: Node, margin: str) -> list[str]:
        if isinstance(node, code.ForEach):
            table = flat(self._value(node.table))
            head = f"{margin}for (const [fault, {node.name}] of Object.entries({table})) {{"
            return ["", head, *self.block(node.body, margin + self.indent), f"{margin}}}"]
        return self.lines([*self._simple(node), ";"], margin)

    def _simple(self, node: Node) -> Pieces:
        match node:
            case code.Let(name, value):
                return [f"const {self._name(name)} = ", *self._value(value)]
            case code.Do(value):
                return self._value(value)
            case code.Return(value):
                return ["return ", *self._value(value, may_wait=False)]
            case code.ExpectStatus(statuses, names_fault):
                expect, note = ("expect.soft", ", fault") if names_fault else ("expect", "")
                if len(statuses) == 1:
                    return [f"{expect}(response.status(){note}).toBe({statuses[0]})"]
                return [f"{expect}({list(statuses)}{note}).toContain(response.status())"]
            case code.ExpectSchema(name):
                errors = self.imported(Symbol("answers", "schema_errors"), "schemaErrors")
                return [f"expect(await {errors}(response, {flat(literal(name))})).toEqual([])"]
            case code.ExpectAmong(value, among, is_there):
                matcher = ").toContain(" if is_there else ").not.toContain("
                return ["expect(", *self._value(among), matcher, *self._value(value), ")"]
            case code.ExpectSome(items):
                return ["expect(", *self._value(items), ").not.toEqual([])"]
            case code.ExpectAmount(trail, value, of):
                shown = flat(self._value(of))
                place = flat(self._value(code.Lookup(code.Name(""), trail)))
                return [f"expect(Number((await {shown}.json()){place})).toBe(", *self._value(value), ")"]
            case code.ExpectFields(fields, of):
                nested = self._value(code.nested(fields))[0]
                assert isinstance(nested, Group)
                start = f"expect(await {flat(self._value(of))}.json()).toMatchObject"
                return [start, Group("({", nested.items, "})", " ")]
        raise TypeError(node)

    def _name(self, name: str) -> str:
        return _NAMES.get(name, camel(name))

    def _value(self, node: Node, may_wait: bool = True) -> Pieces:
        match node:
            case code.Const(value):
                return literal(value)
            case code.Name(name):
                return [self._name(name)]
            case code.Symbol(_, name):
                return [self.imported(node, camel(name))]
            case code.Attr(base, name):
                return [*self._value(base), f".{self._name(name)}"]
            case code.Lookup(base, trail):
                return [
                    *self._value(base),
                    *(f".{one}" if _is_name(one) else f"[{flat(literal(one))}]" for one in trail),
                ]
            case code.Mapping(entries):
                return [Group("{", [self._entry(_key(key), one) for key, one in entries], "}", " ")]
            case code.Record(fields):
                return [Group("{", [self._entry(camel(key), one) for key, one in fields], "}", " ")]
            case code.Listing(items):
                return [Group("[", [self._value(one) for one in items], "]")]
            case code.Text(parts):
                return [self._template(parts)]
            case code.Fake(kind, numbers):
                return [self._fake(_FAKES[kind].format(*numbers))]
            case code.Later(value):
                inner = [
                    one
                    for one in nodes_in(value)
                    if isinstance(one, code.Call) and one.waits and one is not value
                ]
                return [f"{'async ' * bool(inner)}() => ", *self._value(value, may_wait=False)]
            case code.Call():
                return ["await " * (node.waits and may_wait), *self._call(node)]
        raise TypeError(node)

    def _entry(self, key: str, node: Node) -> Pieces:
        value = self._value(node)
        return [key] if value == [key] and _is_name(key) else [key, ": ", *value]

    def _template(self, parts: tuple[Node, ...]) -> str:
        text = ""
        for kind, run in groupby(parts, type):
            # Neighbours are escaped together: one may end in a dollar sign, and the next start with a brace.
            if kind is code.Const:
                plain = "".join(str(one.value) for one in run if isinstance(one, code.Const))
                text += escaped(plain, "`", "typescript").replace("${", "\\${")
            else:
                text += "".join(f"${{{flat(self._value(one))}}}" for one in run)
        return f"`{text}`"

    def _fake(self, text: str) -> str:
        if "faker." in text:
            self.imports["@faker-js/faker"].add("faker")
        for name in ("unique_name", "days_from_now"):
            if camel(name) in text:
                self.imported(Symbol("values", name), camel(name))
        return text

    def _call(self, call: code.Call) -> Pieces:
        given = list(call.arguments)
        while given and given[-1] == code.NOTHING and not call.named:
            given.pop()
        arguments = [self._value(one) for one in given]
        if call.named:
            options = [
                ["...extras"] if key == "extras" else self._entry(camel(key), one) for key, one in call.named
            ]
            arguments.append([Group("{", options, "}", " ")])  # type: ignore[arg-type]
        return [*self._value(call.callee), Group("(", arguments, ")")]
