"""Compares the tests of some files, in both versions."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator

import msgspec

from truegreen.guard.catalogue import Kind
from truegreen.guard.change import Change
from truegreen.guard.model import Weakening
from truegreen.guard.pairing import Heirs, paired
from truegreen.guard.reach import reached_names
from truegreen.guard.rules import files
from truegreen.guard.rules.conditions import new_focus
from truegreen.guard.rules.context import Context
from truegreen.guard.rules.projects import Projects
from truegreen.guard.rules.selection import Occasion
from truegreen.guard.rules.tests import compare_test, removal
from truegreen.testcode import terms
from truegreen.testcode.steps import Step
from truegreen.testcode.suite.model import Test
from truegreen.testcode.terms import Site

_TYPES_A_SECRET = re.compile(r"(?i)passw|pwd|secret")


class Outcome(msgspec.Struct):
    """Small enough to come back from a worker: its tests have no steps."""

    found: list[Weakening] = []
    old: list[Test] = []
    new: list[Test] = []
    secrets: set[str] = set()
    called: tuple[set[Site], set[Site]] = msgspec.field(default_factory=lambda: (set(), set()))
    data_read: set[str] = set()
    users: dict[str, list[Test]] = {}  # of each changed data file or baseline


class Comparer:
    def __init__(
        self, change: Change, projects: Projects, occasions: Callable[[], list[Occasion]], selects_alike: bool
    ) -> None:
        self.change, self.projects, self.occasions, self.selects_alike = (
            change,
            projects,
            occasions,
            selects_alike,
        )

    def of_files(self, paths: list[str]) -> Outcome:
        suites = [version.suite for version in self.change.both]
        names = reached_names(self.change, paths)
        old, new = (
            [
                test
                for path in paths
                if path in suite.project.paths and not path.endswith("conftest.py")
                for test in suite.tests_in(path, names, lists_others=not self.selects_alike)
            ]
            for suite in suites
        )
        outcome = self.of_tests(old, new)
        unfinished = {test.path for test in old + new if not test.is_whole}.union(
            *(suite.modules.unfinished for suite in suites)
        )
        for path in sorted(unfinished):
            what = "The code could not be followed to its end."
            outcome.found.append(
                Weakening(Kind.NOT_UNDERSTOOD, what, "The rest was not checked.", (), (Site(path, 1),))
            )
        outcome.called = suites[0].modules.called, suites[1].modules.called
        outcome.data_read = suites[0].modules.data_read
        return outcome

    def of_tests(self, old: list[Test], new: list[Test]) -> Outcome:
        bare = {
            test: msgspec.structs.replace(test, steps=[], options={}) for test in (*old, *new) if test.is_test
        }
        outcome = Outcome(
            [], [bare[one] for one in old if one in bare], [bare[one] for one in new if one in bare]
        )
        pairs, gone, fresh = paired(old, new)
        changed = {before: after for before, after in pairs if before.fingerprint != after.fingerprint}
        heirs = Heirs([*((None, test) for test in fresh), *changed.items()], gone)
        for before, after in [*pairs, *((test, None) for test in gone)]:
            found: list[Weakening] = []
            became = [after] if after else []
            if after is None or before in changed:
                result = compare_test(before, after, heirs, self._context(before, after))
                if result:
                    found, became = result
                    found += new_focus(before.steps, after.steps) if after else ()
                elif before.is_test:
                    found = [removal(before, [kept for kept, _ in pairs], before.path in self.change.new)]
                outcome.secrets |= (
                    _passwords([step for test in (before, *became) for step in test.steps])
                    if found
                    else set()
                )
            found += self._selection(before, became)
            found += [one for heir in became for one in self._recorded_anew(before, heir)]
            for one in found:
                one.tests = [bare[before]] if before.is_test else []
            outcome.found += found
        outcome.found += [one for test in fresh for one in new_focus([], test.steps)]
        outcome.users = {
            path: [bare[test] for test in tests] for path, tests in _users(self.change.data, old).items()
        }
        return outcome

    def _selection(self, old: Test, became: list[Test]) -> list[Weakening]:
        is_renamed = any(
            (one.path, one.titles, one.tags) != (old.path, old.titles, old.tags) for one in became
        )
        if not old.is_test or (self.selects_alike and not is_renamed):
            return []
        by_commands = [one for occasion in self.occasions() for one in occasion.compare_test(old, became)]
        return [*self.projects.compare_test(old, became), *by_commands]

    def _recorded_anew(self, old: Test, new: Test) -> Iterator[Weakening]:
        change = self.change
        if not any(step.check and step.check.aspect.endswith("shot") for step in old.steps):
            return
        added = [path for path in change.data if path not in change.old and files.is_baseline(path)]
        for earlier, path in files.baseline_under_a_new_name(old, new, added):
            if (
                earlier in change.old
                and earlier in change.new
                and change.old.tree.blob(earlier) != change.new.tree.blob(path)
            ):
                what, loss = (
                    "The renamed test has a new baseline that differs from its old one.",
                    files.NOT_AS_IT_WAS,
                )
                yield Weakening(Kind.BASELINE_CHANGED, what, loss, (Site(earlier, 1),), (Site(path, 1),))

    def _context(self, old: Test, new: Test | None) -> Context:
        runner = next((one for one in self.projects.old if one.runs(old)), None)
        heir = next((one for one in self.projects.new if one.runs(new or old)), None)
        base_url = terms.string_of(heir.settings.get("use.baseURL")) if heir else None
        return Context(
            runner.settings if runner else {},
            base_url or "",
            tuple(self.change.moves.items()),
            old.path,
            old.is_test,
        )


def _users(paths: list[str], tests: list[Test]) -> dict[str, list[Test]]:
    """A test gives a file's name, or a baseline is named after the test."""
    users = defaultdict(list)
    for test in tests if paths else ():
        texts = [
            text
            for step in test.steps
            for term in step.values
            if "." in (text := terms.string_of(term) or "")
        ]
        stems = [posixpath.splitext(posixpath.basename(text))[0] for text in texts]
        starts = tuple(filter(None, [*stems, files.baseline_stem(test)]))
        for path in (path for path in paths if test.is_test and posixpath.basename(path).startswith(starts)):
            users[path].append(test)
    return users


def _passwords(steps: list[Step]) -> set[str]:
    typed = [
        step
        for step in steps
        if step.arguments and step.name != "press" and _TYPES_A_SECRET.search(step.subject.text)
    ]
    return {text for step in typed for one in step.arguments if (text := terms.string_of(one))}
