"""The nodes. An assignment's target is a Name, Member or Index, or a Listing or Mapping of targets."""

from collections.abc import Callable

import msgspec

from truegreen.testcode.terms import Site, Term, name


class Node(msgspec.Struct, eq=False):
    pass


class Literal(Node):
    term: Term


class Name(Node):
    id: str


class Super(Node):
    pass


class Member(Node):
    base: Node
    name: str
    is_optional: bool = False


class Index(Node):
    base: Node
    key: Node


class Spread(Node):
    value: Node


class Default(Node):
    """A target with a value for when it gets none."""

    target: Node
    value: Node


class Call(Node):
    callee: Node
    arguments: list[Node]
    named: list[tuple[str | None, Node]]  # None spreads a mapping
    site: Site


class Listing(Node):
    items: list[Node]
    site: Site


class Mapping(Node):
    entries: list[tuple[Node | None, Node]]  # None spreads a mapping
    site: Site


class Template(Node):
    pieces: list[Node]
    site: Site


class Operation(Node):
    """Operators are spelled as in Python. One that we do not know just stays in the term."""

    operator: str
    operands: list[Node]
    site: Site


class Logic(Node):
    operator: str  # and, or, ??
    left: Node
    right: Node


class Choose(Node):
    condition: Node
    then: Node
    otherwise: Node


class Await(Node):
    value: Node
    site: Site


class Yield(Node):
    value: Node


class Assign(Node):
    target: Node
    value: Node
    declares: str = ""  # in the block or in the function; empty for an existing variable
    site: Site | None = None


class Parameter(msgspec.Struct):
    target: Node
    default: Node | None = None
    kind: str = ""  # rest, keywords, or field for TypeScript's parameter properties

    @property
    def name(self) -> str:
        return self.target.id if isinstance(self.target, Name) else ""


class Function(Node):
    name: str
    parameters: list[Parameter]
    lower_body: Callable[[], list[Node]]
    site: Site
    is_python: bool = False
    is_async: bool = False
    is_generator: bool = False
    kind: str = ""  # arrow, getter, setter or static
    decorators: list[Node] = []
    lowered: list[Node] | None = None

    @property
    def body(self) -> list[Node]:
        """Made on first use: most functions of a shared module are never called."""
        if self.lowered is None:
            self.lowered = self.lower_body()
        return self.lowered


class Class(Node):
    name: str
    bases: list[Node]
    body: list[Node]
    fields: list[tuple[str, Node | None]]  # JavaScript's instance fields, or Python's annotated names
    site: Site
    is_python: bool = False
    decorators: list[Node] = []
    annotations: dict[str, str] = {}  # of Python's fields, as written


class Comprehension(Node):
    """`loop` yields the items, or pairs for a mapping."""

    loop: Node
    is_mapping: bool
    site: Site


class Do(Node):
    value: Node
    site: Site


class Block(Node):
    body: list[Node]


class If(Node):
    condition: Node
    then: list[Node]
    otherwise: list[Node]
    site: Site


class ForEach(Node):
    target: Node
    items: Node
    body: list[Node]
    site: Site
    declares: str = "block"


class While(Node):
    start: list[Node]
    condition: Node
    step: list[Node]
    body: list[Node]
    site: Site


class Try(Node):
    body: list[Node]
    handlers: list[tuple[str, list[Node]]]  # the error's name, and what is done
    otherwise: list[Node]
    final: list[Node]
    site: Site
    is_narrow: bool = False  # it names its errors, and a failed check is none of them


class With(Node):
    manager: Node
    target: Node | None
    body: list[Node]
    site: Site


class Leave(Node):
    how: str  # return, throw, break or continue
    value: Node | None
    site: Site


class Assert(Node):
    condition: Node
    site: Site


class Outer(Node):
    """Python's global and nonlocal."""

    names: list[str]


class Import(Node):
    """`names` maps a local name to the module's; "" is the module itself, and "*" all that it has."""

    module: str
    names: dict[str, str]
    exports: bool = False


class Export(Node):
    names: dict[str, str]  # outside name to local name


class Module(msgspec.Struct):
    body: list[Node]
    error: Site | None = None


def leaves(body: list[Node], *ways: str) -> bool:
    """Can these statements end in one of these ways? An inner loop keeps its own break."""
    for node in body:
        if isinstance(node, Leave):
            inner: list[Node] = []
            if node.how in ways:
                return True
        elif isinstance(node, If):
            inner = node.then + node.otherwise
        elif isinstance(node, Try):
            inner = node.body + node.otherwise + [n for _, handler in node.handlers for n in handler]
        else:
            inner = node.body if isinstance(node, Block | With) else []
        if inner and leaves(inner, *ways):
            return True
        if isinstance(node, ForEach | While) and "return" in ways and leaves(node.body, "return"):
            return True
    return False


RAN_OUT = Literal(name("the loop ran out"))  # the condition of Python's else after a loop


def is_failure(node: Node) -> bool:
    """A throw, `pytest.fail()` or `assert False`."""
    if isinstance(node, Assert):
        return isinstance(node.condition, Literal) and not node.condition.term.value
    called = node.value.callee if isinstance(node, Do) and isinstance(node.value, Call) else None
    return (isinstance(called, Member) and called.name == "fail") or getattr(node, "how", "") == "throw"


def always_fails(body: list[Node]) -> bool:
    return bool(body) and is_failure(body[-1]) and not leaves(body, "return", "break", "continue")


def gives_up(after_loop: list[Node]) -> bool:
    first = after_loop[0] if after_loop else None
    return always_fails(first.then if isinstance(first, If) and first.condition is RAN_OUT else after_loop)
