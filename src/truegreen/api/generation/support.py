"""The files that every suite has, from `templates/`."""

import os
import posixpath
import re
from glob import escape, glob
from importlib.resources import files
from pathlib import PurePosixPath

from truegreen.api.generation.code import FIXTURES
from truegreen.api.generation.kit import Kit
from truegreen.api.generation.printing import python, typescript
from truegreen.api.generation.printing.lines import flat
from truegreen.api.generation.printing.printer import support_file
from truegreen.api.project import Layout
from truegreen.core.errors import InputError

_SUPPORT = ("config", "send", "traffic", "values", "answers", "accounts", "setup", "fixtures")
_OWN_CONFIG, _SECOND_CONFIG = "playwright.config.ts", "playwright.api.config.ts"
_PACKAGES = ("@playwright/test", "@faker-js/faker", "ajv", "@types/node")


def check_layout(layout: Layout) -> None:
    suffix = ".py" if layout.framework == "pytest" else ".ts"
    for key, name in (("client_name", layout.client_name), ("spec_name", layout.spec_name)):
        if not name.endswith(suffix):
            raise InputError(f"`api.{key}` must end in {suffix} for {layout.framework}.")
    if layout.clients == layout.specs or layout.client_name == layout.spec_name:
        raise InputError("`api.clients` and `api.specs` must differ, and so must the names of their files.")
    names = [
        *layout.clients.split("/"),
        *layout.specs.split("/"),
        re.sub(r"[{}]|\.py$", "", layout.client_name),
    ]
    is_importable = all(map(str.isidentifier, names)) and posixpath.commonpath([layout.clients, layout.specs])
    if layout.framework == "pytest" and not is_importable:
        raise InputError(
            "For pytest, `api.clients` and `api.specs` must be in one package, such as tests/api/http and "
            "tests/api, and have names that Python can import."
        )


def support_files(kit: Kit, base_url: str) -> dict[str, str]:
    layout, scheme = kit.layout, kit.auth.scheme
    is_python = layout.framework == "pytest"
    way = posixpath.relpath(layout.clients, f"{layout.specs}/support")
    texts = {
        "base_url": base_url,
        "place": scheme.place if scheme else "header",
        "name": scheme.parameter if scheme else "Authorization",
        "prefix": kit.auth.prefix if scheme else "Bearer",
    }
    values = {key: flat((python if is_python else typescript).literal(one)) for key, one in texts.items()}
    values["clients"] = python.module_at(way) if is_python else flat(typescript.literal(way))[1:-1]
    values["depth"] = str(layout.clients.count("/") + 2)
    names = [name + kit.suffix for name in _SUPPORT]
    found = {support_file(layout, name): _filled(layout, name, values) for name in names}
    return found | ({f"{layout.specs}/conftest.py": _filled(layout, "conftest.py", {})} if is_python else {})


def starter_files(layout: Layout, paths: list[str]) -> dict[str, str]:
    """What makes it a project of its own. These are written only where they are missing."""
    if layout.framework == "pytest":
        return dict.fromkeys(_packages(layout, paths), "")
    names = {"specs": f"./{layout.specs}", "spec_glob": re.sub(r"(?:\{\w+\})+", "*", layout.spec_name)}
    values = {key: flat(typescript.literal(one)) for key, one in names.items()}
    found = {config_name(layout): _filled(layout, _OWN_CONFIG, values)}
    if not _has(layout, "package.json"):
        found |= {
            name: _filled(layout, name, {}) for name in ("package.json", "tsconfig.json", "eslint.config.mjs")
        }
        found[".gitignore"] = "node_modules/\ntest-results/\n"
    return found


def config_name(layout: Layout) -> str:
    """A project's own config would start its browsers and servers for these tests too."""
    if _has(layout, _SECOND_CONFIG) or not _has(layout, "playwright.config.*"):
        return _SECOND_CONFIG if _has(layout, _SECOND_CONFIG) else _OWN_CONFIG
    return _OWN_CONFIG if f"testDir: './{layout.specs}'," in _text(layout, _OWN_CONFIG) else _SECOND_CONFIG


def next_commands(layout: Layout) -> list[str]:
    """Ask once the files are written."""
    if layout.framework == "pytest":
        return [
            "pip install pytest httpx faker jsonschema",
            f"pytest {layout.specs} --junitxml=test-results/junit.xml",
        ]
    missing = [one for one in _PACKAGES if f'"{one}"' not in _text(layout, "package.json")]
    install = (
        [f"npm install --save-dev {' '.join(missing)}"]
        if missing
        else ["npm install"] * (not _has(layout, "node_modules"))
    )
    return [
        *install,
        "npx playwright test" + f" --config {_SECOND_CONFIG}" * (config_name(layout) == _SECOND_CONFIG),
    ]


def clashing_fixtures(layout: Layout) -> list[str]:
    """The project's own that ours would hide from its tests. Ask before the first suite is written."""
    if layout.framework != "pytest":
        return []
    has_tests = glob(f"{escape(layout.specs)}/**/test_*.py", root_dir=layout.root, recursive=True)
    folders = [layout.specs, *(PurePosixPath(layout.specs).parents if has_tests else ())]
    theirs = "".join(_text(layout, f"{one}/conftest.py") for one in folders)
    return [one for one in FIXTURES if re.search(rf"(?m)^(?:async )?def {one}\(", theirs)]


def config_that_takes_ours(layout: Layout) -> str:
    """The project's own Playwright config, if it would run our specs with its browsers."""
    if layout.framework != "playwright" or config_name(layout) == _OWN_CONFIG:
        return ""
    for name in glob("playwright.config.*", root_dir=layout.root)[:1]:
        text = _text(layout, name)
        folder = re.search(r"""testDir\s*:\s*(?:['"`]([^'"`]*))?""", text)
        place = posixpath.normpath(folder[1] or "..") if folder else "."
        if (place == "." or f"{layout.specs}/".startswith(f"{place}/")) and not re.search(
            "test(?:Ignore|Match)", text
        ):
            return name
    return ""


def _packages(layout: Layout, paths: list[str]) -> list[str]:
    top = posixpath.commonpath([layout.clients, layout.specs])
    folders = {posixpath.dirname(path) for path in paths if path.endswith(".py")}
    folders |= {one[: found.start()] for one in folders for found in re.finditer("/", one)}
    # Making a package of a folder changes how the tests that are already in it import each other.
    own = [
        one for one in folders if f"{one}/".startswith(f"{top}/") or not _has(layout, f"{escape(one)}/*.py")
    ]
    return [f"{one}/__init__.py" for one in sorted(own)]


def _has(layout: Layout, pattern: str) -> bool:
    return bool(glob(os.path.join(escape(layout.root), pattern)))


def _text(layout: Layout, name: str) -> str:
    try:
        with open(os.path.join(layout.root, name), encoding="utf-8", errors="replace") as file:
            return file.read()
    except OSError:
        return ""


def _filled(layout: Layout, name: str, values: dict[str, str]) -> str:
    template = files("truegreen.api.generation") / "templates" / layout.framework / f"{name}.in"
    return re.sub(r"@@(\w+)@@", lambda found: values[found[1]], template.read_text(encoding="utf-8"))
