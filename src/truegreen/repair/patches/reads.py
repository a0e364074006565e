"""Takes an assertion on a value that was read once apart: what was read, and what is expected."""

import re

import msgspec
from tree_sitter import Node

from truegreen.repair.patches.style import call_parts, method_of
from truegreen.repair.sources import Sources
from truegreen.testcode import syntax
from truegreen.testcode.syntax import parts_of, text_of
from truegreen.testcode.terms import Site

READS = frozenset(
    "textcontent innertext alltextcontents allinnertexts inputvalue count all isvisible ishidden isenabled "
    "isdisabled ischecked getattribute title url queryselectorall".split()
)
_OF_A_VALUE = ("", "length", "trim", "strip", "includes", "lower", "toLowerCase", "replace", "map", "split")
_NAMES = ("identifier", "shorthand_property_identifier")


class Assertion(msgspec.Struct, frozen=True):
    """In `actual`, variables are written out. `spent` are the statements of those that nothing else uses."""

    statement: Node
    actual: str
    expected: str
    matcher: str  # in JavaScript, all after expect(...)
    spent: tuple[Node, ...]


def assertion_at(sources: Sources, site: Site, read_since: int) -> Assertion | None:
    """A variable is written out only if it was set after line `read_since`, where the last action stands."""
    kinds = ("assert_statement", "expression_statement")
    statements = [
        node for node in sources.nodes_at(site) if node.type in kinds and node.start_point[0] + 1 == site.line
    ]
    if not statements:
        return None
    statement = statements[-1]
    if statement.type == "assert_statement":
        claim = statement.named_children[0]
        sides = parts_of(claim) if claim.type == "comparison_operator" else [claim]
        written = [_written_out(side, statement, read_since) for side in sides]
        at = max(
            range(len(sides)),
            key=lambda at: (bool(_read_in(written[at][0], "py")), "(" in written[at][0], -at),
        )
        return Assertion(
            statement, written[at][0], text_of(sides[at - 1]) * (len(sides) == 2), "", written[at][1]
        )
    calls = [node for node in syntax.walk(statement) if node.type == "call_expression"]
    inner = next((one for one in calls if text_of(one.child_by_field_name("function")) == "expect"), None)
    given, outer = (
        inner.child_by_field_name("arguments") if inner else None,
        call_parts(calls[0]) if calls else None,
    )
    if not (inner and given and outer and given.named_children):
        return None
    actual, spent = _written_out(parts_of(given)[0], statement, read_since)
    matcher = sources.raw(site.path)[inner.end_byte : calls[0].end_byte].decode()
    return Assertion(statement, actual, ", ".join(map(text_of, parts_of(outer[2]))), matcher, spent)


def _written_out(value: Node, statement: Node, read_since: int) -> tuple[str, tuple[Node, ...]]:
    text, spent, block = value.text or b"", [], statement.parent or statement
    earlier = [
        one
        for one in block.named_children
        if one.start_point[0] >= read_since and one.end_byte <= statement.start_byte
    ]
    defined = {name: (one, given) for one in earlier for name, given in _definitions(one)}
    for name in sorted(
        (one for one in syntax.walk(value) if _is_a_variable(one)), key=lambda one: -one.start_byte
    ):
        definition, given = defined.get(text_of(name), (None, None))
        if definition and given and _holds_a_value(name, given):
            inner, more = _written_out(given, definition, read_since)
            inner = inner if name == value or "await " not in inner else f"({inner})"
            text = (
                text[: name.start_byte - value.start_byte]
                + inner.encode()
                + text[name.end_byte - value.start_byte :]
            )
            uses = sum(_is_a_variable(one) and one.text == name.text for one in syntax.walk(block))
            spent += [definition, *more] * (uses == 2)
    return text.decode(), tuple(spent)


def _is_a_variable(node: Node) -> bool:
    is_a_member = node.parent is not None and node.parent.child_by_field_name("attribute") == node
    return node.type in _NAMES and not is_a_member


def _holds_a_value(name: Node, given: Node) -> bool:
    """As apart from a constant, a locator or a page object, on which the test calls something."""
    above = name.parent
    member = (
        text_of(above).rpartition(".")[2] if above and above.child_by_field_name("object") == name else ""
    )
    return member in _OF_A_VALUE and bool(re.search(r"await |\)|\.url$", text_of(given)))


def _definitions(statement: Node) -> list[tuple[str, Node]]:
    parts = [one for one in statement.named_children if one.type in ("variable_declarator", "assignment")]
    name = (
        parts[0].child_by_field_name("name") or parts[0].child_by_field_name("left")
        if len(parts) == 1
        else None
    )
    value = parts[0].child_by_field_name("value") or parts[0].child_by_field_name("right") if name else None
    return [(text_of(name), value)] if value else []


def _read_in(expression: str, suffix: str) -> Node | None:
    nodes = syntax.walk(syntax.parse(expression, suffix))
    return next(
        (
            one
            for one in nodes
            if method_of(one) in READS or (one.type == "attribute" and text_of(one).endswith(".url"))
        ),
        None,
    )


def locator_in(expression: str, suffix: str) -> str | None:
    """The source of the locator or page that an expression reads."""
    read = _read_in(expression, suffix)
    if read is None or (parts := call_parts(read)) is None:
        return text_of(read).removesuffix(".url") or None
    receiver, given = (
        text_of(parts[0]),
        [one for one in parts_of(parts[2]) if one.type != "keyword_argument"],
    )
    takes_a_selector = len(given) > (method_of(read) == "getattribute") and given[0].type != "object"
    return f"{receiver}.locator({text_of(given[0])})" if takes_a_selector else receiver


def inlined(expression: str, sources: Sources, paths: list[str]) -> list[str]:
    """For Python, with a page object's method or property that only returns a value written out."""
    found = []
    for use in re.finditer(r"([\w.]+)\.(\w+)(?:\(([^(),]*)\))?", expression):
        for path in paths:
            body = rf"def {use[2]}\(self(?:, *(\w+)[^,)]*)?\)[^\n]*:\s+(?:\"{{3}}.*\"{{3}}\s+)?return (.+)"
            for parameter, value in re.findall(body, sources.suite.project.text(path)):
                names = {"self": use[1], parameter: use[3] or ""}
                pieces = re.split(r"(?<![\w.\"'])(\w+)(?![\w\"'=])", value)
                value = "".join(
                    names.get(piece, piece) if at % 2 else piece for at, piece in enumerate(pieces)
                )
                found.append(expression[: use.start()] + value + expression[use.end() :])
    return found
