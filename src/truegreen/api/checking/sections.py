"""The comments in a test's function, and the sections that they open."""

import re
from bisect import bisect_left, bisect_right

from truegreen.api.checking.model import Comment
from truegreen.testcode import syntax
from truegreen.testcode.terms import Site

_FOR_A_TOOL = (
    r"(?i)eslint|@ts-|prettier-|biome-|noqa|type: |pragma|fmt: |pylint|pyright|ruff: |nosec|istanbul"
)
_BINDINGS = ("lexical_declaration", "variable_declaration", "assignment")
_TITLED_STEP = r"(?:test|allure)\.step\(\s*f?[\"'`](.*)"


class Outline:
    def __init__(self, source: str, path: str, words: tuple[str, ...]) -> None:
        self._words = [word.strip().casefold() for word in words]
        self._comments: list[Comment] = []
        self._bindings: list[int] = []
        for node in syntax.walk(syntax.parse(source, path.rpartition(".")[2])):
            line = node.start_point[0] + 1
            if node.type in _BINDINGS:
                self._bindings.append(line)
            elif node.type in ("comment", "call", "call_expression"):
                self._note(line, (node.text or b"")[:300].decode(errors="replace"), node.type == "comment")

    def _note(self, line: int, text: str, is_comment: bool) -> None:
        if is_comment and not re.search(_FOR_A_TOOL, text[:30]):
            self._comments.append(Comment(line, self._sections(text)))
        elif (step := re.match(_TITLED_STEP, text)) and (sections := self._sections(step[1])):
            self._comments.append(Comment(line, sections))

    def _sections(self, text: str) -> tuple[int, ...]:
        """One comment may open two, as "when / then" does."""
        found, rest = [], re.sub(r"^\W+", "", text).casefold()
        while starts := [
            at for at, one in enumerate(self._words) if re.match(rf"{re.escape(one)}(?!\w)", rest)
        ]:
            found.append(starts[0])
            rest = re.sub(r"^\s*(?:[/&+,-]|and\b)\s*", "", rest[max(len(self._words[starts[0]]), 1) :])
            if not rest:
                break
        return tuple(found)

    def comments_in(self, function: Site) -> list[Comment]:
        start = bisect_left(self._comments, function.line, key=lambda one: one.line)
        return self._comments[start : bisect_right(self._comments, function.last, key=lambda one: one.line)]

    def first_binding(self, function: Site) -> int | None:
        at = bisect_right(self._bindings, function.line)
        return next((line for line in self._bindings[at : at + 1] if line <= function.last), None)
