"""What printing is in either language."""

import posixpath
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable
from typing import ClassVar

from truegreen.api.generation.code import FIXTURES, Function, Node, Phase, Symbol, Test, names_in
from truegreen.api.generation.printing.lines import Pieces, laid_out
from truegreen.api.project import Layout


class Printer(ABC):
    """Prints one file."""

    indent: ClassVar[str]
    width: ClassVar[int]
    comment: ClassVar[str]
    suffix: ClassVar[str]

    def __init__(self, layout: Layout, comments: tuple[str, ...], path: str) -> None:
        self.layout, self.comments, self.path = layout, comments, path
        self.imports: dict[str, set[str]] = defaultdict(set)

    @abstractmethod
    def functions(self, functions: Iterable[Function]) -> str: ...

    @abstractmethod
    def spec(self, title: str, tests: list[Test]) -> str: ...

    @abstractmethod
    def statement(self, node: Node, margin: str) -> list[str]: ...

    def block(self, steps: tuple[Node, ...], margin: str) -> list[str]:
        lines: list[str] = []
        for step in steps:
            if isinstance(step, Phase):
                lines += [""] * bool(lines) + [
                    f"{margin}{self.comment} {one}" for one in self.comments[step.number :][:1]
                ]
            else:
                lines += self.statement(step, margin)
        return lines

    def lines(self, pieces: Pieces, margin: str) -> list[str]:
        return laid_out(pieces, margin, self.indent, self.width)

    def imported(self, symbol: Symbol, name: str) -> str:
        file = (
            symbol.module if "/" in symbol.module else support_file(self.layout, symbol.module + self.suffix)
        )
        if file != self.path:
            self.imports[posixpath.relpath(file, posixpath.dirname(self.path)).removesuffix(self.suffix)].add(
                name
            )
        return name


def support_file(layout: Layout, name: str) -> str:
    """The clients need only what stands beside them."""
    folder = layout.clients if name.startswith(("send.", "config.", "traffic.")) else layout.specs
    return f"{folder}/support/{name}"


def fixtures_of(test: Test) -> list[str]:
    return [one for one in FIXTURES if one in names_in(test.body)]
