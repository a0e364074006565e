"""The tests' source at one commit: what each line does, and edits to it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

import msgspec
from tree_sitter import Node

from truegreen.core.text import decode
from truegreen.git.trees import Tree
from truegreen.runs.model import Frame
from truegreen.runs.rerun.commands import Selected
from truegreen.testcode import syntax, terms
from truegreen.testcode.project import SOURCES, Project
from truegreen.testcode.steps import Step
from truegreen.testcode.suite.model import Test
from truegreen.testcode.suite.reader import Suite
from truegreen.testcode.terms import Site


class Edit(msgspec.Struct, frozen=True):
    """Offsets count bytes."""

    path: str
    start: int
    end: int
    text: str


class Sources:
    """`files` are those that differ from the tree."""

    def __init__(self, tree: Tree, files: dict[str, bytes | None] | None = None) -> None:
        self.tree, self.files = tree, files or {}
        self._read: dict[str, bytes | None] = {}
        self._tests: dict[str, list[Test]] = {}
        self._roots: dict[str, Node] = {}

    def raw(self, path: str) -> bytes:
        if path not in self.files and path not in self._read:
            self._read[path] = self.tree.read(path) if path in self.tree.files else None
        return (self.files[path] if path in self.files else self._read[path]) or b""

    @cached_property
    def suite(self) -> Suite:
        paths = {path for path in (*self.tree.files, *self.files) if self.files.get(path, b"") is not None}
        return Suite(Project(paths, lambda path: decode(self.raw(path)).replace("\r\n", "\n")))

    def with_files(self, files: dict[str, bytes | None]) -> "Sources":
        other = Sources(self.tree, self.files | files)
        other._read = self._read
        return other

    def edited(self, edits: Iterable[Edit]) -> "Sources":
        files: dict[str, bytes | None] = {}
        for edit in sorted(set(edits), key=lambda edit: (-edit.start, -edit.end)):
            old = files.get(edit.path) or self.raw(edit.path)
            text = edit.text.replace("\n", "\r\n") if b"\r\n" in old else edit.text
            files[edit.path] = old[: edit.start] + text.encode() + old[edit.end :]
        return self.with_files(files)

    def tests_in(self, path: str) -> list[Test]:
        if path not in self._tests:
            self._tests[path] = [one for one in self.suite.tests_in(path) if one.is_test]
        return self._tests[path]

    def steps_of(self, selected: Selected) -> list[Step]:
        """Of a pytest table, the steps of all rows: their ids cannot be told from the source."""
        test, tests = selected.test, self.tests_in(selected.path)
        if test is None:
            return []
        wanted = (
            *test.describe,
            test.title.partition("[")[0] if selected.path.endswith(".py") else test.title,
        )
        named = [
            one
            for one in tests
            if wanted in (one.titles, (*one.titles[:-1], one.titles[-1].partition("[")[0]))
        ]
        return [
            step
            for one in named or [one for one in tests if one.site.line == test.line]
            for step in one.steps
        ]

    def positions_at(
        self, selected: Selected, stack: Iterable[Frame], locate: Callable[[str], str | None]
    ) -> list[int]:
        """Among the test's steps, those that a call with this stack may have been."""
        places = [
            (path, frame.line)
            for frame in stack
            if "site-packages" not in frame.file and (path := locate(frame.file))
        ]
        fits = {
            at: sum(any(covers(site, *place) for site in (step.site, *step.callers)) for place in places)
            for at, step in enumerate(self.steps_of(selected))
            if any(covers(step.site, *place) for place in places[:1])
        }
        return [at for at, count in fits.items() if count == max(fits.values())]

    def nodes_at(self, site: Site) -> Iterator[Node]:
        """The syntax that touches these lines, outermost first. None in a file that is no UTF-8."""
        if site.path not in self._roots:
            if not site.path.endswith(SOURCES) or b"\0" in (raw := self.raw(site.path)):
                return
            if (text := raw.decode(errors="replace")).encode() != raw:
                return
            self._roots[site.path] = syntax.parse(text, site.path.rpartition(".")[2])
        pending = [self._roots[site.path]]
        while pending:
            node = pending.pop()
            if node.start_point[0] < max(site.last, site.line) and site.line <= node.end_point[0] + 1:
                yield node
                pending += reversed(node.named_children)


def covers(site: Site | None, path: str, line: int) -> bool:
    """Line 0 of a data file stands for any."""
    return (
        site is not None
        and site.path == path
        and (not site.line or site.line <= line <= max(site.last, site.line))
    )


def sites_of(step: Step) -> list[Site]:
    parts = (part for term in (step.subject, *step.values) for part in _with_pieces(term))
    return [step.site, *(part.site for part in parts if part.site)]


def _with_pieces(term: terms.Term) -> Iterator[terms.Term]:
    for part in terms.inside(term):
        yield part
        yield from (inner for piece in part.parts if part.op == "const" for inner in _with_pieces(piece))


def literals_in(term: terms.Term) -> list[terms.Term]:
    """Where the texts and numbers that make up a value were written."""
    return [
        part
        for part in _with_pieces(term)
        if part.op in ("const", "pattern") and part.site and not part.parts
    ]
