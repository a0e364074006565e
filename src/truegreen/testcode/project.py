"""One version of a project's files, and where its imports lead."""

import posixpath
import re
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any

from truegreen.testcode.data_files import load_json_with_comments

SCRIPTS = (".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts")
SOURCES = (*SCRIPTS, ".py")

_SCRIPT_IMPORT = re.compile(r"""\b(?:from|import|require)\s*\(?\s*["'`]([^"'`\n]+)["'`]""")
_PYTHON_IMPORT = re.compile(
    r"(?m)^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+import[ \t]+(\([^)]*\)|.*)|import[ \t]+(.*)"
    r"|pytest_plugins\b[^=\n]*=\s*([\[(][^\])]*|.*))"
)
_MAY_ADD_A_PATH = re.compile(
    r"(?:conftest\.py|pytest\.(?:ini|toml)|pyproject\.toml|tox\.ini|setup\.cfg|test_\w+\.py)$"
)
_ADDS_A_PATH = re.compile(r"(?:pythonpath *=|sys\.path\.\w+\().*(?:\n[ \t]+.*)*")


def folders_above(path: str) -> Iterator[str]:
    """Nearest first, down to the root, which is ""."""
    while path:
        path = posixpath.dirname(path)
        yield path


def within(folder: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(folder, relative)).lstrip("/").removeprefix("./").rstrip(".")


class Project:
    def __init__(self, paths: Collection[str], read: Callable[[str], str | None]) -> None:
        """`read` gives None for a file that is binary or too large."""
        self.paths = paths
        self.read = read
        self._resolved: dict[tuple[str, str], str | None] = {}
        self._imports: dict[str, list[str]] = {}
        self._json: dict[str, dict[str, Any]] = {}

    def text(self, path: str) -> str:
        return (self.read(path) if path in self.paths else None) or ""

    def json(self, path: str) -> dict[str, Any]:
        if path not in self._json:
            data = None
            with suppress(ValueError, RecursionError):
                data = load_json_with_comments(self.text(path))
            self._json[path] = data if isinstance(data, dict) else {}
        return self._json[path]

    def imports(self, path: str) -> list[str]:
        """The project's files that a file needs, found without parsing it."""
        if path not in self._imports:
            is_python = path.endswith(".py")
            named = _named_modules(self.text(path), is_python) if path.endswith(SOURCES) else ()
            found = [self.resolve(path, module) for module in named] + [
                *(self.conftests(path) if is_python else ())
            ]
            self._imports[path] = [one for one in dict.fromkeys(found) if one and one != path]
        return self._imports[path]

    def closure(self, paths: Collection[str]) -> set[str]:
        found, pending = set(paths), list(paths)
        while pending:
            fresh = [one for one in self.imports(pending.pop()) if one not in found]
            found.update(fresh)
            pending += fresh
        return found

    def conftests(self, path: str) -> list[str]:
        """Nearest first."""
        return [one for folder in folders_above(path) if (one := within(folder, "conftest.py")) in self.paths]

    def resolve(self, importer: str, module: str) -> str | None:
        is_python = importer.endswith(".py")
        key = posixpath.dirname(importer), f"{module} {is_python}"
        if key not in self._resolved:
            candidates = (self._python_files if is_python else self._script_files)(importer, module)
            self._resolved[key] = next((one for one in candidates if one in self.paths), None)
        return self._resolved[key]

    def _python_files(self, importer: str, module: str) -> Iterator[str]:
        name = module.lstrip(".")
        above = list(folders_above(importer))
        if name != module:
            roots = above[len(module) - len(name) - 1 :][:1]
        else:
            # pytest puts on the path the folders that are no packages; settings often add the others.
            roots = sorted(above, key=lambda folder: within(folder, "__init__.py") in self.paths)
            roots += [within(folder, "src") for folder in above]
        if module.partition(".")[0] in ("playwright", "pytest"):
            return
        for root in roots:
            stem = within(root, name.replace(".", "/"))
            yield from (f"{stem}.py", within(stem, "__init__.py"))
        if name == module and name.partition(".")[0] not in sys.stdlib_module_names:
            yield from self._on_added_paths(name.replace(".", "/"))

    def _on_added_paths(self, stem: str) -> Iterator[str]:
        """A module in a folder that `pythonpath` or code adds, whose name must then stand there."""
        for ending in (f"/{stem}.py", f"/{stem}/__init__.py"):
            for path in self._by_name.get(posixpath.basename(ending), []):
                root = path.removesuffix(ending)
                if root != path and posixpath.basename(root) in self._words_of_added_paths:
                    yield path

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in sorted(path for path in self.paths if path.endswith(".py")):
            found.setdefault(posixpath.basename(path), []).append(path)
        return found

    @cached_property
    def _words_of_added_paths(self) -> set[str]:
        texts = (self.text(path) for path in self.paths if _MAY_ADD_A_PATH.search(path))
        lines = (line for text in texts if "path" in text for line in _ADDS_A_PATH.findall(text))
        return {word for line in lines for word in re.findall(r"[\w-]+", line)}

    def _script_files(self, importer: str, module: str) -> Iterator[str]:
        for stem in self._script_stems(importer, module):
            bare = re.sub(r"\.[cm]?jsx?$", "", stem)
            yield stem
            yield from (bare + suffix for suffix in (*SCRIPTS, ".json"))
            yield from (within(stem, f"index{suffix}") for suffix in SCRIPTS)

    def _script_stems(self, importer: str, module: str) -> Iterator[str]:
        if module.startswith("."):
            yield within(posixpath.dirname(importer), module)
            return
        if module.startswith(("node:", "@playwright/")):
            return
        for folder in folders_above(importer):
            for name in ("tsconfig.json", "jsconfig.json", "tsconfig.base.json"):
                yield from self._aliased(within(folder, name), module, 0)
            yield from _mapped(folder, self.json(within(folder, "package.json")).get("imports"), module)
        name = "/".join(module.split("/")[: 1 + module.startswith("@")])
        if (folder_of := self._packages.get(name)) is not None:
            manifest, rest = self.json(within(folder_of, "package.json")), module[len(name) :]
            yield from _mapped(folder_of, manifest.get("exports"), f".{rest}")
            main = [manifest["main"]] if isinstance(manifest.get("main"), str) and not rest else []
            yield from (within(folder_of, stem) for stem in (*main, f".{rest}", f"src{rest}"))

    def _aliased(self, config: str, module: str, depth: int) -> Iterator[str]:
        if config not in self.paths or depth > 5:
            return
        folder, options = posixpath.dirname(config), self.json(config).get("compilerOptions")
        options = options if isinstance(options, dict) else {}
        base = within(folder, str(options.get("baseUrl", ".")))
        yield from _mapped(base, options.get("paths"), module)
        yield from [within(base, module)] * ("baseUrl" in options)
        if isinstance(parent := self.json(config).get("extends"), str):
            yield from self._aliased(
                within(folder, parent).removesuffix(".json") + ".json", module, depth + 1
            )

    @cached_property
    def _packages(self) -> dict[str, str]:
        manifests = [path for path in self.paths if path.endswith("/package.json")]
        return {str(self.json(path).get("name")): posixpath.dirname(path) for path in manifests}


def _mapped(folder: str, aliases: object, module: str) -> Iterator[str]:
    for alias, targets in aliases.items() if isinstance(aliases, dict) else ():
        start, star, end = alias.partition("*")
        if (module.startswith(start) and module.endswith(end)) if star else module == alias:
            middle = module[len(start) : len(module) - len(end)]
            options = targets.values() if isinstance(targets, dict) else targets
            for target in [options] if isinstance(options, str) else options or ():
                yield within(folder, str(target).replace("*", middle))


@lru_cache(maxsize=4_096)
def _named_modules(source: str, is_python: bool) -> list[str]:
    if not is_python:
        set_ups = re.findall(r"""global(?:Setup|Teardown)\s*:[^"'`\n]*["'`]([^"'`\n]+)""", source)
        return _SCRIPT_IMPORT.findall(source) + [f"./{path}" for path in set_ups]
    modules = []
    for package, members, plain, plugins in _PYTHON_IMPORT.findall(source):
        modules += re.findall(r"[\w.]+", plain + plugins) + [package] * bool(package)
        separator = "" if package.endswith(".") else "."
        modules += [f"{package}{separator}{member}" for member in re.findall(r"\b[a-z_]\w*", members)]
    return modules
