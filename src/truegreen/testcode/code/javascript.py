"""JavaScript and TypeScript statements as our tree. Types and comments are dropped."""

from tree_sitter import Node as Syntax

from truegreen.testcode import terms
from truegreen.testcode.code import tree
from truegreen.testcode.code.javascript_expressions import Expressions, children, field
from truegreen.testcode.code.tree import Node
from truegreen.testcode.syntax import first_error, parse, text_of
from truegreen.testcode.terms import Site

_DECLARATIONS = (
    "function_declaration",
    "generator_function_declaration",
    "class_declaration",
    "abstract_class_declaration",
    "enum_declaration",
)
_STATEMENTS = ("_statement", "statement_block", "lexical_declaration", "variable_declaration")
_NO_EFFECT = frozenset(
    "empty_statement type_alias_declaration interface_declaration ambient_declaration function_signature "
    "debugger_statement hash_bang_line import_alias ERROR".split()
)
UNSET = tree.Literal(terms.name("unset"))


def lower_javascript(source: str, path: str) -> tree.Module:
    root = parse(source, path.rpartition(".")[2])
    line = first_error(root)
    return tree.Module(_Statements(path).block(root), Site(path, line) if line else None)


class _Statements(Expressions):
    def block(self, node: Syntax | None) -> list[Node]:
        if node is None:
            return []
        is_block = node.type in ("statement_block", "program", "else_clause")
        return self.statements(children(node) if is_block else [node])

    def statements(self, nodes: list[Syntax]) -> list[Node]:
        hoisted: list[Node] = []
        body: list[Node] = []
        for node in nodes:
            kind = node.type
            if kind == "expression_statement":
                body.append(tree.Do(self.expression(children(node)[0]), self.site(node)))
            elif kind not in _NO_EFFECT:
                declared = field(node, "declaration") if kind == "export_statement" else None
                is_hoisted = (declared or node).type in ("function_declaration", "import_statement")
                lower = self._declaration if kind in _DECLARATIONS else self._other
                if kind.endswith(_STATEMENTS):
                    lower = getattr(self, f"_{kind}", lower)
                (hoisted if is_hoisted else body).extend(lower(node))
        return hoisted + body

    def _other(self, node: Syntax) -> list[Node]:
        return [tree.Do(self.expression(node), self.site(node))]

    def _statement_block(self, node: Syntax) -> list[Node]:
        return [tree.Block(self.block(node))]

    def _labeled_statement(self, node: Syntax) -> list[Node]:
        return self.block(field(node, "body"))

    def _declaration(self, node: Syntax) -> list[Node]:
        return [tree.Assign(tree.Name(text_of(field(node, "name"))), self.expression(node), "block")]

    def _lexical_declaration(self, node: Syntax, where: str = "block") -> list[Node]:
        return [
            tree.Assign(
                self.expression(field(one, "name")),
                self.expression(value) if (value := field(one, "value")) else UNSET,
                where,
            )
            for one in children(node)
        ]

    def _variable_declaration(self, node: Syntax) -> list[Node]:
        return self._lexical_declaration(node, "function")

    def _if_statement(self, node: Syntax) -> list[Node]:
        condition = self.expression(field(node, "condition"))
        then, otherwise = (
            [tree.Block(self.block(branch))] if (branch := field(node, part)) else []
            for part in ("consequence", "alternative")
        )
        return [tree.If(condition, [*then], [*otherwise], self.head(node))]

    def _switch_statement(self, node: Syntax) -> list[Node]:
        subject = self.expression(field(node, "value"))
        chain: list[Node] = []
        following: list[Node] = []
        branches = []
        for case in reversed(children(field(node, "body"))):
            body = self.statements([n for n in case.children_by_field_name("body") if n.type != "comment"])
            if len(body) == 1 and isinstance(body[0], tree.Block):
                body = body[0].body
            ends = body[-1].how if body and isinstance(body[-1], tree.Leave) else ""
            following = body[:-1] if ends == "break" else body if ends else body + following
            if value := field(case, "value"):
                branches.append((self.expression(value), following, self.head(case)))
            else:
                chain = following
        for value_node, body, site in branches:
            chain = [tree.If(tree.Operation("==", [subject, value_node], site), body, chain, site)]
        return [tree.Block(chain)]

    def _for_in_statement(self, node: Syntax) -> list[Node]:
        items, site = self.expression(field(node, "right")), self.head(node)
        if text_of(field(node, "operator")) == "in":
            items = tree.Call(tree.Member(tree.Name("Object"), "keys"), [items], [], site)
        target = self.expression(field(node, "left"))
        return [tree.ForEach(target, items, self.block(field(node, "body")), site)]

    def _for_statement(self, node: Syntax) -> list[Node]:
        start, condition, step = (field(node, part) for part in ("initializer", "condition", "increment"))
        endless = condition is None or condition.type == "empty_statement"
        loop = tree.While(
            self.block(start),
            tree.Literal(terms.TRUE) if endless else self.expression(condition),
            [self.expression(step)] if step else [],
            self.block(field(node, "body")),
            self.head(node),
        )
        return [tree.Block([loop])]

    _while_statement = _do_statement = _for_statement

    def _try_statement(self, node: Syntax) -> list[Node]:
        catch, final = field(node, "handler"), field(node, "finalizer")
        handlers = [(text_of(field(catch, "parameter")), self.block(field(catch, "body")))] if catch else []
        last = self.block(field(final, "body")) if final else []
        return [tree.Block([tree.Try(self.block(field(node, "body")), handlers, [], last, self.head(node))])]

    def _return_statement(self, node: Syntax) -> list[Node]:
        how, inner = node.type.partition("_")[0], children(node)
        value = self.expression(inner[0]) if inner and how == "return" else None
        return [tree.Leave(how, value, self.site(node))]

    _throw_statement = _break_statement = _continue_statement = _return_statement

    def _import_statement(self, node: Syntax) -> list[Node]:
        if any(child.type == "type" for child in node.children):
            return []
        names = {}
        source = field(node, "source")
        for clause in children(node):
            if clause.type == "import_require_clause":
                names[text_of(children(clause)[0])], source = "", field(clause, "source")
            for part in children(clause) if clause.type == "import_clause" else ():
                if part.type == "identifier":
                    names[text_of(part)] = "default"
                elif part.type == "namespace_import":
                    names[text_of(children(part)[0])] = ""
                else:
                    names |= _renamed(part)
        return [tree.Import(text_of(source)[1:-1], names)]

    def _export_statement(self, node: Syntax) -> list[Node]:
        is_default = any(child.type == "default" for child in node.children)
        if declaration := field(node, "declaration"):
            body = self.statements([declaration])
            names = [name for one in body if isinstance(one, tree.Assign) for name in _bound(one.target)]
            return [*body, tree.Export({"default" if is_default else name: name for name in names})]
        clause = next((child for child in children(node) if child.type != "string"), None)
        if source := field(node, "source"):
            if clause and clause.type == "namespace_export":
                return [tree.Import(text_of(source)[1:-1], {text_of(children(clause)[0]): ""}, exports=True)]
            return [
                tree.Import(text_of(source)[1:-1], _renamed(clause) if clause else {"*": "*"}, exports=True)
            ]
        if clause and clause.type == "export_clause":
            return [tree.Export(_renamed(clause))]
        value = self.expression(field(node, "value") or clause)
        return [tree.Assign(tree.Name("%default"), value, "block"), tree.Export({"default": "%default"})]


def _renamed(clause: Syntax) -> dict[str, str]:
    return {
        text_of(field(one, "alias") or field(one, "name")): text_of(field(one, "name"))
        for one in children(clause)
    }


def _bound(target: Node) -> list[str]:
    if isinstance(target, tree.Mapping):
        return [name for _, inner in target.entries for name in _bound(inner)]
    if isinstance(target, tree.Listing):
        return [name for inner in target.items for name in _bound(inner)]
    if isinstance(target, tree.Default):
        return _bound(target.target)
    return [target.id] if isinstance(target, tree.Name) else []
