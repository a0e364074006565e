"""One version of a project's suite: its test files, runners and tests, read on demand."""

import posixpath
import re
from collections import Counter
from contextlib import suppress
from fnmatch import fnmatch
from functools import cached_property

from truegreen.testcode.project import SCRIPTS, SOURCES, Project
from truegreen.testcode.roles import side_of
from truegreen.testcode.settings import playwright_config, pytest_config
from truegreen.testcode.settings.commands import Commands
from truegreen.testcode.settings.model import Command, Runner, refusals
from truegreen.testcode.suite import conftest_hooks, playwright_tests, pytest_marks, pytest_tests
from truegreen.testcode.suite.model import Test
from truegreen.testcode.symbolic.modules import Modules
from truegreen.testcode.terms import Site

_TEST_NAME = re.compile(
    r"[._-](?:spec|test|e2e|setup|teardown)\.[cm]?[jt]sx?$|(?:^|/)test_[^/]*\.py$|_test\.py$"
)
_USES_PLAYWRIGHT = re.compile(
    r"""["'][\w@/.-]*playwright[\w/.-]*["']|(?:from|import) +[\w.]*playwright"""
    r"|\bpage\.(?:goto|locator|get_?[bB]y\w+)\("
    r"|\(\s*\{[^{}()]*\bpage\b[^{}()]*\}\s*(?:,\s*\w+\s*)?\)\s*=>|def test\w*\([^)]*\bpage\b"
)
_SPEAKS_OF_PAGES = re.compile(r"(?i)page|browser|locator|playwright|e2e|\.(?:click|fill|goto)\w*\(")
_OTHER_RUNNER = re.compile(
    r"""["'](?:vitest|@jest/|node:test|bun:test|mocha|ava["']|@testing-library/|@vitest/)"""
)
_HTTP_CLIENT = re.compile(r"(?m)^\s*(?:from|import) +(?:httpx|requests)\b|\bTestClient\b")
_READS_ANSWERS = re.compile(r"\.(?:status_code|is_success|ok|json\(\)|raise_for_status)(?!\w)")
_FAKES_ANSWERS = re.compile(
    r"(?m)^\s*(?:from|import) +(?:responses|respx|vcr)\b"
    r"|\b(?:requests_mock|httpx_mock|respx_mock|MockTransport)\b"
    r"|patch\w*\([^)]*\b(?:requests|httpx)\b|\.status_code *=[^=]"
)
_IMPORTS_TEST = re.compile(
    r"\bimport\b[^;'\"]*\b\w*[tT]est\b[^;'\"]*\bfrom\b|\b\w*[tT]est\b[^;=()]*=\s*require\("
)


def uses_playwright(source: str) -> bool:
    return bool(_USES_PLAYWRIGHT.search(source))


def is_named_as_test(path: str) -> bool:
    return bool(_TEST_NAME.search(path))


class Suite:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.modules = Modules(project, playwright_tests.provided() | pytest_marks.provided())
        self._is_ours: dict[str, bool] = {}

    @cached_property
    def config_files(self) -> list[str]:
        named = [
            path for path in self.project.paths if "config" in path and playwright_config.NAME.fullmatch(path)
        ]
        return sorted(path for path in named if playwright_config.is_one(path, self.project.text(path)))

    @cached_property
    def _pytest_options(self) -> dict[str, dict[str, list[str]]]:
        found: dict[str, tuple[str, dict[str, list[str]]]] = {}
        named = [path for path in self.project.paths if path.endswith(pytest_config.NAMES)]
        for name in pytest_config.NAMES:
            for path in (path for path in named if posixpath.basename(path) == name):
                with suppress(ValueError):
                    if (options := pytest_config.options_in(self.project.text(path), path)) is not None:
                        found.setdefault(posixpath.dirname(path), (path, options))
        return dict(found.values())

    @cached_property
    def runners(self) -> list[Runner]:
        scripts = [
            one for path in self.config_files for one in playwright_config.runners_in(self.modules, path)
        ]
        options = self._pytest_options or {"": {}}
        python = [
            one
            for path, given in options.items()
            for one in pytest_config.runners_of(self.project, path, given)
        ]
        return (scripts if self.config_files else [playwright_config.default_runner()]) + python

    @cached_property
    def commands(self) -> dict[str, list[Command]]:
        return Commands(self.project).by_occasion()

    @cached_property
    def test_files(self) -> list[str]:
        folders = tuple(f"{folder}/" for runner in self.runners for folder in runner.folders if folder)
        globs = [glob for one in self._pytest_options.values() for glob in one.get("python_files", [])]

        def is_candidate(path: str) -> bool:
            return path.startswith(folders) or any(fnmatch(posixpath.basename(path), glob) for glob in globs)

        return sorted(
            path
            for path in self.project.paths
            if path.endswith(SOURCES)
            and (is_named_as_test(path) or (is_candidate(path) and self._is_matched(path)))
            and self.is_ours(path)
        )

    def _is_matched(self, path: str) -> bool:
        probe = Test(path, ("test",), Site(path, 1), [])
        return any(
            runner.is_python == path.endswith(".py")
            and not [
                one
                for one in refusals(runner.filters, probe)
                if one.text.startswith(("test", "python_files"))
            ]
            for runner in self.runners
        )

    def is_ours(self, path: str) -> bool:
        """Does this test file drive a browser or an API, as a unit test does not?"""
        if path not in self._is_ours:
            source = self.project.text(path)
            if self.project.read(path) is None:
                self._is_ours[path] = True  # too large to tell, so it must not pass unseen
            elif path.endswith(SCRIPTS):
                is_ours = not _OTHER_RUNNER.search(source) and (
                    bool(_IMPORTS_TEST.search(source)) or self._imports_playwright(path)
                )
                self._is_ours[path] = is_ours or (
                    uses_playwright(source) and "@testing-library/" not in source
                )
            else:
                self._is_ours[path] = (
                    self._reaches_playwright(path)
                    or self._tests_an_api(path)
                    or posixpath.dirname(path) in self._python_folders
                )
        return self._is_ours[path]

    def _tests_an_api(self, path: str) -> bool:
        """A unit test of code that calls an API has the same library, and makes up the answers."""
        project, source = self.project, self.project.text(path)
        helpers = [one for one in project.imports(path) if posixpath.basename(one) != "conftest.py"]
        own = [path, *(one for one in helpers if side_of(one, frozenset()) == "test")]
        if _FAKES_ANSWERS.search(source) or not any(_READS_ANSWERS.search(project.text(one)) for one in own):
            return False
        return any(_HTTP_CLIENT.search(project.text(one)) for one in (path, *project.imports(path))) or (
            "status_code" in source
            and any(_HTTP_CLIENT.search(project.text(one)) for one in project.closure([path]))
        )

    def _imports_playwright(self, path: str) -> bool:
        """As a file does whose tests a shared function declares."""
        return any("@playwright/test" in self.project.text(one) for one in self.project.imports(path))

    def _reaches_playwright(self, path: str) -> bool:
        """A conftest.py further up may serve unit tests too, so it counts only if its fixtures are used."""
        project, source = self.project, self.project.text(path)
        for one in project.imports(path):
            if posixpath.basename(one) != "conftest.py":
                counts = bool(_SPEAKS_OF_PAGES.search(source))  # unit tests share helpers too
            elif posixpath.dirname(one) == posixpath.dirname(path):
                counts = True
            else:
                asked = set(re.findall(r"\w+", " ".join(re.findall(r"def test\w*\(([^)]*)", source))))
                counts = any(
                    name in asked
                    for name in re.findall(
                        r"def (\w+)\([^)]*\b(?:page|context|browser|playwright)\b", project.text(one)
                    )
                )
            # A fixture may hand the page to a page object, and say no more of Playwright itself.
            behind = project.imports(one) if posixpath.basename(one) == "conftest.py" else ()
            helpers = [other for other in behind if posixpath.basename(other) != "conftest.py"]
            if counts and any(uses_playwright(project.text(each)) for each in (one, *helpers)):
                return True
        return uses_playwright(source)

    @cached_property
    def _python_folders(self) -> set[str]:
        """Those where Playwright's tests are no small minority."""
        tests = [path for path in self.project.paths if path.endswith(".py") and is_named_as_test(path)]
        every = Counter(map(posixpath.dirname, tests))
        ours = Counter(posixpath.dirname(path) for path in tests if self._reaches_playwright(path))
        return {folder for folder, count in ours.items() if 3 * count >= every[folder]}

    @cached_property
    def collection_hooks(self) -> list[str]:
        """The conftest.py files whose hook sees every test, wherever it lives."""
        conftests = [path for path in self.project.paths if posixpath.basename(path) == "conftest.py"]
        return sorted(path for path in conftests if conftest_hooks.SEES_ALL in self.project.text(path))

    def tests_in(self, path: str, names: set[str] | None = None, lists_others: bool = False) -> list[Test]:
        """Of a pytest module, only those with these top-level `names` are followed."""
        if not path.endswith(".py"):
            return playwright_tests.tests_in(self.modules, path)
        options = list(self._pytest_options.values())
        rules = pytest_tests.Collecting(
            pytest_config.prefixes(options, "python_functions", "test"),
            pytest_config.prefixes(options, "python_classes", "Test"),
            tuple(name for one in options for name in one.get("usefixtures", [])),
        )
        tests = pytest_tests.tests_in(self.modules, path, rules, names, lists_others)
        return [conftest_hooks.applied(self.modules, test, self.collection_hooks) for test in tests]
