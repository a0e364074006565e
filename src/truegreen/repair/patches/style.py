"""Writes code as the file around it does."""

import re

from tree_sitter import Node

from truegreen.repair.sources import Edit, Sources
from truegreen.testcode.syntax import text_of

Argument = str | int | bool


class Style:
    def __init__(self, sources: Sources, path: str) -> None:
        self.path, self.raw, self.is_python = path, sources.raw(path), path.endswith(".py")
        singles, doubles = (len(re.findall(rb"[(=,] ?%b" % quote, self.raw)) for quote in (b"'", b'"'))
        self._quote = "'" if singles > doubles or (singles == doubles and not self.is_python) else '"'
        self._gap = (
            ""
            if len(re.findall(rb"[(,] ?\{\w", self.raw)) > len(re.findall(rb"[(,] ?\{ ", self.raw))
            else " "
        )

    def name(self, method: str) -> str:
        return re.sub(r"(?<=[a-z])[A-Z]", r"_\g<0>", method).lower() if self.is_python else method

    def value(self, value: Argument) -> str:
        if not isinstance(value, str):
            return str(value) if self.is_python else str(value).lower()
        other = "'\""[self._quote == "'"]
        quote = other if self._quote in value and other not in value else self._quote
        plain = value.replace("\\", "\\\\").replace(quote, f"\\{quote}").replace("\n", r"\n")
        return f"{quote}{plain}{quote}"

    def option(self, name: str, value: Argument) -> str:
        return f"{self.name(name)}{'=' if self.is_python else ': '}{self.value(value)}"

    def options(self, options: dict[str, Argument]) -> str:
        listed = ", ".join(self.option(*item) for item in options.items())
        return listed if self.is_python or not listed else f"{{{self._gap}{listed}{self._gap}}}"

    def call(self, method: str, *values: Argument, **options: Argument) -> str:
        if self.is_python and method in ("first", "last", "contentFrame", "content_frame"):
            return self.name(method)
        given = filter(None, [*map(self.value, values), self.options(options)])
        return f"{self.name(method)}({', '.join(given)})"

    def replacing(self, node: Node, text: str) -> Edit:
        return Edit(self.path, node.start_byte, node.end_byte, text)

    def inserting(self, at: int, text: str) -> Edit:
        return Edit(self.path, at, at, text)

    def deleting(self, statement: Node) -> Edit:
        """With its line, where it stands alone or only with a comment."""
        start = self.raw.rfind(b"\n", 0, statement.start_byte) + 1
        end = self.raw.find(b"\n", statement.end_byte) + 1 or len(self.raw)
        rest = self.raw[statement.end_byte : end].strip()
        is_alone = not self.raw[start : statement.start_byte].strip() and rest[:1] in (b"", b"#", b"/")
        return Edit(self.path, start, end, "") if is_alone else self.replacing(statement, "")


def call_parts(node: Node | None) -> tuple[Node, Node, Node] | None:
    """The receiver, the method's name and the arguments, in either language."""
    callee = (
        node.child_by_field_name("function") if node and node.type in ("call", "call_expression") else None
    )
    if node is None or callee is None:
        return None
    receiver, given = callee.child_by_field_name("object"), node.child_by_field_name("arguments")
    name = callee.child_by_field_name("property") or callee.child_by_field_name("attribute")
    return (receiver, name, given) if receiver and name and given else None


def method_of(node: Node | None) -> str:
    parts = call_parts(node)
    return text_of(parts[1]).replace("_", "").lower() if parts else ""
