"""JavaScript, TypeScript and Python source through tree-sitter, which reads on after an error."""

from collections.abc import Iterator
from functools import cache, lru_cache

import msgspec
from tree_sitter import Language, Node, Parser

_GRAMMARS = {"py": "python", "ts": "typescript", "mts": "typescript", "cts": "typescript"} | dict.fromkeys(
    ("tsx", "js", "jsx", "mjs", "cjs"), "tsx"
)
FUNCTIONS = (
    "arrow_function",
    "function_expression",
    "function_declaration",
    "method_definition",
    "function_definition",
)


class Span(msgspec.Struct, frozen=True):
    """Lines, counted from 1, both included."""

    first: int
    last: int
    text: str


class Outline(msgspec.Struct, frozen=True):
    unawaited_calls: tuple[Span, ...]  # statements that call something and drop the result
    first_error: int | None


@cache
def _parser(grammar: str) -> Parser:
    if grammar == "python":
        import tree_sitter_python

        return Parser(Language(tree_sitter_python.language()))
    import tree_sitter_typescript as typescript

    return Parser(
        Language(typescript.language_tsx() if grammar == "tsx" else typescript.language_typescript())
    )


def parse(source: str, suffix: str) -> Node:
    return _parser(_GRAMMARS[suffix]).parse(source.encode(errors="replace")).root_node


def walk(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.named_children)


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def parts_of(node: Node) -> list[Node]:
    """Such as a call's arguments or an object's entries."""
    return [child for child in node.named_children if child.type != "comment"]


def _span(node: Node) -> Span:
    return Span(node.start_point[0] + 1, node.end_point[0] + 1, text_of(node))


@lru_cache(maxsize=256)
def outline(source: str, suffix: str) -> Outline | None:
    """None for a language that we do not parse. `suffix` is the file's, without the dot."""
    if suffix not in _GRAMMARS:
        return None
    root = parse(source, suffix)
    calls = []
    for node in walk(root):
        if node.type == "expression_statement" and node.named_children[0].type in ("call_expression", "call"):
            # Python's synchronous API needs no await.
            may_await = suffix != "py" or _in_async_function(node)
            if may_await:
                calls.append(_span(node))
    return Outline(tuple(calls), first_error(root))


def _in_async_function(node: Node) -> bool:
    above = node.parent
    while above and above.type not in FUNCTIONS:
        above = above.parent
    return above is not None and above.children[0].type == "async"


def first_error(node: Node) -> int | None:
    if not node.has_error:
        return None
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    return node.start_point[0] + 1


def in_older_python(source: str) -> str:
    """For parsers before Python 3.12: no type parameters, and room for f-strings to reuse their quotes."""
    data = bytearray(source.encode(errors="replace"))
    edits: list[tuple[int, int, bytes]] = []
    for node in walk(parse(source, "py")):
        if node.type == "string" and any(part.type == "interpolation" for part in node.children):
            for edge in (node.children[0], node.children[-1]):
                quote = bytes(data[edge.end_byte - 1 : edge.end_byte])
                if edge.type in ("string_start", "string_end") and not (edge.text or b"").endswith(quote * 3):
                    edits.append((edge.end_byte, edge.end_byte, quote * 2))
        elif node.type == "type_alias_statement":
            edits.append((node.start_byte, node.children[1].end_byte, b"_"))
        elif given := node.child_by_field_name("type_parameters"):
            edits.append((given.start_byte, given.end_byte, b"\\\n" * (given.text or b"").count(b"\n")))
    for start, end, text in sorted(edits, reverse=True):
        data[start:end] = text
    return data.decode(errors="replace")
