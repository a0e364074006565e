"""Who runs a test, and with which settings."""

from collections.abc import Callable

import msgspec

from truegreen.testcode.suite.model import Test
from truegreen.testcode.terms import Site, Term


class Filter(msgspec.Struct, frozen=True, eq=False):
    """`admits` is None where the filter depends on something that we cannot know."""

    text: str
    site: Site
    admits: Callable[[Test], bool] | None


class Runner(msgspec.Struct, frozen=True, eq=False):
    """A Playwright project, or pytest with one browser. Settings go by Playwright's dotted names."""

    name: str
    site: Site
    is_python: bool
    folders: tuple[str, ...]  # where it looks for tests
    filters: tuple[Filter, ...]
    settings: dict[str, Term]
    condition: str = ""  # under which it exists

    def runs(self, test: Test) -> bool:
        return self.is_python == test.path.endswith(".py") and not refusals(self.filters, test)


class Command(msgspec.Struct, frozen=True, eq=False):
    """A command line that starts the tests."""

    site: Site
    is_python: bool
    filters: tuple[Filter, ...] = ()
    projects: tuple[str, ...] = ()  # none means all
    settings: dict[str, Term] = {}
    config: str = ""  # the file that -c names
    variables: dict[str, Term] = {}
    ignored_at: Site | None = None  # what makes its failure count for nothing
    conditions: tuple[tuple[str, Site], ...] = ()
    built_filters: tuple[Filter, ...] = ()  # each holds in some of its runs


def refusals(filters: tuple[Filter, ...], test: Test) -> list[Filter]:
    return [one for one in filters if one.admits and not one.admits(test)]


def line_with(text: str, path: str, *needles: str) -> Site:
    """Parsed settings have lost their lines. This is the first with a needle, the first needle first."""
    lines = text.splitlines()
    found = (at for needle in needles for at, line in enumerate(lines, 1) if needle and needle in line)
    return Site(path, next(found, 1))
