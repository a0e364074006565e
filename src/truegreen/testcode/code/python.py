"""Python as our tree. The standard parser is used: unlike a tolerant one, it rejects what pytest would."""

import ast
import re
import warnings
from collections.abc import Callable, Sequence
from functools import reduce

from truegreen.testcode import terms
from truegreen.testcode.code import tree
from truegreen.testcode.code.tree import Node
from truegreen.testcode.syntax import in_older_python
from truegreen.testcode.terms import Site

_ERRORS_OF_DATA = r"\(?(?:[\w.]*(?:Value|Lookup|Key|Index|Type|Attribute|Decode)Error(?:, )?)+\)?"
_OPERATORS = {
    "Add": "+",
    "Sub": "-",
    "Mult": "*",
    "Div": "/",
    "FloorDiv": "//",
    "Mod": "%",
    "Pow": "**",
    "BitOr": "|",
    "Not": "not",
    "USub": "-",
    "UAdd": "+",
    "Eq": "==",
    "NotEq": "!=",
    "Is": "==",
    "IsNot": "!=",
    "Lt": "<",
    "LtE": "<=",
    "Gt": ">",
    "GtE": ">=",
    "In": "in",
    "NotIn": "not in",
}
_NONE = tree.Literal(terms.NULL)


def lower_python(source: str, path: str) -> tree.Module:
    line = 1
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about the user's escape sequences
        for spelling in (str, in_older_python):
            try:
                return tree.Module(_Lowering(path).block(ast.parse(spelling(source)).body))
            except (SyntaxError, ValueError, MemoryError) as error:
                line = getattr(error, "lineno", None) or 1
    return tree.Module([], Site(path, line))


def _operator(node: ast.AST) -> str:
    return _OPERATORS.get(type(node).__name__, type(node).__name__)


def _yields(node: ast.AST) -> bool:
    return any(
        isinstance(child, ast.Yield | ast.YieldFrom)
        or (not isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) and _yields(child))
        for child in ast.iter_child_nodes(node)
    )


class _Lowering:
    """A method `_x` lowers the node `ast.X`."""

    def __init__(self, path: str) -> None:
        self.path = path

    def site(self, node: ast.stmt | ast.expr) -> Site:
        return Site(self.path, node.lineno, node.end_lineno or 0)

    def block(self, nodes: Sequence[ast.stmt | ast.expr]) -> list[Node]:
        return [self.lower(node) for node in nodes]

    def lower(self, node: ast.stmt | ast.expr | None) -> Node:
        if node is None:
            return _NONE
        lower: Callable[..., Node] = getattr(self, f"_{type(node).__name__.lower()}", self._unknown)
        return lower(node)

    def _unknown(self, node: ast.stmt | ast.expr) -> Node:
        inner = [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]
        return tree.Operation(type(node).__name__, self.block(inner), self.site(node))

    def _constant(self, node: ast.Constant) -> Node:
        value = node.value.decode("latin-1") if isinstance(node.value, bytes) else node.value
        return tree.Literal(terms.const(value, self.site(node)))

    def _name(self, node: ast.Name) -> Node:
        return tree.Name(node.id)

    def _attribute(self, node: ast.Attribute) -> Node:
        return tree.Member(self.lower(node.value), node.attr)

    def _subscript(self, node: ast.Subscript) -> Node:
        if isinstance(cut := node.slice, ast.Slice):
            bounds = [self.lower(bound) for bound in (cut.lower, cut.upper, cut.step)]
            return tree.Call(tree.Member(self.lower(node.value), "slice"), bounds, [], self.site(node))
        return tree.Index(self.lower(node.value), self.lower(node.slice))

    def _starred(self, node: ast.Starred) -> Node:
        return tree.Spread(self.lower(node.value))

    def _call(self, node: ast.Call) -> Node:
        if isinstance(node.func, ast.Name) and node.func.id == "super":
            return tree.Super()
        named = [(keyword.arg, self.lower(keyword.value)) for keyword in node.keywords]
        return tree.Call(self.lower(node.func), self.block(node.args), named, self.site(node))

    def _list(self, node: ast.List) -> Node:
        return tree.Listing(self.block(node.elts), self.site(node))

    _tuple = _set = _list

    def _dict(self, node: ast.Dict) -> Node:
        pairs = zip(node.keys, node.values, strict=True)
        return tree.Mapping(
            [(self.lower(k) if k else None, self.lower(v)) for k, v in pairs], self.site(node)
        )

    def _joinedstr(self, node: ast.JoinedStr) -> Node:
        return tree.Template(self.block(node.values), self.site(node))

    def _formattedvalue(self, node: ast.FormattedValue) -> Node:
        value, site = self.lower(node.value), self.site(node)
        if node.conversion == ord("r"):
            value = tree.Call(tree.Name("repr"), [value], [], site)
        if node.format_spec:
            value = tree.Call(tree.Name("format"), [value, self.lower(node.format_spec)], [], site)
        return value

    def _binop(self, node: ast.BinOp) -> Node:
        return tree.Operation(_operator(node.op), self.block([node.left, node.right]), self.site(node))

    def _unaryop(self, node: ast.UnaryOp) -> Node:
        return tree.Operation(_operator(node.op), [self.lower(node.operand)], self.site(node))

    def _boolop(self, node: ast.BoolOp) -> Node:
        operator = type(node.op).__name__.lower()
        return reduce(lambda left, right: tree.Logic(operator, left, right), self.block(node.values))

    def _compare(self, node: ast.Compare) -> Node:
        operands = self.block([node.left, *node.comparators])
        tests: list[Node] = [
            tree.Operation(_operator(op), operands[at : at + 2], self.site(node))
            for at, op in enumerate(node.ops)
        ]
        return reduce(lambda left, right: tree.Logic("and", left, right), tests)

    def _ifexp(self, node: ast.IfExp) -> Node:
        return tree.Choose(*self.block([node.test, node.body, node.orelse]))

    def _await(self, node: ast.Await) -> Node:
        return tree.Await(self.lower(node.value), self.site(node))

    def _yield(self, node: ast.Yield) -> Node:
        return tree.Yield(self.lower(node.value))

    def _yieldfrom(self, node: ast.YieldFrom) -> Node:
        return tree.Yield(tree.Spread(self.lower(node.value)))

    def _namedexpr(self, node: ast.NamedExpr) -> Node:
        return tree.Assign(self.lower(node.target), self.lower(node.value), "function")

    def _listcomp(self, node: ast.ListComp | ast.DictComp) -> Node:
        site = self.site(node)
        is_mapping = isinstance(node, ast.DictComp)
        loop: Node = tree.Yield(
            tree.Listing(self.block([node.key, node.value]), site)
            if isinstance(node, ast.DictComp)
            else self.lower(node.elt)
        )
        return tree.Comprehension(self._loops(node.generators, loop, site), is_mapping, site)

    def _loops(self, clauses: list[ast.comprehension], body: Node, site: Site) -> Node:
        for clause in reversed(clauses):
            for condition in reversed(clause.ifs):
                body = tree.If(self.lower(condition), [body], [], site)
            body = tree.ForEach(self.lower(clause.target), self.lower(clause.iter), [body], site)
        return body

    _setcomp = _generatorexp = _dictcomp = _listcomp

    def _parameters(self, given: ast.arguments) -> list[tree.Parameter]:
        plain = [*given.posonlyargs, *given.args]
        defaults = [*[None] * (len(plain) - len(given.defaults)), *given.defaults]
        rows = [
            *((argument, default, "") for argument, default in zip(plain, defaults, strict=True)),
            (given.vararg, None, "rest"),
            *((a, default, "") for a, default in zip(given.kwonlyargs, given.kw_defaults, strict=True)),
            (given.kwarg, None, "keywords"),
        ]
        return [
            tree.Parameter(tree.Name(argument.arg), self.lower(default) if default else None, kind)
            for argument, default, kind in rows
            if argument
        ]

    def _lambda(self, node: ast.Lambda) -> Node:
        body: list[Node] = [tree.Leave("return", self.lower(node.body), self.site(node))]
        return tree.Function("", self._parameters(node.args), lambda: body, self.site(node), is_python=True)

    def _functiondef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> Node:
        function = tree.Function(
            node.name,
            self._parameters(node.args),
            lambda: self.block(node.body),
            self.site(node),
            is_python=True,
            is_async=isinstance(node, ast.AsyncFunctionDef),
            is_generator=_yields(node),
            decorators=self.block(node.decorator_list),
        )
        return tree.Assign(tree.Name(node.name), function, "function")

    _asyncfunctiondef = _functiondef

    def _classdef(self, node: ast.ClassDef) -> Node:
        annotations = {
            line.target.id: ast.unparse(line.annotation)
            for line in node.body
            if isinstance(line, ast.AnnAssign) and isinstance(line.target, ast.Name)
        }
        fields: list[tuple[str, Node | None]] = [(name, None) for name in annotations]
        bases, body, site = self.block(node.bases), self.block(node.body), Site(self.path, node.lineno)
        made = tree.Class(
            node.name, bases, body, fields, site, True, self.block(node.decorator_list), annotations
        )
        return tree.Assign(tree.Name(node.name), made, "function")

    def _expr(self, node: ast.Expr) -> Node:
        return tree.Do(self.lower(node.value), self.site(node))

    def _assign(self, node: ast.Assign) -> Node:
        value = self.lower(node.value)
        for target in node.targets:
            value = tree.Assign(self.lower(target), value, "function", self.site(node))
        return value

    def _annassign(self, node: ast.AnnAssign) -> Node:
        return (
            tree.Assign(self.lower(node.target), self.lower(node.value), "function") if node.value else _NONE
        )

    def _augassign(self, node: ast.AugAssign) -> Node:
        operands = self.block([node.target, node.value])
        return tree.Assign(
            operands[0], tree.Operation(_operator(node.op), operands, self.site(node)), "function"
        )

    def _delete(self, node: ast.Delete) -> Node:
        return tree.Block(
            [
                tree.Assign(self.lower(one), tree.Literal(terms.UNDEFINED), "", self.site(node))
                for one in node.targets
            ]
        )

    def _if(self, node: ast.If) -> Node:
        site = Site(self.path, node.lineno)
        return tree.If(self.lower(node.test), self.block(node.body), self.block(node.orelse), site)

    def _match(self, node: ast.Match) -> Node:
        chain: list[Node] = []
        for case in reversed(node.cases):
            shape, site = case.pattern, Site(self.path, case.pattern.lineno)
            if isinstance(shape, ast.MatchAs) and not shape.pattern and not case.guard:
                chain = self.block(case.body)
                continue
            value = (
                self.lower(shape.value)
                if isinstance(shape, ast.MatchValue)
                else tree.Name(ast.unparse(shape))
            )
            test: Node = tree.Operation("==", [self.lower(node.subject), value], site)
            test = tree.Logic("and", test, self.lower(case.guard)) if case.guard else test
            chain = [tree.If(test, self.block(case.body), chain, site)]
        return tree.Block(chain)

    def _otherwise(self, loop: Node, node: ast.For | ast.While) -> Node:
        site = Site(self.path, node.lineno)
        return (
            tree.Block([loop, tree.If(tree.RAN_OUT, self.block(node.orelse), [], site)])
            if node.orelse
            else loop
        )

    def _for(self, node: ast.For) -> Node:
        target, items, site = self.lower(node.target), self.lower(node.iter), Site(self.path, node.lineno)
        return self._otherwise(tree.ForEach(target, items, self.block(node.body), site, "function"), node)

    _asyncfor = _for

    def _while(self, node: ast.While) -> Node:
        loop = tree.While([], self.lower(node.test), [], self.block(node.body), Site(self.path, node.lineno))
        return self._otherwise(loop, node)

    def _try(self, node: ast.Try) -> Node:
        handlers = [(handler.name or "", self.block(handler.body)) for handler in node.handlers]
        body, otherwise, final = map(self.block, (node.body, node.orelse, node.finalbody))
        caught = (ast.unparse(one.type) if one.type else "" for one in node.handlers)
        is_narrow = all(re.fullmatch(_ERRORS_OF_DATA, one) for one in caught)
        return tree.Try(body, handlers, otherwise, final, Site(self.path, node.lineno), is_narrow)

    _trystar = _try

    def _with(self, node: ast.With) -> Node:
        body = self.block(node.body)
        for item in reversed(node.items):
            target = self.lower(item.optional_vars) if item.optional_vars else None
            body = [tree.With(self.lower(item.context_expr), target, body, Site(self.path, node.lineno))]
        return body[0]

    _asyncwith = _with

    def _return(self, node: ast.Return) -> Node:
        return tree.Leave("return", self.lower(node.value), self.site(node))

    def _raise(self, node: ast.Raise) -> Node:
        return tree.Leave("throw", None, self.site(node))

    def _break(self, node: ast.Break | ast.Continue) -> Node:
        return tree.Leave(type(node).__name__.lower(), None, self.site(node))

    _continue = _break

    def _assert(self, node: ast.Assert) -> Node:
        match node.test:
            case ast.Call(ast.Name("all"), [ast.GeneratorExp(claim, clauses) | ast.ListComp(claim, clauses)]):
                return self._loops(clauses, tree.Assert(self.lower(claim), self.site(node)), self.site(node))
        return tree.Assert(self.lower(node.test), self.site(node))

    def _global(self, node: ast.Global) -> Node:
        return tree.Outer(node.names)

    _nonlocal = _global

    def _import(self, node: ast.Import) -> Node:
        modules = [(one.name if one.asname else one.name.partition(".")[0], one.asname) for one in node.names]
        return tree.Block([tree.Import(module, {alias or module: ""}) for module, alias in modules])

    def _importfrom(self, node: ast.ImportFrom) -> Node:
        names = {one.asname or one.name: one.name for one in node.names}
        return tree.Import("." * node.level + (node.module or ""), names)
