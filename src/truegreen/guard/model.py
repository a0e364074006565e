"""What the rules find, and the report. Its JSON form is described by schemas/guard.schema.json."""

import msgspec

from truegreen.core.remarks import Summarised
from truegreen.guard.catalogue import Kind
from truegreen.testcode.suite.model import Test
from truegreen.testcode.terms import Site, Term


class Weakening(msgspec.Struct, eq=False):
    """`before` and `after` are its possible places, likeliest first: the first changed one counts."""

    kind: Kind
    what: str
    loss: str
    before: tuple[Site | None, ...] = ()
    after: tuple[Site | None, ...] = ()
    values: tuple[tuple[Term, Term], ...] = ()  # old and new, where an app commit could justify the new
    is_unsure: bool = False
    tests: list[Test] = []

    @property
    def blocks(self) -> bool:
        return self.kind.rule.severity == "error" and not self.is_unsure


class Compared(msgspec.Struct, frozen=True):
    base: str | None  # null before the first commit
    head: str  # a commit, "working tree" or "index"
    changed_files: int
    test_files: list[str]  # the changed ones that tests depend on
    tests: int


class Report(Summarised):
    compared: Compared
    accepted: str | None
