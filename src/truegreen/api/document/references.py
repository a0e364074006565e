"""A place in a document, which follows `$ref` and reads a value of the wrong kind as a missing one."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote, urljoin

from truegreen.api.document.sources import Sources
from truegreen.core.addresses import without_credentials
from truegreen.core.errors import InputError
from truegreen.core.nested import pointer_steps, value_at

_MOST_HOPS = 50
_SCHEMA_HOMES = (("components", "schemas"), ("definitions",))


def is_true(value: Any) -> bool:
    """Some write `"true"`, or YAML 1.1's `yes`."""
    return value is True or (isinstance(value, str) and value.lower() in ("true", "yes", "on"))


def text_of(value: Any) -> str:
    return value if isinstance(value, str) else str(value) if type(value) in (int, float) else ""


def reference_in(value: Any) -> str | None:
    reference = value_at(value, "$ref")
    return reference if isinstance(reference, str) else None


class Node:
    __slots__ = ("file", "resolver", "steps", "value")

    def __init__(self, resolver: "Resolver", value: Any, file: str, steps: tuple[str, ...] = ()) -> None:
        self.resolver, self.value, self.file, self.steps = resolver, value, file, steps

    def get(self, key: str) -> Any:
        return self.value.get(key) if isinstance(self.value, dict) else None

    def text(self, key: str) -> str:
        return text_of(self.get(key)).strip()

    def texts(self, key: str) -> tuple[str, ...]:
        value = self[key].value
        return tuple(filter(None, map(text_of, value if isinstance(value, list) else [value])))

    def holding(self, value: Any, *steps: str) -> "Node":
        return Node(self.resolver, value, self.file, (*self.steps, *steps))

    def raw(self, key: str) -> "Node":
        """Not followed, since a schema keeps its references."""
        return self.holding(self.get(key), key)

    def __getitem__(self, key: str) -> "Node":
        return self.raw(key).followed()

    def names(self) -> list[str]:
        return list(self.value) if isinstance(self.value, dict) else []

    def items(self) -> Iterator[tuple[str, "Node"]]:
        return ((key, self[key]) for key in self.names())

    def elements(self) -> Iterator["Node"]:
        for at, value in enumerate(self.value if isinstance(self.value, list) else ()):
            yield self.holding(value, str(at)).followed()

    def followed(self) -> "Node":
        """Holds None after a broken reference. What stands beside a reference overrides its target."""
        if reference_in(self.value) is None:
            return self
        node, beside = self, dict[str, Any]()
        for _ in range(_MOST_HOPS):
            if (reference := reference_in(node.value)) is None:
                is_extended = beside and isinstance(node.value, dict)
                return node.holding(node.value | beside) if is_extended else node
            beside = {key: value for key, value in node.value.items() if key != "$ref"} | beside
            if (target := self.resolver.target(node, reference)) is None:
                break
            node = target
        else:
            self.warn("has a reference that leads back to itself")
        return self.holding(None)

    def warn(self, clause: str) -> None:
        self.resolver.sources.warn(f"{self.place} {clause}.")

    @property
    def place(self) -> str:
        file = "" if self.file == self.resolver.root.file else self.resolver.sources.name_of(self.file)
        return " ".join(filter(None, (file, ".".join(self.steps)))) or "The document"


class Resolver:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.root = Node(self, *sources.read(sources.home))
        self._targets: dict[tuple[str, str], Node | str] = {}
        self._labels: dict[str, dict[str, Node]] = {}
        self._reported: set[str] = set()

    def target(self, node: Node, reference: str) -> Node | None:
        """None, with one warning for each cause."""
        key = node.file, reference
        if key not in self._targets:
            self._targets[key] = "It leads back to itself."
            self._targets[key] = self._look_up(node, reference.strip())
        found = self._targets[key]
        if isinstance(found, Node):
            return found
        if nested := self._in_enclosing_schema(node, reference):
            return nested
        if (cause := found or reference) not in self._reported:
            self._reported.add(cause)
            self.sources.warn(
                f"{node.place} refers to {without_credentials(reference)}, which "
                + (f"was not read. {found}" if found else "does not exist.")
            )
        return None

    def _look_up(self, node: Node, reference: str) -> Node | str:
        address, _, fragment = reference.partition("#")
        try:
            start = self._file(node, address)
        except InputError as error:
            return str(error)
        if fragment and "/" not in fragment:
            return self._labelled(start).get(f"#{fragment}") or self._walk(start, [fragment]) or ""
        for spelled in dict.fromkeys((unquote(fragment), fragment)):
            steps = pointer_steps("/" + spelled.removeprefix("/")) if spelled.strip("/") else []
            # A file that was cut out of the main one often still refers to that one's parts.
            found = self._walk(start, steps) or (None if address else self._walk(self.root, steps))
            if found := found or (None if address else self._moved_schema(steps)):
                return found
        return ""

    def _file(self, node: Node, address: str) -> Node:
        own = Node(self, *self.sources.read(node.file))
        if not address:
            return own
        try:
            absolute = urljoin(node.file, address.replace("\\", "/"))
        except ValueError as error:
            raise InputError("That is no address.") from error
        if not re.search(r"^\.|\.(?:ya?ml|json)$", address) or ":" in address:
            labels = self._labelled(own)
            # Early Swagger tools wrote `Pet` for `#/definitions/Pet`.
            if named := labels.get(address) or self._walk(self.root, ["definitions", address]):
                return named
        try:
            return Node(self, *self.sources.read(absolute, node.file))
        except InputError:
            by_id = (one for label, one in self._labelled(own).items() if label.endswith(f"/{address}"))
            if named := self._labelled(own).get(address) or next(by_id, None):
                return named
            raise

    def _walk(self, node: Node, steps: list[str], may_follow: bool = True) -> Node | None:
        for step in steps:
            if may_follow and reference_in(node.value) is not None and step not in node.value:
                node = node.followed()
            value = node.value
            if isinstance(value, dict) and step in value:
                node = node.raw(step)
            elif isinstance(value, list) and re.fullmatch("[0-9]{1,9}", step) and int(step) < len(value):
                node = node.holding(value[int(step)], step)
            else:
                return None
        return node

    def _moved_schema(self, steps: list[str]) -> Node | None:
        """Converters between the versions leave some references behind, and slashes in names unescaped."""
        for was in _SCHEMA_HOMES:
            if tuple(steps[: len(was)]) == was:
                name = "/".join(steps[len(was) :])
                return next(
                    filter(None, (self._walk(self.root, [*one, name]) for one in _SCHEMA_HOMES)), None
                )
        return None

    def _in_enclosing_schema(self, node: Node, reference: str) -> Node | None:
        """A pasted JSON Schema's `#/$defs/Name` starts from that schema."""
        if not reference.startswith(("#/$defs/", "#/definitions/")):
            return None
        file, steps = self._file(node, ""), unquote(reference).split("/")[1:]
        around = ([*node.steps[:depth], *steps] for depth in range(len(node.steps), 0, -1))
        return next(filter(None, (self._walk(file, one, may_follow=False) for one in around)), None)

    def _labelled(self, start: Node) -> dict[str, Node]:
        """The schemas of a file by their `$id` and anchors."""
        if start.file not in self._labels:
            labels = self._labels[start.file] = {}
            waiting = [self._file(start, "")]
            while waiting:
                node = waiting.pop()
                for keyword, mark in (("$id", ""), ("$anchor", "#"), ("$dynamicAnchor", "#")):
                    if label := node.text(keyword):
                        labels[mark + label.rstrip("#")] = node
                if isinstance(node.value, dict | list):
                    inner = node.value.items() if isinstance(node.value, dict) else enumerate(node.value)
                    waiting += (
                        node.holding(one, str(at)) for at, one in inner if isinstance(one, dict | list)
                    )
        return self._labels[start.file]
