"""Reads the tests that a change can reach, in both versions, and puts them before the rules."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from truegreen.guard.catalogue import Kind
from truegreen.guard.change import Change, Version
from truegreen.guard.model import Weakening
from truegreen.guard.pairing import paired
from truegreen.guard.rules import files
from truegreen.guard.rules.conditions import new_focus
from truegreen.guard.rules.context import Context
from truegreen.guard.rules.selection import Occasion, Projects
from truegreen.guard.rules.tests import compare_test
from truegreen.guard.unreadable import unreadable
from truegreen.guard.wording import claim, shown
from truegreen.testcode import terms
from truegreen.testcode.suite import uncalled
from truegreen.testcode.suite.model import Test
from truegreen.testcode.terms import Site

_MOST_HEIRS = 12  # tried for one old test


class Inspection:
    def __init__(self, change: Change) -> None:
        self.change = change
        change.hide_the_apps_changes()
        self.found = list(unreadable(change))
        self.projects = Projects(change.old.suite.runners, change.new.suite.runners)
        self.compared = 0
        self.secrets: set[str] = set()

    @cached_property
    def occasions(self) -> list[Occasion]:
        old, new = (version.suite.commands for version in self.change.both)
        return [
            Occasion(name, commands, new.get(name, []), self.projects)
            for name, commands in old.items()
            if name in new or name.startswith("CI")
        ]

    @property
    def changed_settings(self) -> list[str]:
        """Those of the changed files that start or configure the tests."""
        suites = [version.suite for version in self.change.both if version.suite.test_files]
        paths = [path for path in self.change.paths if self.change.is_setting(path)]
        sites = [runner.site for suite in suites for runner in suite.runners]
        sites += [one.site for suite in suites if paths for many in suite.commands.values() for one in many]
        return [path for path in paths if any(site.path == path for site in sites)]

    def run(self) -> list[Weakening]:
        change = self.change
        touches_commands = any(map(change.is_setting, change.paths))
        selects_alike = self.projects.select_alike and not (
            touches_commands and not all(one.selects_alike for one in self.occasions)
        )
        paths = self._affected(everything=not selects_alike)
        old, new = (self._tests(version, paths) for version in change.both)
        self.compared = sum(test.is_test for test in old)
        self.found += self.projects.compare(new)
        languages = {path.endswith(".py") for path in change.old.suite.test_files}
        for occasion in self.occasions if touches_commands else ():
            self.found += [one for is_python in sorted(languages) for one in occasion.compare(is_python)]
        old_spare, new_spare = self._uncalled()
        self._compare(old + old_spare, new + new_spare, selects_alike)
        self.found += self._files(old)
        return self.found

    def _affected(self, everything: bool) -> list[str]:
        change = self.change
        changed = {*change.code, *change.data}
        data = [path for path in change.data if not files.is_baseline(path)]
        # Code may build a data file's name from parts, or list its folder.
        hints = {
            posixpath.splitext(posixpath.basename(one))[0]
            for path in data
            for one in (path, posixpath.dirname(path))
        }
        owners = [path for path in change.data if files.is_baseline(path)]
        paths = set(change.code)
        for version in change.both:
            project, test_files = version.suite.project, version.suite.test_files
            every = project.closure(test_files)
            touched = changed | {
                path for path in every if hints and any(hint in project.text(path) for hint in hints if hint)
            }
            paths |= {
                path
                for path in test_files
                if everything
                or not touched.isdisjoint(project.closure([path]))
                or any(one.startswith(path) for one in owners)
            }
        return sorted(paths)

    def _tests(self, version: Version, paths: list[str]) -> list[Test]:
        suite = version.suite
        tests = [
            test
            for path in paths
            if path in version and not path.endswith("conftest.py")
            for test in suite.tests_in(path)
        ]
        for path in sorted({test.path for test in tests if not test.is_whole} | suite.modules.unfinished):
            what = "The code is too long or too deep to follow to its end."
            self.found.append(
                Weakening(Kind.NOT_UNDERSTOOD, what, "The rest was not checked.", (), (Site(path, 1),))
            )
        return tests

    def _uncalled(self) -> tuple[list[Test], list[Test]]:
        """Changed helpers that something uses, although we followed no test into them."""
        found: tuple[list[Test], list[Test]] = [], []
        change = self.change
        for path in change.code:
            if not all(path in version for version in change.both) or path in change.new.suite.config_files:
                continue
            old, new = (
                {
                    (name, owner.code.name if owner else ""): (name, function, owner)
                    for name, function, owner in uncalled.functions_in(version.suite.modules, path)
                    if function.code not in version.suite.modules.called
                }
                for version in change.both
            )
            used = [key for key in old if key in new and self._is_used(key[0], path)]
            for tests, version, functions in zip(found, change.both, (old, new), strict=True):
                tests += [uncalled.as_test(version.suite.modules, *functions[key]) for key in used]
                tests.append(uncalled.top_level(version.suite.modules, path))
        return found

    def _is_used(self, name: str, path: str) -> bool:
        project = self.change.new.suite.project
        if not name:
            return path not in self.change.reached or path in project.closure(
                self.change.new.suite.config_files
            )
        use = re.compile(
            rf"(?<!def )(?<!function )(?<!async )(?<![\w$]){re.escape(name)}\((?![^()\n]*\)\s*(?::[^=\n]+)?\{{)"
        )
        users = [one for one in self.change.reached | {path} if path in project.closure([one])]
        return not name.startswith(("test", "__", "constructor")) and any(
            use.search(project.text(one)) for one in users
        )

    def _compare(self, old: list[Test], new: list[Test], selects_alike: bool) -> None:
        pairs, gone, fresh = paired(old, new)
        changed = {before: after for before, after in pairs if before.fingerprint != after.fingerprint}
        heirs = _Heirs([*((None, test) for test in fresh), *changed.items()])
        removed = []
        for before, after in [*pairs, *((test, None) for test in gone)]:
            found: list[Weakening] = []
            became = [after] if after else []
            if after is None or before in changed:
                result = compare_test(before, after, heirs.of(before), self._context(before, after))
                if result is None:
                    removed += [before] * before.is_test
                    continue
                found, became = result
                self.secrets |= _passwords(before, *became)
            is_renamed = any(
                (one.path, one.titles, one.tags) != (before.path, before.titles, before.tags)
                for one in became
            )
            if before.is_test and (is_renamed or not selects_alike):
                found += self.projects.compare_test(before, became)
                found += [one for occasion in self.occasions for one in occasion.compare_test(before, became)]
            found += new_focus(before.steps, after.steps) if after and before in changed else ()
            self._note(found, before)
        self.found += [one for test in fresh for one in new_focus([], test.steps)]
        for test in removed:
            self._note([self._removal(test, [before for before, _ in pairs])], test)

    def _note(self, found: list[Weakening], test: Test) -> None:
        for one in found:
            one.tests = [test] * test.is_test
        self.found += found

    def _context(self, old: Test, new: Test | None) -> Context:
        runner = next((one for one in self.projects.old if one.runs(old)), None)
        heir = next((one for one in self.projects.new if one.runs(new or old)), None)
        base_url = terms.string_of(heir.settings.get("use.baseURL")) if heir else None
        return Context(
            runner.settings if runner else {}, base_url or "", tuple(self.change.moves.items()), old.path
        )

    def _removal(self, test: Test, kept: list[Test]) -> Weakening:
        last = next((step.check for step in reversed(test.steps) if step.check), None)
        loss = f"Nothing proves any more that {claim(last)}." if last else "Its steps no longer run."
        if test.path not in self.change.new and not any(one.path == test.path for one in kept):
            return Weakening(
                Kind.FILE_REMOVED,
                "The test file is gone.",
                "Its tests prove nothing any more.",
                (Site(test.path, 1),),
            )
        title = shown(terms.name(test.title))
        if test.row and any(one.site == test.site for one in kept):
            return Weakening(
                Kind.ROW_REMOVED,
                f"The row {title} is gone from its table.",
                loss,
                (*_own_literals(test, kept), test.row),
            )
        return Weakening(Kind.TEST_REMOVED, f"The test {title} is gone.", loss, (test.site,))

    def _files(self, tests: list[Test]) -> Iterator[Weakening]:
        change = self.change
        for path in change.data:
            if path not in change.old or path in change.moves:
                continue
            old, new = change.old.text(path), change.new.text(path)
            if files.is_baseline(path):
                found = files.changed_baseline(path, old, new, is_deleted=path not in change.new)
                found.tests = _users_of(path, tests)
                yield found
            elif path in change.new and path not in change.old.suite.modules.data_read:
                for found in files.changed_data(path, old, new, change.is_named_by_tests(path)):
                    found.tests = _users_of(path, tests)
                    yield found


class _Heirs:
    """Finds the tests that a part of an old test may have moved to, by the steps that are new in them."""

    def __init__(self, changed: list[tuple[Test | None, Test]]) -> None:
        self._with: dict[str, list[Test]] = defaultdict(list)
        for before, after in changed:
            for mark in _marks(after) - (_marks(before) if before else set()):
                self._with[mark].append(after)

    def of(self, test: Test) -> list[Test]:
        shared: dict[Test, float] = defaultdict(float)
        for mark in sorted(_marks(test)):
            for other in self._with.get(mark, [])[: 5 * _MOST_HEIRS]:
                shared[other] += 1 / len(self._with[mark])
        return sorted(shared, key=lambda other: -shared[other])[:_MOST_HEIRS]


def _marks(test: Test) -> set[str]:
    checks = [step for step in test.steps if step.check]
    found = {step.text for step in checks or test.steps}
    return found | {
        text
        for step in checks
        if step.check
        for text in (step.subject.text, step.check.expected.text)
        if text
    }


def _own_literals(test: Test, others: list[Test]) -> list[Site | None]:
    def literals(one: Test) -> dict[Site | None, None]:
        values = [
            term
            for step in one.steps
            for term in (step.subject, *step.arguments, *([step.check.expected] if step.check else []))
        ]
        return {part.site: None for term in values for part in terms.inside(term) if part.op == "const"}

    shared = {site for one in others if one.site == test.site for site in literals(one)}
    return [site for site in literals(test) if site not in shared or (site and not site.line)]


def _users_of(path: str, tests: list[Test]) -> list[Test]:
    name = posixpath.basename(path)

    def names_it(test: Test) -> bool:
        given = [
            term
            for step in test.steps
            for term in (
                *step.arguments,
                *step.options.values(),
                *([step.check.expected] if step.check else []),
            )
        ]
        stems = [
            posixpath.splitext(posixpath.basename(text))[0]
            for term in given
            if (text := terms.string_of(term)) and "." in text
        ]
        return any(stem and name.startswith(stem) for stem in stems) or name.startswith(
            re.sub(r"\W+", "-", " ".join(test.titles))
        )

    return [test for test in tests if test.is_test and names_it(test)]


def _passwords(*tests: Test) -> set[str]:
    typed = [
        step
        for test in tests
        for step in test.steps
        if step.kind == "action" and re.search(r"(?i)passw|pwd|secret", step.subject.text)
    ]
    return {
        text
        for step in typed
        for one in step.arguments
        if (text := terms.string_of(one)) and step.name != "press"
    }
