"""Which suites the given paths are in, and which of their files to check."""

import os
import posixpath
from collections.abc import Sequence
from functools import cached_property

from truegreen.api.project import Layout, Project, layout_of, open_project
from truegreen.core.api_settings import Framework
from truegreen.core.errors import InputError
from truegreen.core.paths import is_under, is_within
from truegreen.testcode.folder import project_in
from truegreen.testcode.project import SOURCES, within
from truegreen.testcode.suite.reader import Suite, is_named_as_test

_MARKS_A_ROOT = (
    "truegreen.toml",
    "package.json",
    "pyproject.toml",
    "pytest.ini",
    "setup.cfg",
    "tox.ini",
    ".git",
)


class Scope:
    """Its paths are from `top`, the folder that imports may reach."""

    def __init__(self, project: Project, root: str) -> None:
        self.project, self.root = project, root
        self.top = project.folder if is_within(root, os.path.realpath(project.folder)) else root
        self.suite = Suite(project_in(self.top))
        self.asked: list[str] = []

    def relative(self, place: str) -> str:
        return within("", os.path.relpath(place, self.top).replace(os.sep, "/"))

    @cached_property
    def _layouts(self) -> dict[Framework, Layout]:
        return {one: layout_of(self.project, one, self.root) for one in ("playwright", "pytest")}

    def layout(self, path: str) -> Layout:
        return self._layouts["pytest" if path.endswith(".py") else "playwright"]

    def is_in(self, path: str, folder: str) -> bool:
        """`folder` is one of a layout's."""
        return path.startswith(f"{posixpath.join(self.relative(self.root), folder)}/")

    def is_asked(self, path: str) -> bool:
        return not self.asked or is_under(path, self.asked)

    @cached_property
    def sources(self) -> list[str]:
        start = posixpath.join(self.relative(self.root), "")
        found = (path for path in self.suite.project.paths if path.endswith(SOURCES))
        return [path for path in found if path.startswith(start) and not path.endswith(".d.ts")]

    @cached_property
    def test_files(self) -> list[str]:
        """With no path given, those in the folder of specs, where there is one."""
        named = {*self.suite.test_files, *filter(is_named_as_test, self.sources)}
        found = [path for path in self.sources if path in named and self.is_asked(path)]
        found = [path for path in found if ".setup." not in path and ".teardown." not in path]
        in_place = [path for path in found if self.is_in(path, self.layout(path).specs)]
        return found if self.asked or not in_place else in_place


def scopes_of(paths: Sequence[str], repo: str | None) -> list[Scope]:
    if not paths:
        project = open_project(repo)
        return [Scope(project, project.root)]
    scopes: dict[str, Scope] = {}
    for path in paths:
        if not os.path.exists(path):
            raise InputError(f"There is no {path}. Name a file or a folder of API tests.")
        place = os.path.abspath(path)
        project, root = _home_of(place, repo)
        if root not in scopes:
            scopes[root] = Scope(project, root)
        scopes[root].asked.append(scopes[root].relative(place))
    return list(scopes.values())


def _home_of(place: str, repo: str | None) -> tuple[Project, str]:
    """A suite may stand in any folder of a project, and outside the one that we are in."""
    project = open_project(repo)
    is_inside = is_within(place, os.path.realpath(project.root))
    if is_inside and project.settings.root != ".":
        return project, project.root
    folder = start = place if os.path.isdir(place) else os.path.dirname(place)
    specs = project.settings.specs or "tests/api"
    while not any(os.path.exists(os.path.join(folder, one)) for one in (specs, *_MARKS_A_ROOT)):
        if is_inside and folder == project.root:
            break
        if folder == os.path.dirname(folder):
            return project, start
        folder = os.path.dirname(folder)
    if repo or (is_inside and not os.path.isfile(os.path.join(folder, _MARKS_A_ROOT[0]))):
        return project, folder
    own = open_project(folder)
    return own, own.root if is_within(place, os.path.realpath(own.root)) else folder
