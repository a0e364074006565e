"""Looks at a project: its tests, how they are installed, and where its CI runs."""

import os
import posixpath
import re
from collections.abc import Iterator
from typing import Literal

import msgspec

from truegreen.core import limits
from truegreen.core.errors import InputError
from truegreen.core.text import decode
from truegreen.forges.remotes import parse_remote
from truegreen.git.remote import remotes_of
from truegreen.git.repo import Repo
from truegreen.history.project import Project
from truegreen.testcode import project as code
from truegreen.testcode.suite.reader import Suite

CI = Literal["github", "gitlab"]
_NODE_TOOLS = {
    "pnpm-lock.yaml": ("corepack enable\npnpm install --frozen-lockfile", "pnpm exec"),
    "yarn.lock": ("corepack enable\nyarn install --frozen-lockfile", "yarn"),
    "bun.lock": ("npx --yes bun install --frozen-lockfile", "npx"),
    "bun.lockb": ("npx --yes bun install --frozen-lockfile", "npx"),
    "package-lock.json": ("npm ci", "npx"),
    "npm-shrinkwrap.json": ("npm ci", "npx"),
}
_VENV = "python -m venv .venv\n.venv/bin/pip install"
_PYTHON_TOOLS = {
    "uv.lock": "pip install uv\nuv sync --locked --all-extras --all-groups",
    "poetry.lock": "pip install poetry\nPOETRY_VIRTUALENVS_IN_PROJECT=true poetry install",
}
_PLUGIN = r"pytest[-_]playwright"


class Tests(msgspec.Struct, frozen=True):
    """Folders are from the root of the repository."""

    folder: str
    install_folder: str
    install: str  # shell lines
    playwright: str  # how its command starts
    config: str = ""  # of Playwright Test; empty for pytest
    version_file: str = ""  # that names the version of Node or Python

    @property
    def is_python(self) -> bool:
        return not self.config


class Files:
    """The project as it is on disk, less what git ignores."""

    def __init__(self, project: Project) -> None:
        self.root = project.root
        self.paths = {path for path in _listed(project) if os.path.isfile(os.path.join(self.root, path))}

    def raw(self, path: str) -> bytes | None:
        """Also of an ignored file."""
        try:
            with open(os.path.join(self.root, path), "rb") as file:
                return file.read(limits.TEST_FILE_BYTES)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from error

    def text(self, path: str) -> str:
        return re.sub(r"\r\n?", "\n", decode(self.raw(path) or b""))

    def suite(self, edited: dict[str, str] | None = None) -> Suite:
        given = edited or {}
        return Suite(code.Project(self.paths, lambda path: given.get(path) or self.text(path)))

    def nearest(self, folder: str, *names: str) -> str | None:
        places = (
            posixpath.join(one, name)
            for one in code.folders_above(f"{folder}/x".lstrip("/"))
            for name in names
        )
        return next((place for place in places if place in self.paths), None)


def _listed(project: Project) -> Iterator[str]:
    if project.repo:
        listed = project.repo.run("ls-files", "-z", "--cached", "--others", "--exclude-standard") or b""
        yield from (path for path in map(os.fsdecode, listed.split(b"\0")) if "node_modules/" not in path)
        return
    for folder, folders, names in os.walk(project.root):
        folders[:] = [name for name in folders if name not in ("node_modules", "venv") and name[0] != "."]
        yield from (
            os.path.relpath(os.path.join(folder, name), project.root).replace(os.sep, "/") for name in names
        )


def find_tests(files: Files, project: Project, config: str | None) -> Tests:
    if config:
        chosen = os.path.relpath(os.path.realpath(config), project.root).replace(os.sep, "/")
        if chosen not in files.paths or not chosen.endswith(code.SOURCES) or chosen.endswith(".py"):
            raise InputError(
                f"--config {config} is no JavaScript or TypeScript file of this project. "
                "Name its Playwright config."
            )
        return _of_node(files, chosen)
    inside = os.path.relpath(project.folder, project.root).replace(os.sep, "/").removesuffix(".")
    below = [path for path in sorted(files.paths) if f"/{path}".startswith(f"/{inside}/".replace("//", "/"))]
    configs = [path for path in files.suite().config_files if path in below]
    usual = [path for path in configs if posixpath.basename(path).startswith("playwright.config.")] or configs
    own = [path for path in usual if posixpath.dirname(path) == inside] or usual
    if len({posixpath.dirname(path) for path in own}) > 1:
        raise InputError(f"There are several suites: {', '.join(own[:5])}. Choose one's folder with --repo.")
    if own:
        return _of_node(files, min(own, key=len))
    manifests = [
        path
        for path in below
        if re.fullmatch(r"(?:.*/)?(?:pyproject\.toml|[\w-]*requirements[\w./-]*\.txt)", path)
    ]
    if named := [path for path in manifests if re.search(_PLUGIN, files.text(path))]:
        return _of_python(files, min(named, key=lambda path: (path.count("/"), not path.endswith(".txt"))))
    raise InputError(
        "Found no Playwright config, and no pytest-playwright in a requirements file or pyproject.toml, in "
        f"{project.folder}. Run it in "
        "the project, or pass --repo or --config."
    )


def _of_node(files: Files, config: str) -> Tests:
    folder = posixpath.dirname(config)
    lock = files.nearest(folder, *_NODE_TOOLS)
    install, start = _NODE_TOOLS[posixpath.basename(lock)] if lock else ("npm install", "npx")
    home = posixpath.dirname(lock or files.nearest(folder, "package.json") or config)
    if start == "yarn" and "__metadata:" in files.text(lock or ""):
        install = install.replace("--frozen-lockfile", "--immutable")
    return Tests(
        folder,
        home,
        install,
        f"{start} playwright",
        config,
        files.nearest(folder, ".nvmrc", ".node-version") or "",
    )


def _of_python(files: Files, manifest: str) -> Tests:
    folder = re.sub(r"(?:^|/)requirements$", "", posixpath.dirname(manifest))
    lock = next((name for name in _PYTHON_TOOLS if posixpath.join(folder, name) in files.paths), None)
    name = posixpath.relpath(manifest, folder or ".")
    own = f"{_VENV} -r {name}" if name.endswith(".txt") else f"{_VENV} -e . pytest-playwright"
    version_file = files.nearest(folder, ".python-version") or ""
    return Tests(
        folder, folder, _PYTHON_TOOLS[lock] if lock else own, ".venv/bin/playwright", "", version_file
    )


def find_ci(files: Files, project: Project) -> CI | None:
    remotes, settings = remotes_of(project.repo), project.config.forge
    address = parse_remote(
        settings.url or remotes.get(settings.remote or "origin") or next(iter(remotes.values()), "")
    )
    kind = settings.kind or (address.known_kind if address else None)
    if kind in ("github", "gitlab"):
        return "github" if kind == "github" else "gitlab"
    if ".gitlab-ci.yml" in files.paths or (address and "gitlab" in address.host):
        return "gitlab"
    has_workflows = any(
        path.startswith(".github/workflows/") and "truegreen" not in path for path in files.paths
    )
    return "github" if has_workflows or (address and "github" in address.host) else None


def default_branch(repo: Repo | None) -> str:
    if repo is None:
        return "main"
    named = repo.text("symbolic-ref", "--short", "refs/remotes/origin/HEAD").removeprefix("origin/")
    known = (
        name
        for name in ("main", "master")
        if repo.resolve(f"origin/{name}") or repo.resolve(f"refs/heads/{name}")
    )
    return named or next(known, "") or repo.text("branch", "--show-current") or "main"
