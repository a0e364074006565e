"""JavaScript and TypeScript expressions as our tree. A method `_x` lowers the grammar's node `x`."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable

from tree_sitter import Node as Syntax

from truegreen.testcode import terms
from truegreen.testcode.code import tree
from truegreen.testcode.code.tree import Node
from truegreen.testcode.syntax import text_of
from truegreen.testcode.terms import Site

_OPERATORS = {"===": "==", "!==": "!=", "!": "not", "&&": "and", "||": "or"}
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}
_KEYWORDS = {"true": True, "false": False, "null": None}
_UNDEFINED = tree.Literal(terms.UNDEFINED)


def children(node: Syntax | None) -> list[Syntax]:
    return [child for child in node.named_children if not child.is_extra] if node else []


def field(node: Syntax, name: str) -> Syntax | None:
    return node.child_by_field_name(name)


def _unescaped(source: str) -> str:
    def character(escape: re.Match[str]) -> str:
        code = escape[1] or escape[2] or escape[3]
        return chr(min(int(code, 16), 0x10FFFF)) if code else _ESCAPES.get(escape[4], escape[4])

    if "\\" not in source:
        return source
    plain = re.sub(
        r"(?is)\\(?-i:u\{([\da-fA-F]+)\}|u([\da-fA-F]{4})|x([\da-fA-F]{2})|(.))", character, source
    )
    return plain.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # joins surrogate pairs


class Expressions(ABC):
    def __init__(self, path: str) -> None:
        self.path = path

    @abstractmethod
    def block(self, node: Syntax | None) -> list[Node]: ...

    def site(self, node: Syntax) -> Site:
        return Site(self.path, node.start_point[0] + 1, node.end_point[0] + 1)

    def head(self, node: Syntax) -> Site:
        return Site(self.path, node.start_point[0] + 1)

    def expression(self, node: Syntax | None) -> Node:
        if node is None:
            return _UNDEFINED
        lower: Callable[[Syntax], Node] = getattr(self, f"_{node.type}", self._unknown)
        return lower(node)

    def _unknown(self, node: Syntax) -> Node:
        """Syntax that we give no meaning still counts: any change in it changes the term."""
        inner = children(node)
        operator = node.type if inner else " ".join(text_of(node).split())
        operands = [
            self.expression(child)
            for child in inner
            if not child.type.endswith(("_statement", "_declaration", "_block"))
        ]
        return tree.Operation(operator, operands, self.site(node))

    def _literal(self, value: object, node: Syntax) -> tree.Literal:
        return tree.Literal(terms.const(value, self.site(node)))

    def _identifier(self, node: Syntax) -> Node:
        return tree.Name(text_of(node))

    _this = _shorthand_property_identifier = _shorthand_property_identifier_pattern = _identifier

    def _super(self, node: Syntax) -> Node:
        return tree.Super()

    def _undefined(self, node: Syntax) -> Node:
        return _UNDEFINED

    def _null(self, node: Syntax) -> Node:
        return self._literal(_KEYWORDS[node.type], node)

    _true = _false = _null

    def _meta_property(self, node: Syntax) -> Node:
        return tree.Name("import.meta")

    def _import(self, node: Syntax) -> Node:
        return tree.Name("require")

    def _number(self, node: Syntax) -> Node:
        digits = text_of(node).replace("_", "").removesuffix("n")
        for read in (lambda: int(digits, 0), lambda: float(digits)):
            try:
                return self._literal(read(), node)
            except ValueError:
                continue
        return self._unknown(node)

    def _string(self, node: Syntax) -> Node:
        return self._literal(_unescaped(text_of(node)[1:-1]), node)

    def _regex(self, node: Syntax) -> Node:
        source, flags = text_of(field(node, "pattern")), text_of(field(node, "flags"))
        return tree.Literal(terms.pattern(source, flags, self.site(node)))

    def _template_string(self, node: Syntax, is_raw: bool = False) -> Node:
        pieces = [
            self.expression(next(iter(children(piece)), None))
            if piece.type == "template_substitution"
            else self._literal(text_of(piece) if is_raw else _unescaped(text_of(piece)), piece)
            for piece in children(node)
        ]
        return tree.Template(pieces, self.site(node))

    def _parenthesized_expression(self, node: Syntax) -> Node:
        return self.expression(next(iter(children(node)), None))

    _as_expression = _satisfies_expression = _non_null_expression = _parenthesized_expression
    _instantiation_expression = _computed_property_name = _parenthesized_expression
    _expression_statement = _parenthesized_expression

    def _type_assertion(self, node: Syntax) -> Node:
        return self.expression(children(node)[-1])

    def _member_expression(self, node: Syntax) -> Node:
        is_optional = field(node, "optional_chain") is not None
        return tree.Member(
            self.expression(field(node, "object")), text_of(field(node, "property")), is_optional
        )

    def _subscript_expression(self, node: Syntax) -> Node:
        return tree.Index(self.expression(field(node, "object")), self.expression(field(node, "index")))

    def _call_expression(self, node: Syntax) -> Node:
        callee, given = field(node, "function") or field(node, "constructor"), field(node, "arguments")
        if given and given.type == "template_string":
            if text_of(callee) == "String.raw":
                return self._template_string(given, is_raw=True)
            arguments = [self.expression(given)]
        else:
            arguments = [self.expression(argument) for argument in children(given)]
        if callee and callee.type == "await_expression":
            # The grammar reads `await f<T>()` as `(await f)<T>()`.
            inner = tree.Call(self.expression(children(callee)[0]), arguments, [], self.site(node))
            return tree.Await(inner, inner.site)
        return tree.Call(self.expression(callee), arguments, [], self.site(node))

    _new_expression = _call_expression

    def _await_expression(self, node: Syntax) -> Node:
        return tree.Await(self._parenthesized_expression(node), self.site(node))

    def _yield_expression(self, node: Syntax) -> Node:
        return tree.Yield(self._parenthesized_expression(node))

    def _spread_element(self, node: Syntax) -> Node:
        return tree.Spread(self._parenthesized_expression(node))

    _rest_pattern = _spread_element

    def _array(self, node: Syntax) -> Node:
        items: list[Node] = []
        after_item = False
        for child in node.children:
            if child.type == ",":
                items += [] if after_item else [_UNDEFINED]  # a hole, as in [, second]
                after_item = False
            elif child.is_named and not child.is_extra:
                items.append(self.expression(child))
                after_item = True
        return tree.Listing(items, self.site(node))

    _array_pattern = _array

    def _key(self, node: Syntax | None) -> Node:
        return (
            self._literal(text_of(node), node)
            if node and "identifier" in node.type
            else self.expression(node)
        )

    def _object(self, node: Syntax) -> Node:
        entries: list[tuple[Node | None, Node]] = []
        for entry in children(node):
            if entry.type in ("pair", "pair_pattern"):
                entries.append((self._key(field(entry, "key")), self.expression(field(entry, "value"))))
            elif entry.type in ("spread_element", "rest_pattern"):
                entries.append((None, self._parenthesized_expression(entry)))
            else:
                key = field(entry, "name") or field(entry, "left") or entry
                entries.append((self._key(key), self.expression(entry)))
        return tree.Mapping(entries, self.site(node))

    _object_pattern = _object

    def _assignment_pattern(self, node: Syntax) -> Node:
        return tree.Default(self.expression(field(node, "left")), self.expression(field(node, "right")))

    _object_assignment_pattern = _assignment_pattern

    def _combined(self, operator: str, left: Node, right: Node, node: Syntax) -> Node:
        operator = _OPERATORS.get(operator, operator)
        if operator in ("and", "or", "??"):
            return tree.Logic(operator, left, right)
        return tree.Operation(operator, [left, right], self.site(node))

    def _binary_expression(self, node: Syntax) -> Node:
        left, right = self.expression(field(node, "left")), self.expression(field(node, "right"))
        return self._combined(text_of(field(node, "operator")), left, right, node)

    def _unary_expression(self, node: Syntax) -> Node:
        operator, operand = text_of(field(node, "operator")), self.expression(field(node, "argument"))
        if operator == "delete":
            return tree.Assign(operand, _UNDEFINED)
        if operator == "void":
            return tree.Do(operand, self.site(node))
        return tree.Operation(_OPERATORS.get(operator, operator), [operand], self.site(node))

    def _assignment_expression(self, node: Syntax) -> Node:
        return tree.Assign(self.expression(field(node, "left")), self.expression(field(node, "right")))

    def _augmented_assignment_expression(self, node: Syntax) -> Node:
        target = self.expression(field(node, "left") or field(node, "argument"))
        value = self.expression(right) if (right := field(node, "right")) else self._literal(1, node)
        return tree.Assign(target, self._combined(text_of(field(node, "operator"))[:-1], target, value, node))

    _update_expression = _augmented_assignment_expression

    def _ternary_expression(self, node: Syntax) -> Node:
        return tree.Choose(
            *(self.expression(field(node, p)) for p in ("condition", "consequence", "alternative"))
        )

    def _arrow_function(self, node: Syntax) -> Node:
        words = {child.type for child in node.children}
        body = field(node, "body")

        def lower_body() -> list[Node]:
            if body is None or body.type == "statement_block":
                return self.block(body)
            return [tree.Leave("return", self.expression(body), self.site(body))]

        single = field(node, "parameter")
        parameters = [
            self._parameter(one) for one in ([single] if single else children(field(node, "parameters")))
        ]
        kinds = (("=>", "arrow"), ("get", "getter"), ("set", "setter"), ("static", "static"))
        return tree.Function(
            text_of(field(node, "name")),
            [one for one in parameters if one.name != "this"],
            lower_body,
            self.site(node),
            is_async="async" in words,
            is_generator="*" in words,
            kind=next((kind for word, kind in kinds if word in words), ""),
        )

    _function_expression = _function_declaration = _method_definition = _arrow_function
    _generator_function = _generator_function_declaration = _arrow_function

    def _parameter(self, node: Syntax) -> tree.Parameter:
        target = self.expression(field(node, "pattern") or node)
        if isinstance(target, tree.Spread):
            return tree.Parameter(target.value, None, "rest")
        is_field = any(child.type in ("accessibility_modifier", "readonly") for child in node.children)
        default = field(node, "value")
        return tree.Parameter(target, self.expression(default) if default else None, "field" * is_field)

    def _class(self, node: Syntax) -> Node:
        clauses = [c for part in children(node) if part.type == "class_heritage" for c in children(part)]
        bases = [self.expression(field(c, "value")) for c in clauses if c.type == "extends_clause"]
        body: list[Node] = []
        fields: list[tuple[str, Node | None]] = []
        decorators: list[Node] = []
        for member in children(field(node, "body")):
            name, value = text_of(field(member, "name")).strip("'\""), field(member, "value")
            if member.type == "decorator":
                decorators.append(self._parenthesized_expression(member))
            elif member.type == "method_definition":
                method = self.expression(member)
                if isinstance(method, tree.Function) and method.kind != "setter":
                    method.decorators, decorators = decorators, []
                    body.append(tree.Assign(tree.Name(name), method, "block"))
            elif value and any(child.type == "static" for child in member.children):
                body.append(tree.Assign(tree.Name(name), self.expression(value), "block"))
            elif value:
                fields.append((name, self.expression(value)))
        return tree.Class(text_of(field(node, "name")), bases, body, fields, self.head(node))

    _class_declaration = _abstract_class_declaration = _class

    def _enum_declaration(self, node: Syntax) -> Node:
        entries: list[tuple[Node | None, Node]] = [
            (self._key(field(member, "name")), self.expression(field(member, "value")))
            if member.type == "enum_assignment"
            else (self._key(member), self._literal(position, member))
            for position, member in enumerate(children(field(node, "body")))
        ]
        return tree.Mapping(entries, self.site(node))
