"""What a test does, one step at a time, with helpers and fixtures unfolded."""

from typing import Literal, Protocol

import msgspec

from truegreen.testcode.terms import NOTHING, Site, Term

GuardKind = Literal["if", "each", "retry", "caught", "recovery", "callback", "never"]
SOME_ERRORS = Term("name", "some errors")  # the term of a `caught` that lets a failed check through
StepKind = Literal["action", "check", "wait", "sleep", "call", "limit", "switch"]


class Guard(msgspec.Struct, frozen=True, eq=False):
    """Something around a step that decides whether it runs, how often, or whether its failure counts."""

    kind: GuardKind
    term: Term
    site: Site
    cause: Term | None = None  # of a recovery: what was tried, which any value made in it depends on

    @property
    def text(self) -> str:
        return f"{self.kind} {self.term.text}"


class Check(msgspec.Struct, frozen=True, eq=False):
    """An assertion, however it was spelled: the `aspect` of `subject` stands in `relation` to `expected`."""

    subject: Term
    aspect: str
    relation: str
    expected: Term = msgspec.field(default_factory=lambda: NOTHING)
    negated: bool = False
    soft: bool = False
    polls: bool = False
    borrowed_from: str = ""  # the file of the app that the expected value comes from
    stale: tuple[bool, ...] = ()  # for each value read from the page: was that before the latest action?

    @property
    def text(self) -> str:
        manner = "".join(word for word, holds in (("not ", self.negated), ("soft ", self.soft)) if holds)
        source = f" {self.stale}" * bool(self.stale) + " borrowed" * bool(self.borrowed_from)
        return f"{self.aspect} {manner}{self.relation} {self.expected.text}{source}"


class Awaitable(Protocol):
    is_awaited: bool


class Step(msgspec.Struct, eq=False):
    """A `limit` sets time or tries, and a `switch` turns a test off: `subject` is the amount or condition."""

    kind: StepKind
    name: str  # the method, as written
    subject: Term
    arguments: tuple[Term, ...]
    options: dict[str, Term]  # by canonical name
    site: Site
    guards: tuple[Guard, ...] = ()
    callers: tuple[Site, ...] = ()  # outermost first
    promises: tuple[Awaitable, ...] = ()
    check: Check | None = None
    answer: Term | None = None  # of an HTTP request; the checks of it hold this very term
    _text: str = ""

    @property
    def values(self) -> tuple[Term, ...]:
        """All that it is given, or expects."""
        return (*self.arguments, *self.options.values(), *([self.check.expected] if self.check else []))

    @property
    def is_awaited(self) -> bool:
        return all(promise.is_awaited for promise in self.promises)

    @property
    def text(self) -> str:
        """Equal for steps that do the same. Ask only once the test has ended: a later line may await it."""
        if not self._text:
            parts = [
                self.subject.text,
                f"{self.kind} {self.check.text if self.check else self.name}",
                *(argument.text for argument in self.arguments),
                *(f"{name}={value.text}" for name, value in sorted(self.options.items())),
                *(guard.text for guard in self.guards),
                *(() if self.is_awaited else ("not awaited",)),
            ]
            self._text = " · ".join(parts)
        return self._text
