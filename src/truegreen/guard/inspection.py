"""Puts all that a change can reach before the rules."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property

from truegreen.core.parallel import can_fork, mapped, workers_for
from truegreen.guard.change import Change
from truegreen.guard.comparison import Comparer, Outcome
from truegreen.guard.model import Weakening
from truegreen.guard.reach import reached_files
from truegreen.guard.rules import files
from truegreen.guard.rules.projects import Projects
from truegreen.guard.rules.selection import Occasion
from truegreen.guard.unreadable import unreadable
from truegreen.testcode.suite import uncalled
from truegreen.testcode.suite.model import Test

_EACH_AT_LEAST = 4  # files that make a worker worth its start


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
            if commands and (name in new or name.startswith("CI"))
        ]

    @property
    def changed_settings(self) -> list[str]:
        """Those of the changed files that start or configure the tests."""
        suites = [version.suite for version in self.change.both if version.suite.test_files]
        paths = [path for path in self.change.paths if self.change.is_setting(path)]
        sites = [runner.site for suite in suites for runner in suite.runners]
        commands = [one for suite in suites if paths for many in suite.commands.values() for one in many]
        sites += [site for one in commands for site in (one.site, *(site for _, site in one.conditions))]
        return [path for path in paths if any(site.path == path for site in sites)]

    def run(self) -> list[Weakening]:
        change = self.change
        occasions = self.occasions if any(map(change.is_setting, change.paths)) else []
        selects_alike = self.projects.select_alike and all(one.selects_alike for one in occasions)
        comparer = Comparer(change, self.projects, lambda: self.occasions, selects_alike)
        # Tests move only between changed files, so each of the others is a job of its own.
        jobs = [change.code, *([path] for path in reached_files(change, everything=not selects_alike))]
        outcomes = list(mapped(comparer.of_files, jobs, workers_for(len(jobs), _EACH_AT_LEAST) * can_fork()))
        outcomes.append(comparer.of_tests(*self._uncalled(outcomes)))
        self.compared = sum(len(outcome.old) for outcome in outcomes)
        self.secrets = {secret for outcome in outcomes for secret in outcome.secrets}
        self.found += [one for outcome in outcomes for one in outcome.found]
        dropped = next((one.flags_dropped for one in occasions if one.name == "CI"), {})
        self.found += self.projects.compare([test for outcome in outcomes for test in outcome.new], dropped)
        languages = sorted({path.endswith(".py") for path in change.old.suite.test_files})
        self.found += [
            one
            for occasion in occasions
            for is_python in languages
            for one in occasion.compare(is_python, change.lines_naming)
        ]
        return [*self.found, *self._files(outcomes)]

    def _uncalled(self, outcomes: list[Outcome]) -> tuple[list[Test], list[Test]]:
        """Changed helpers that something uses, although we followed no test into them."""
        found: tuple[list[Test], list[Test]] = [], []
        change = self.change
        called = [{site for outcome in outcomes for site in outcome.called[side]} for side in (0, 1)]
        declaring = {test.path for test in outcomes[0].old + outcomes[0].new}.union(
            change.new.suite.config_files,
            (path for path in change.new.suite.test_files if path.endswith(".py")),
        )
        for path in change.code:
            has_steps = "pytest_bdd" in (change.new.text(path) or "")
            if not all(path in version for version in change.both) or (path in declaring and not has_steps):
                continue
            old, new = (
                {
                    (name, owner.code.name if owner else ""): (name, function, owner)
                    for name, function, owner in uncalled.functions_in(version.suite.modules, path)
                    if function.code.site not in sites
                }
                for version, sites in zip(change.both, called, strict=True)
            )
            used = [
                key
                for key in old
                if key in new
                and (old[key][1].mark("given", "when", "then", "step") or self._is_used(key[0], path))
            ]
            for tests, version, functions in zip(found, change.both, (old, new), strict=True):
                tests += [uncalled.as_test(version.suite.modules, *functions[key]) for key in used]
                tests.append(uncalled.top_level(version.suite.modules, path))
        return found

    def _is_used(self, name: str, path: str) -> bool:
        project = self.change.new.suite.project
        if not name:
            suite = self.change.new.suite
            return not any(path in project.closure([one]) for one in suite.test_files if one != path)
        # A call, as apart from the definition.
        use = re.compile(
            rf"(?<!def )(?<!function )(?<!async )(?<![\w$]){re.escape(name)}\("
            r"(?![^()\n]*\)\s*(?::[^=\n]+)?\{)"
        )
        users = [
            one
            for one in self.change.reached | {path}
            if name in project.text(one) and path in project.closure([one])
        ]
        return not name.startswith(("test", "__", "constructor")) and any(
            use.search(project.text(one)) for one in users
        )

    def _files(self, outcomes: list[Outcome]) -> Iterator[Weakening]:
        change = self.change
        for path in change.data:
            if path not in change.old or path in change.moves:
                continue
            old, new, found = change.old.text(path), change.new.text(path), []
            if files.keeps_its_snapshots(path, old, new):
                continue
            if files.is_baseline(path):
                found = [files.changed_baseline(path, old, new, is_deleted=path not in change.new)]
            elif posixpath.basename(path).startswith(".env"):
                found = list(files.changed_variables(path, old or "", new or "", change.lines_naming))
            elif path in change.new and not any(path in outcome.data_read for outcome in outcomes):
                found = list(files.changed_data(path, old, new, change.is_named_by_tests(path)))
            for one in found:
                one.tests = [test for outcome in outcomes for test in outcome.users.get(path, [])]
                yield one
