"""Where a project's API settings are, and where its suite stands."""

import os
import re
from glob import escape, iglob

import msgspec

from truegreen.core import config
from truegreen.core.api_settings import ApiSettings, Framework
from truegreen.core.errors import InputError
from truegreen.core.paths import check_folder, is_plain_relative
from truegreen.git.repo import find_repo

_DEFAULTS = {
    "playwright": ("http", "tests/api", "{method}{Resource}Request.ts", "{method}{Resource}.api.spec.ts"),
    # A package named `http` at the top would hide Python's own.
    "pytest": (
        "tests/api/http",
        "tests/api",
        "{method}_{resource}_request.py",
        "test_{method}_{resource}.py",
    ),
}
_PYTHON_FILES = ("pyproject.toml", "pytest.ini", "setup.cfg", "setup.py", "requirements*.txt")
_PLACEHOLDER = r"\{(?:[mM]ethod|[rR]esource)\}"


class Project(msgspec.Struct, frozen=True):
    folder: str  # that the settings' paths start from
    settings: ApiSettings

    @property
    def root(self) -> str:
        return os.path.normpath(os.path.join(self.folder, self.settings.root))


class Layout(msgspec.Struct, frozen=True):
    """Folders are from `root`. In a name, `{resource}` is in snake case and `{Resource}` in Pascal case."""

    framework: Framework
    root: str
    clients: str
    specs: str
    client_name: str
    spec_name: str


def open_project(folder: str | None) -> Project:
    """The settings are those of the folder, or else of its repository."""
    here = os.path.abspath(folder or ".")
    check_folder("--repo", folder)
    repo = find_repo(here)
    found = config.config_folder(here, repo.root if repo else None)
    settings = config.load_config(found).api
    return Project(found if found and settings != ApiSettings() else here, settings)


def layout_of(project: Project, framework: Framework | None = None, root: str | None = None) -> Layout:
    settings, root = project.settings, os.path.abspath(root or project.root)
    framework = framework or settings.framework or _framework_in(root, settings.specs or "tests/api")
    given = (settings.clients, settings.specs, settings.client_name, settings.spec_name)
    clients, specs, client_name, spec_name = (
        one.replace("\\", "/").removeprefix("./").rstrip("/") or default
        for one, default in zip(given, _DEFAULTS[framework], strict=True)
    )
    for key, folder in (("clients", clients), ("specs", specs)):
        if not is_plain_relative(folder):
            raise InputError(f"`api.{key}` must be a folder inside the suite's root, and {folder} is not.")
    for key, name in (("client_name", client_name), ("spec_name", spec_name)):
        kinds = {one.lower() for one in re.findall(_PLACEHOLDER, name)}
        if len(kinds) < 2 or not re.fullmatch(rf"(?:{_PLACEHOLDER}|[\w.-])+", name):
            raise InputError(
                f"`api.{key}` must be a file's name with {{method}} or {{Method}}, and {{resource}} or "
                f"{{Resource}}, such as {_DEFAULTS[framework][2 + (key == 'spec_name')]}."
            )
    return Layout(framework, root, clients, specs, client_name, spec_name)


def _framework_in(root: str, specs: str) -> Framework:
    """That of the tests which are there, or else of the project."""

    def has(*patterns: str) -> bool:
        return any(any(iglob(os.path.join(escape(root), one), recursive=True)) for one in patterns)

    if has(f"{escape(specs)}/**/*.[jt]s"):
        return "playwright"
    is_python = has(f"{escape(specs)}/**/*.py") or (has(*_PYTHON_FILES) and not has("package.json"))
    return "pytest" if is_python else "playwright"
