"""The two versions of a project, and which of the changed files are the tests' own."""

import posixpath
import re
from functools import cache, cached_property

from truegreen.core.config import GuardSettings
from truegreen.core.paths import is_under
from truegreen.core.text import decode
from truegreen.git.trees import Tree
from truegreen.guard.rules.files import is_baseline
from truegreen.testcode.project import SOURCES, Project
from truegreen.testcode.roles import SERVES, side_of
from truegreen.testcode.settings import commands, pytest_config
from truegreen.testcode.suite.reader import Suite, is_named_as_test, uses_playwright

_OF_A_RUN = r"(?:.*/)?(?:test-results|playwright-report|blob-report)/.*"
_TOOLING = re.compile(
    r"(?i)(?:.*/)?(?:\.(?!env)[^/]*|package(?:-lock)?\.json|[jt]sconfig[^/]*|[^/]*\.(?:lock|md|mdx|rst|sh|log|pyc|d\.ts)"
    r"|pnpm-[^/]*|[^/]*dockerfile[^/]*|[^/]*compose[^/]*\.ya?ml|requirements[^/]*\.txt|makefile|biome\.json|project\.json"
    r"|generated\.json"
    r"|[^/]*\.(?:example|sample|template)|licen[cs]e[^/]*)|" + _OF_A_RUN
)
_USES_LOCATORS = re.compile(r"\b(?:locator|get_?[bB]y_?\w+)\(")
_MOST_SPARE_FILES = 40  # a folder with more code that no test imports is the app's
_MOST_READ = 300
_APP_FOLDERS = ("app", "server", "backend", "frontend", "client", "public", "static", "web")
_DATA_FOLDER = re.compile(r"(?i)(?:^|/)(?:[\w-]*data|fixtures?|mocks?|hars?|resources|files|uploads)/")


class Version:
    """`stand_ins` are files read from the other version, so that they make no difference."""

    def __init__(self, tree: Tree, texts: dict[str, str | None]) -> None:
        self.tree = tree
        self.stand_ins: dict[str, str | None] = {}
        self._texts = texts
        self.suite = Suite(Project(tree.files, self._read))

    def __contains__(self, path: str) -> bool:
        return path in self.tree.files

    def _read(self, path: str) -> str | None:
        return self.stand_ins[path] if path in self.stand_ins else self.text(path)

    def text(self, path: str) -> str | None:
        """None for a file that is absent, binary or too large. Line ends and a BOM leave no trace."""
        if path not in self.tree.files:
            return None
        key = self.tree.key(path)
        if key not in self._texts:
            data = self.tree.read(path)
            text = None if data is None else decode(data)
            is_binary = text is None or (not path.endswith(SOURCES) and ("\0" in text or "\ufffd" in text))
            self._texts[key] = None if text is None or is_binary else text.replace("\r\n", "\n")
        return self._texts[key]


class Change:
    def __init__(self, old: Tree, new: Tree) -> None:
        texts: dict[str, str | None] = {}
        self.old, self.new = Version(old, texts), Version(new, texts)
        self.both = self.old, self.new
        self.paths = [path for path in old.differing(new) if self._differs(path)]
        self.settings = GuardSettings()

    def _differs(self, path: str) -> bool:
        if path not in self.old or path not in self.new:
            return True
        old, new = self.old.text(path), self.new.text(path)
        return (
            self.old.tree.blob(path) != self.new.tree.blob(path) if old is None or new is None else old != new
        )

    @cached_property
    def test_folders(self) -> frozenset[str]:
        """From the base, so that a change cannot declare the app to be tests."""
        named = {folder.strip("/") for folder in self.settings.test_folders}
        configured = {folder for runner in self.old.suite.runners for folder in runner.folders}
        return frozenset(named | {one for one in configured if not self._holds_the_app(one)})

    def _holds_the_app(self, folder: str) -> bool:
        """As a testDir of "." or "src" does."""
        homes = {posixpath.dirname(runner.site.path) for runner in self.old.suite.runners}
        return folder in homes or posixpath.basename(folder) in ("", "src", *_APP_FOLDERS)

    def is_in_test_folder(self, path: str) -> bool:
        return (
            is_under(path, self.test_folders)
            or side_of(f"{posixpath.dirname(path)}/x", frozenset()) == "test"
        )

    @cached_property
    def reached(self) -> set[str]:
        """The test files and configs of both versions, with all that they import."""
        suites = [version.suite for version in self.both]
        return {
            path
            for one in suites
            for path in one.project.closure(
                [*one.test_files, *one.config_files, *one.collection_hooks * self._has_python_tests]
            )
        }

    def _either_text(self, path: str) -> str:
        return (self.old.text(path) or "") + (self.new.text(path) or "")

    def is_named_by_tests(self, path: str) -> bool:
        name = posixpath.basename(path)
        folder = posixpath.basename(posixpath.dirname(path))
        # A name may be built from a variable, or left to a library.
        hints = [
            name,
            *[f"{folder}/${{", f"{folder}/{{"] * bool(folder),
            *["dotenv"] * name.startswith(".env"),
        ]
        return any(hint in text for text in self._test_texts for hint in hints)

    def lines_naming(self, word: str) -> list[str]:
        """In the tests' own code."""
        return [
            line
            for text in self._test_texts
            if word in text
            for line in text.splitlines()
            if re.search(rf"\b{re.escape(word)}\b", line)
        ]

    @cached_property
    def _test_texts(self) -> list[str]:
        return [
            self._either_text(path)
            for path in self.reached
            if path.endswith(SOURCES) and self._looks_like_tests(path)
        ]

    def _looks_like_tests(self, path: str) -> bool:
        return (
            self.is_in_test_folder(path)
            or side_of(path, frozenset()) == "test"
            or uses_playwright(self._either_text(path))
        )

    @cached_property
    def code(self) -> list[str]:
        """The changed source files that are the tests' own."""
        return [
            path
            for path in self.paths
            if path.endswith(SOURCES)
            and not path.endswith((".d.ts", "noxfile.py"))
            and self._is_test_code(path)
        ]

    def _is_test_code(self, path: str) -> bool:
        if path not in self.reached:
            if re.fullmatch(_OF_A_RUN, path):  # the HTML report has megabytes of Playwright's own code
                return False
            is_unit_test = is_named_as_test(path) and not any(
                one.suite.is_ours(path) for one in self.both if path in one
            )
            is_config = any(path in version.suite.config_files for version in self.both)
            is_setup = self.is_in_test_folder(path) or side_of(path, frozenset()) == "test"
            return is_config or (not is_unit_test and is_setup and uses_playwright(self._either_text(path)))
        return self._looks_like_tests(path) or not self._is_the_apps(path)

    @cached_property
    def data(self) -> list[str]:
        """The changed files that are no code, and that tests may read or be held against."""
        others = [path for path in self.paths if not path.endswith(SOURCES) and not self.is_setting(path)]
        return [path for path in others if self._is_test_data(path)]

    def _is_test_data(self, path: str) -> bool:
        if not self._has_tests or (_TOOLING.fullmatch(path) and not is_baseline(path)):
            return False
        if re.search(r"\.[cm]?[jt]sx?\.snap$", path):  # Jest's or Vitest's
            return False
        if self.is_in_test_folder(path):
            return is_under(path, self._homes) or self.is_named_by_tests(path)
        if is_baseline(path) and not path.endswith((".snap", ".ambr", ".sql", ".json")):
            return True
        if posixpath.basename(path).startswith(".env") or (
            path.endswith(".css") and self.lines_naming("stylePath")
        ):
            return self.is_named_by_tests(path)
        is_used = path in self.reached or (bool(_DATA_FOLDER.search(path)) and self.is_named_by_tests(path))
        return is_used and not self._is_the_apps(path)

    @cached_property
    def _has_tests(self) -> bool:
        return any(version.suite.test_files for version in self.both)

    @cached_property
    def _has_python_tests(self) -> bool:
        return any(path.endswith(".py") for version in self.both for path in version.suite.test_files)

    @cached_property
    def _homes(self) -> tuple[str, ...]:
        """The outermost test folder around each Playwright test or helper, and not those of unit tests."""
        homes = set(self.test_folders)
        own = [path for version in self.both for path in version.suite.test_files]
        own += [
            path
            for path in self.reached
            if self.is_in_test_folder(path) and uses_playwright(self._either_text(path))
        ]
        for folder in set(map(posixpath.dirname, own)):
            while self.is_in_test_folder(folder):
                folder = posixpath.dirname(folder)
            homes.add(folder)
        return tuple(homes)

    def is_the_tests(self, path: str) -> bool:
        """For any file, changed or not."""
        return self._is_test_code(path) if path.endswith(SOURCES) else self._is_test_data(path)

    def is_setting(self, path: str) -> bool:
        name = posixpath.basename(path)
        return commands.may_start_tests(path) or name in pytest_config.NAMES

    def _is_the_apps(self, path: str) -> bool:
        """For a file outside the test folders that tests use: does the app use it too?"""
        area = path.partition("/")[0]
        if area in _APP_FOLDERS or SERVES.search(self._either_text(path)):
            return True
        sources = re.match(r"(?:.*/)?(?:src|lib)/", path)
        if sources and not any(
            one.startswith(sources[0]) and uses_playwright(self._either_text(one)) for one in self.reached
        ):
            return True
        if sum(other.startswith(f"{area}/") for other in self._beyond_the_tests) > _MOST_SPARE_FILES:
            return True
        project, name = self.new.suite.project, posixpath.basename(path)
        return path in self._app_code or any(
            name in project.text(one) for one in self._app_code if one not in self.reached
        )

    @cached_property
    def _beyond_the_tests(self) -> list[str]:
        code = (path for path in self.new.tree.files if path.endswith((*SOURCES, ".html", ".vue", ".svelte")))
        return [
            path for path in code if path not in self.reached and side_of(path, self.test_folders) == "app"
        ]

    @cached_property
    def _app_code(self) -> set[str]:
        # A page object that no test imports yet does not make its neighbours the app's.
        project = self.new.suite.project
        entries = [
            path
            for path in self._beyond_the_tests[:_MOST_READ]
            if not _USES_LOCATORS.search(project.text(path))
        ]
        return project.closure([path for path in entries if not uses_playwright(project.text(path))])

    def hide_the_apps_changes(self) -> None:
        """A test that imports a constant from the app did not change when the app did."""
        is_the_apps = cache(lambda path: not self._looks_like_tests(path) and self._is_the_apps(path))
        self.old.suite.modules.is_the_apps = self.new.suite.modules.is_the_apps = is_the_apps
        for path in self.paths:
            is_own = path in self.code or path in self.data or self.is_setting(path)
            if path in self.old and path in self.new and not (is_own or path.endswith("config.json")):
                self.old.stand_ins[path] = self.new.text(path)

    @cached_property
    def moves(self) -> dict[str, str]:
        """Data files and baselines that have a new name and their old content."""
        added = {self._identity(self.new, path): path for path in self.data if path not in self.old}
        gone = {path: self._identity(self.old, path) for path in self.data if path not in self.new}
        return {path: added[identity] for path, identity in gone.items() if identity in added}

    @staticmethod
    def _identity(version: Version, path: str) -> str:
        text = version.text(path)
        return version.tree.blob(path) if text is None else text
