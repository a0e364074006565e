"""A test case, whichever tool wrote it. All text is plain: markup and placeholders for "empty" are gone."""

from typing import Literal

import msgspec

# Only `manual` and `gherkin` cases are expected to have steps.
Kind = Literal["manual", "gherkin", "exploratory", "automated"]


class Step(msgspec.Struct, frozen=True, omit_defaults=True):
    """In Gherkin, a Given or a When has only an action, and a Then only a result. Keywords are cut."""

    action: str = ""
    expected: str = ""
    data: str = ""
    row: int | None = None  # where it has a row or line of its own


class Case(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str  # the file's own, or else its place, such as "row 12"
    title: str = ""
    steps: tuple[Step, ...] = ()
    expected: str = ""  # of the whole case, where it belongs to no one step
    preconditions: str = ""
    data: str = ""  # of the whole case, such as a table of examples
    description: str = ""
    references: tuple[str, ...] = ()  # one requirement each, as written
    module: str = ""  # levels are joined with " > "
    priority: str = ""
    tags: tuple[str, ...] = ()
    kind: Kind = "manual"
    others: dict[str, str] = {}  # the remaining filled cells, by header
    has_own_id: bool = True
    can_refer: bool = True  # false where its file has no place for a reference
    path: str = ""
    sheet: str = ""
    row: int | None = None  # or line; from 1, as the user's program counts

    @property
    def results(self) -> list[str]:
        return [text for text in (*(step.expected for step in self.steps), self.expected) if text]

    @property
    def actions(self) -> list[str]:
        return [step.action for step in self.steps if step.action]


class Source(msgspec.Struct, frozen=True):
    """How one file, or one sheet, was understood."""

    path: str
    format: str  # such as "TestRail CSV" or "Gherkin"
    cases: int
    steps: int
    sheet: str | None = None
    encoding: str | None = None
    header_row: int | None = None
    columns: dict[str, str] = {}  # what was taken for each part, such as {"expected": "F: Oczekiwany wynik"}
    other_columns: list[str] = []


class Reading(msgspec.Struct):
    cases: list[Case] = []
    sources: list[Source] = []
    warnings: list[str] = []  # name each sheet, row or topic that was passed over, and why
