"""Prints for pytest."""

import math
import re
from collections.abc import Iterable
from typing import Any

from truegreen.api.generation import code
from truegreen.api.generation.code import Argument, Function, Node, Symbol, Test
from truegreen.api.generation.naming import snake
from truegreen.api.generation.printing.lines import Group, Pieces, flat
from truegreen.api.generation.printing.printer import Printer, fixtures_of
from truegreen.core.literals import escaped

_FAKES = {
    "integer": "fake.random_int({0}, {1})",
    "email": 'f"{{unique_name()}}@example.com"',
    "password": 'f"Tg7!{{fake.pystr(12, 12)}}"',
    "url": 'f"https://example.test/{{unique_name()}}"',
    "hostname": 'f"{{unique_name()}}.example.test"',
    "uuid": "fake.uuid4()",
    "date": 'fake.date_between("{0:+}d", "{1:+}d").isoformat()',
    "date-time": 'fake.date_time_between("{0:+}d", "{1:+}d").strftime("%Y-%m-%dT%H:%M:%SZ")',
    "time": "fake.time()",
    "duration": '"PT1H"',
    "ipv4": 'f"192.0.2.{{fake.random_int(1, 254)}}"',
    "ipv6": 'f"2001:db8::{{fake.random_int(1, 9999)}}"',
    "base64": "b64encode(fake.sentence(4).encode()).decode()",
    "first-name": "fake.first_name()",
    "last-name": "fake.last_name()",
    "full-name": "fake.name()",
    "phone": 'fake.numerify("+1202555####")',
    "city": "fake.city()",
    "street": "fake.street_address()",
    "zip": "fake.zipcode()",
    "country": '"US"',
    "currency": '"USD"',
    "colour": "fake.hex_color()[1:]",
    "sentence": "fake.sentence(5, variable_nb_words=False)",
}
_TYPES = {
    "setup": ("setup", "Setup"),
    "account": ("accounts", "Account"),
    "credentials": ("accounts", "Credentials"),
    "id": ("send", "Id"),
}
_LIBRARIES = {
    "client": ("httpx", "Client"),
    "response": ("httpx", "Response"),
    "made": ("types", "SimpleNamespace"),
}
_STANDARD = ("base64", "types")


def _escaped(text: str) -> str:
    return escaped(text, '"', "python")


def literal(value: Any) -> Pieces:
    if isinstance(value, dict):
        return [Group("{", [[*literal(str(key)), ": ", *literal(one)] for key, one in value.items()], "}")]
    if isinstance(value, list | tuple):
        return [Group("[", [literal(one) for one in value], "]")]
    if isinstance(value, float) and not math.isfinite(value):
        return [f'float("{value}")']
    return [repr(value) if value is None or isinstance(value, int | float) else f'"{_escaped(str(value))}"']


def module_at(way: str) -> str:
    """A relative path as a relative import."""
    return "." * (1 + way.count("../")) + way.replace("../", "").replace("/", ".")


class Python(Printer):
    indent, width, comment, suffix = "    ", 88, "#", ".py"

    def functions(self, functions: Iterable[Function]) -> str:
        return self._file([self._function(one) for one in functions])

    def spec(self, title: str, tests: list[Test]) -> str:
        return f'"""{_escaped(title)}"""\n\n' + self._file([self._test(one) for one in tests])

    def _file(self, definitions: list[list[str]]) -> str:
        sections: list[list[str]] = [[], [], []]
        modules = {
            key[1:] if key.startswith("@") else module_at(key): names for key, names in self.imports.items()
        }
        for module in sorted(modules, key=lambda one: (len(one.lstrip(".")) - len(one), one)):
            names = sorted(modules[module], key=lambda one: (one.islower(), one))
            lines = [f"from {module} import {', '.join(names)}"]
            if len(lines[0]) > self.width:
                lines = [f"from {module} import (", *(f"{self.indent}{one}," for one in names), ")"]
            sections[2 if module.startswith(".") else module not in _STANDARD] += lines
        head = "\n\n".join("\n".join(one) for one in sections if one)
        return "\n\n\n".join(filter(None, [head, *map("\n".join, definitions)])) + "\n"

    def _library(self, module: str, name: str) -> str:
        self.imports[f"@{module}"].add(name)
        return name

    def _function(self, function: Function) -> list[str]:
        arguments: list[Pieces] = [
            [one] for argument in function.arguments for one in self._arguments(argument)
        ]
        head = self.lines([f"def {function.name}", Group("(", arguments, ")"), ":"], "")
        return [*head, *self.block(function.body, self.indent)]

    def _arguments(self, argument: Argument) -> list[str]:
        name, kind = argument.name, argument.kind
        if kind == "extras":
            return ["*", "query: dict | None = None", "headers: dict | None = None"]
        if kind in _LIBRARIES:
            return [f"{name}: {self._library(*_LIBRARIES[kind])}"]
        if kind in _TYPES:
            return [f"{name}: {self.imported(Symbol(*_TYPES[kind]), _TYPES[kind][1])}"]
        return [f"{name}: str | None = None" if kind == "token" else f"{name}: object"]

    def _test(self, test: Test) -> list[str]:
        name = f"test_{'_or_'.join(map(str, test.statuses))}_{snake(test.title)}"
        head = self.lines([f"def {name}", Group("(", [[one] for one in fixtures_of(test)], ")"), ":"], "")
        return [*head, *self.block(test.body, self.indent)]

    def statement(self, node: Node, margin: str) -> list[str]:
        match node:
            case code.ForEach(name, table, body):
                head = f"{margin}for fault, {name} in {flat(self._value(table))}.items():"
                return ["", head, *self.block(body, margin + self.indent)]
            case code.Let(name, value):
                return self.lines([f"{name} = ", *self._value(value)], margin)
            case code.Do(value):
                return self.lines(self._value(value), margin)
            case code.Return(value):
                return self.lines(["return ", *self._value(value)], margin)
            case code.ExpectStatus(statuses, names_fault):
                told = (
                    f"{self.imported(Symbol('answers', 'told'), 'told')}(response{', fault' * names_fault})"
                )
                relation = f"== {statuses[0]}" if len(statuses) == 1 else f"in {statuses}"
                return [f"{margin}assert response.status_code {relation}, {told}"]
            case code.ExpectSchema(name):
                errors = self.imported(Symbol("answers", "schema_errors"), "schema_errors")
                return self.lines(
                    [f"assert {errors}", Group("(", [["response"], literal(name)], ")"), " == []"], margin
                )
            case code.ExpectAmong(value, among, is_there):
                relation = " in " if is_there else " not in "
                return self.lines(["assert ", *self._value(value), relation, *self._value(among)], margin)
            case code.ExpectSome(items):
                return self.lines(["assert ", *self._value(items), " != []"], margin)
            case code.ExpectAmount(trail, value, of):
                return self.lines(
                    [f"assert float({self._field(of, trail)}) == ", *self._value(value)], margin
                )
            case code.ExpectFields(fields, of):
                checks: list[Pieces] = [
                    [f"assert {self._field(of, trail)} == ", *self._value(one)] for trail, one in fields
                ]
                return [line for one in checks for line in self.lines(one, margin)]
        raise TypeError(node)

    def _field(self, response: Node, trail: code.Trail) -> str:
        return flat(self._value(code.Lookup(code.Name(f"{flat(self._value(response))}.json()"), trail)))

    def _value(self, node: Node) -> Pieces:
        match node:
            case code.Const(value):
                return literal(value)
            case code.Name(name):
                return ["None" if node == code.NOTHING else name]
            case code.Symbol(_, name):
                return [self.imported(node, name)]
            case code.Attr(base, name):
                return [*self._value(base), f".{name}"]
            case code.Lookup(base, trail):
                return [*self._value(base), *(f"[{flat(literal(one))}]" for one in trail)]
            case code.Mapping(entries):
                return [Group("{", [[*literal(key), ": ", *self._value(one)] for key, one in entries], "}")]
            case code.Record(fields):
                named: list[Pieces] = [[f"{key}=", *self._value(one)] for key, one in fields]
                return [self._library(*_LIBRARIES["made"]), Group("(", named, ")")]
            case code.Listing(items):
                return [Group("[", [self._value(one) for one in items], "]")]
            case code.Text(parts):
                return self._text(parts)
            case code.Fake(kind, numbers):
                return [self._fake(_FAKES[kind].format(*numbers))]
            case code.Later(value):
                return ["lambda: ", *self._value(value)]
            case code.Call():
                return self._call(node)
        raise TypeError(node)

    def _text(self, parts: tuple[Node, ...]) -> Pieces:
        values = [self._value(one) for one in parts]
        # Before Python 3.12, what stands in an f-string's braces can hold no quote or backslash.
        if any(
            re.search(r'["\\#]', flat(value))
            for one, value in zip(parts, values, strict=True)
            if not isinstance(one, code.Const)
        ):
            return [self.imported(Symbol("values", "joined"), "joined"), Group("(", values, ")")]
        texts = [
            re.sub(r"[{}]", r"\g<0>\g<0>", _escaped(str(one.value)))
            if isinstance(one, code.Const)
            else f"{{{flat(value)}}}"
            for one, value in zip(parts, values, strict=True)
        ]
        return [f'f"{"".join(texts)}"']

    def _fake(self, text: str) -> str:
        for name in ("fake", "unique_name"):
            if re.search(rf"\b{name}[.(]", text):
                self.imported(Symbol("values", name), name)
        if "b64encode" in text:
            self._library("base64", "b64encode")
        return text

    def _call(self, call: code.Call) -> Pieces:
        given = list(call.arguments)
        while given and given[-1] == code.NOTHING:
            given.pop()
        arguments = [self._value(one) for one in given]
        for key, one in call.named:
            arguments += (
                [["query=query"], ["headers=headers"]]
                if key == "extras"
                else [[f"{key}=", *self._value(one)]]
            )
        return [*self._value(call.callee), Group("(", arguments, ")")]
