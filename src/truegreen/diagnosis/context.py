"""What all failures of one run share."""

import os
import re
from fnmatch import fnmatchcase
from functools import cached_property
from typing import TYPE_CHECKING

from truegreen.core import limits
from truegreen.core.config import Rule
from truegreen.core.errors import InputError
from truegreen.core.paths import is_within
from truegreen.core.text import decode, path_parts
from truegreen.diagnosis.changes.changeset import ChangeSet
from truegreen.diagnosis.changes.ranking import Ranker
from truegreen.diagnosis.changes.window import Window
from truegreen.runs.model import Run, TestId, TestResult
from truegreen.runs.trace.reader import open_trace

if TYPE_CHECKING:
    from truegreen.testcode.suite.model import Test
    from truegreen.testcode.suite.reader import Suite

_PASSING_TRACES_READ = 5
_READS_AN_ANSWER = r"(?i)status|request|response|client|httpx"
_DRIVES_A_PAGE = r"\bpage\.(?:goto|locator|get_?[bB]y)|\w[pP]age\.\w+\("


class Context:
    def __init__(
        self, run: Run, window: Window, project: str, with_details: bool, rules: tuple[Rule, ...] = ()
    ) -> None:
        self.rules = rules
        self.run, self.window, self.project, self.with_details = run, window, project, with_details
        self.changes = window.changes
        self.has_diff = window.comparison.source != "none"
        self._located: dict[str, str | None] = {}
        self._sources: dict[str, str | None] = {}
        self._tests: dict[str, list[Test]] = {}

    def with_changes(self, changes: ChangeSet) -> "Context":
        window = Window(changes, self.window.comparison)
        return Context(self.run, window, self.project, False, self.rules)

    def rule_for(self, host: str) -> Rule | None:
        """The first of the team's that says whose host this is."""
        names = host.lower(), re.sub(r":\d+$", "", host.lower())
        patterns = ((rule, (rule.third_party or rule.own_host).lower()) for rule in self.rules)
        return next(
            (rule for rule, glob in patterns if glob and any(fnmatchcase(one, glob) for one in names)), None
        )

    @cached_property
    def suite(self) -> "Suite":
        from truegreen.testcode.folder import project_in
        from truegreen.testcode.suite.reader import Suite

        return Suite(project_in(self.project))

    def tests_in(self, path: str) -> "list[Test]":
        """As their source tells them. Only API tests need that, and those of pages would cost time."""
        if path not in self._tests:
            source = self.source(path) or ""
            is_worth_it = re.search(_READS_AN_ANSWER, source) and not re.search(_DRIVES_A_PAGE, source)
            self._tests[path] = self.suite.tests_in(path) if is_worth_it else []
        return self._tests[path]

    def position_of(self, result: TestResult) -> int:
        return next(at for at in self._positions[result.test] if self.run.results[at] is result)

    @cached_property
    def _positions(self) -> dict[TestId, list[int]]:
        """By test and not by `id()`, which a spawned worker's copy of the run does not keep."""
        positions: dict[TestId, list[int]] = {}
        for at, result in enumerate(self.run.results):
            positions.setdefault(result.test, []).append(at)
        return positions

    @cached_property
    def ranker(self) -> Ranker:
        return Ranker(self.changes)

    @cached_property
    def seen_in_passing_tests(self) -> frozenset[str]:
        """The failed requests and page errors of tests that passed, where they kept a trace."""
        passed = (
            result
            for result in self.run.results
            if result.outcome == "passed" and not result.expected_to_fail
        )
        places = [place for result in passed for attempt in result.attempts for place in attempt.traces]
        seen: set[str] = set()
        for place in places[:: len(places) // _PASSING_TRACES_READ + 1]:
            try:
                with open_trace(place) as trace:
                    seen.update(request.signature for request in trace.requests if request.failed)
                    seen.update(message.text for message in trace.messages if message.level == "exception")
            except InputError:
                continue
        return frozenset(seen)

    def locate(self, recorded: str) -> str | None:
        """A path from the machine that ran the tests, as a path in the project."""
        if recorded not in self._located:
            # Stacks in a report may be relative to the test folder.
            is_absolute = recorded.startswith(("/", "\\")) or recorded[1:2] == ":"
            in_test_folder = (
                [] if is_absolute or self._is_in_project(recorded) else path_parts(self.run.root_dir or "")
            )
            parts = in_test_folder + path_parts(recorded)
            endings = ("/".join(parts[start:]) for start in range(len(parts)))
            self._located[recorded] = next(
                (ending for ending in endings if self._is_in_project(ending)), None
            )
        return self._located[recorded]

    def source(self, recorded: str) -> str | None:
        if recorded not in self._sources:
            self._sources[recorded] = None
            if path := self.locate(recorded):
                try:
                    with open(os.path.join(self.project, path), "rb") as file:
                        self._sources[recorded] = decode(file.read(limits.SOURCE_BYTES))
                except OSError:
                    pass
        return self._sources[recorded]

    def _is_in_project(self, path: str) -> bool:
        full = os.path.join(self.project, path)
        return "\0" not in path and os.path.isfile(full) and is_within(full, self.project)
