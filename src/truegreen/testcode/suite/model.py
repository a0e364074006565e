"""A test, as it would run."""

from functools import cached_property

import msgspec

from truegreen.testcode.steps import Step
from truegreen.testcode.terms import Site, Term


class Test(msgspec.Struct, eq=False, dict=True):
    """One row of a table is one test. Code that no test calls, such as a global set-up, counts as one too."""

    path: str
    titles: tuple[str, ...]
    site: Site
    steps: list[Step]  # hooks and fixtures included
    tags: tuple[str, ...] = ()  # or pytest's marks
    options: dict[str, Term] = {}  # from test.use
    row: Site | None = None  # where its table is
    is_whole: bool = True  # false where it was too long to follow
    is_test: bool = True
    body: Site | None = None  # its function, which is the first caller of its own steps

    @property
    def title(self) -> str:
        return " › ".join(self.titles)

    @cached_property
    def fingerprint(self) -> tuple[str, ...]:
        return (
            *(f"{key}={value.text}" for key, value in sorted(self.options.items())),
            *(s.text for s in self.steps),
        )
