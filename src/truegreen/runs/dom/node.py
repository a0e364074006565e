"""The elements of a recorded page."""

from collections.abc import Callable, Iterator
from typing import Any

from truegreen.core.redaction import is_secret_name
from truegreen.core.text import one_line, shorten

SHADOW_ROOT = "#shadow-root"
UNRENDERED = frozenset(("head", "script", "style", "noscript", "template", "title", "meta", "link", "base"))
_VOID = frozenset("area base br col embed hr img input link meta source track wbr".split())
_STATE = {
    "__playwright_value_": "value",
    "__playwright_checked_": "checked",
    "__playwright_selected_": "selected",
}


class Node:
    __slots__ = ("_text", "attrs", "children", "document", "frame", "index", "parent", "tag")

    def __init__(self, tag: str, attrs: dict[str, str], parent: "Node | None", document: "Document") -> None:
        self.tag, self.attrs, self.parent, self.document = tag, attrs, parent, document
        self.children: list[Node | str] = []
        self.frame: Document | None = None
        self.index = -1  # in document order
        self._text: str | None = None

    @property
    def raw_text(self) -> str:
        if self._text is None:
            # A plain loop: with a generator's extra frames, a page at the depth limit overflows the stack.
            pieces = []
            for child in self.children:
                if isinstance(child, str):
                    pieces.append(child)
                elif child.tag not in UNRENDERED:
                    pieces.append(child.raw_text)
            self._text = "".join(pieces)
        return self._text

    @property
    def text(self) -> str:
        return one_line(self.raw_text)

    @property
    def own_text(self) -> str:
        return one_line("".join(child for child in self.children if isinstance(child, str)))

    @property
    def classes(self) -> list[str]:
        return self.attrs.get("class", "").split()

    @property
    def value(self) -> str:
        return self.attrs.get("__playwright_value_", self.attrs.get("value", ""))

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node is not None and node.parent is not None:
            yield node
            node = node.parent

    def descendants(self) -> list["Node"]:
        last = self
        while inner := next((child for child in reversed(last.children) if isinstance(child, Node)), None):
            last = inner
        return self.document.elements[self.index + 1 : last.index + 1]

    def shown_attrs(self) -> dict[str, str]:
        """The attributes as a person would see them, with the live state of form fields."""
        shown = {name: value for name, value in self.attrs.items() if not name.startswith("__playwright")}
        for recorded, name in _STATE.items():
            state = self.attrs.get(recorded)
            if state and state != "false":
                shown[name] = state if name == "value" else ""
            elif state == "false":
                shown.pop(name, None)
        if self.attrs.get("type") == "password" and shown.get("value"):
            shown["value"] = "***"
        if self.frame:
            shown["src"] = self.frame.url
        return shown


class Document:
    """One frame of a page. `root` stands above the html element."""

    def __init__(self, url: str = "", time: float = 0, stylesheets: Callable[[], list[str]] = list) -> None:
        self.url, self.time, self.stylesheets = url, time, stylesheets
        self.width: float = 0  # of the viewport, where it is known
        self.root = Node("#document", {}, None, self)
        self.elements: list[Node] = []
        self.derived: dict[str, Any] = {}  # what the query modules work out once

    def add(self, parent: Node, tag: str, attrs: dict[str, str]) -> Node:
        """Elements must be added in document order."""
        node = Node(tag, attrs, parent, self)
        node.index = len(self.elements)
        parent.children.append(node)
        self.elements.append(node)
        return node

    @property
    def body(self) -> Node:
        return next((node for node in self.elements if node.tag == "body"), self.root)

    @property
    def title(self) -> str:
        return next((node.text for node in self.elements if node.tag == "title"), "")

    def frames(self) -> Iterator["Document"]:
        for node in self.elements:
            if node.frame:
                yield node.frame
                yield from node.frame.frames()


def outline(node: Node, mask: Callable[[str], str], most_lines: int = 12) -> str:
    """An element as short, indented markup. `mask` sees each value before it is shortened."""
    lines: list[str] = []

    def clip(text: str, limit: int) -> str:
        return shorten(mask(one_line(text)), limit)

    def write(item: Node | str, indent: str) -> None:
        if len(lines) > most_lines:
            return
        if isinstance(item, str):
            if item.strip():
                lines.append(indent + _as_text(clip(item, 160)))
            return
        if item.tag in UNRENDERED and item is not node:
            return
        secret = _holds_secret(item)
        attrs = "".join(
            f' {name}="{"***" if secret and name in ("value", "content") else clip(value, 80)}"'
            if value
            else f" {name}"
            for name, value in item.shown_attrs().items()
        )
        start, end = (item.tag, "") if item.tag[0] == "#" else (f"<{item.tag}{attrs}>", f"</{item.tag}>")
        inner: list[Node | str] = (
            [item.frame.body] if item.frame else [] if item.tag == "svg" else item.children
        )
        if all(isinstance(child, str) for child in inner):
            lines.append(
                indent + start + _as_text(clip(item.own_text, 160)) + ("" if item.tag in _VOID else end)
            )
            return
        lines.append(indent + start)
        for child in inner:
            write(child, indent + "  ")
        if end:
            lines.append(indent + end)

    write(node, "")
    return "\n".join(lines if len(lines) <= most_lines else [*lines[:most_lines], "…"])


def _as_text(text: str) -> str:
    """So that text which looks like a tag is not taken for an element."""
    return text.replace("<", "&lt;")


def _holds_secret(node: Node) -> bool:
    return node.tag in ("input", "meta") and is_secret_name(node.attrs.get("name", ""))


def describe(node: Node) -> str:
    """A few words that tell a person which element is meant."""
    hook = next((f"[{name}={value}]" for name, value in node.attrs.items() if "test" in name and value), "")
    hook = hook or (
        f"#{node.attrs['id']}" if node.attrs.get("id") else "".join(f".{c}" for c in node.classes[:2])
    )
    return f"{node.tag}{hook}"
