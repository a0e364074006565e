"""pytest's settings, in whichever file holds them."""

import configparser
import posixpath
import re
import tomllib
from fnmatch import fnmatch

from truegreen.core.paths import is_under
from truegreen.testcode import terms
from truegreen.testcode.project import Project, within
from truegreen.testcode.settings.flags import command_of
from truegreen.testcode.settings.model import Filter, Runner, line_with
from truegreen.testcode.settings.shell import words_of
from truegreen.testcode.terms import Site

# In the order in which pytest prefers them.
NAMES = ("pytest.toml", "pytest.ini", ".pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")
_PASSED_OVER = ["*.egg", ".*", "_darcs", "build", "CVS", "dist", "node_modules", "venv"]  # pytest's default
_NUMBERS = {
    "timeout": ("timeout", 1_000),
    "reruns": ("retries", 1),
    "session_timeout": ("globalTimeout", 1_000),
}


def options_in(text: str, path: str) -> dict[str, list[str]] | None:
    """None for a file that has no section for pytest. Raises ValueError."""
    if path.endswith(".toml"):
        data = tomllib.loads(text)
        section = data.get("pytest") if path.endswith("pytest.toml") else data.get("tool", {}).get("pytest")
        section = section.get("ini_options", section) if isinstance(section, dict) else None
    else:
        parser = configparser.ConfigParser(interpolation=None, strict=False)
        try:
            parser.read_string(text)
        except configparser.Error as error:
            raise ValueError(error.message) from error
        section = next((dict(parser[name]) for name in ("pytest", "tool:pytest") if name in parser), None)
    if section is None:
        return {} if path.endswith("pytest.ini") else None
    return {
        key: [word for one in value for word in (words_of(one) if str(one).startswith("-") else [str(one)])]
        if isinstance(value, list)
        else words_of(str(value))
        for key, value in section.items()
    }


def runners_of(project: Project, path: str, options: dict[str, list[str]]) -> list[Runner]:
    text, home = project.text(path), posixpath.dirname(path)

    def site(*needles: str) -> Site:
        return line_with(text, path, *needles)

    def named(key: str, default: list[str]) -> tuple[str, Site, list[str]]:
        return f"{key} {' '.join(options.get(key, default))}", site(key), options.get(key, default)

    added = command_of(options.get("addopts", []), True, site("addopts"))
    filters = [
        Filter(one.text, site(one.text.partition(" ")[2], "addopts"), one.admits) for one in added.filters
    ]
    folders = tuple(
        within(home, re.split(r"/?[^/]*\*", one)[0] or ".") for one in options.get("testpaths", ["."])
    )
    filters.append(Filter(*named("testpaths", ["."])[:2], lambda test: is_under(test.path, folders)))
    *files, file_names = named("python_files", ["test_*.py", "*_test.py"])
    filters.append(
        Filter(
            str(files[0]), site("python_files"), lambda t: _is_any(t.path.split("/")[-1:], file_names, t.path)
        )
    )
    skipped = options.get("norecursedirs", _PASSED_OVER)
    filters.append(
        Filter(
            *named("norecursedirs", _PASSED_OVER)[:2],
            lambda t: not _is_any(t.path.split("/")[:-1], skipped, posixpath.dirname(t.path)),
        )
    )
    functions = [f"{one}*" for one in options.get("python_functions", ["test"])]
    filters.append(
        Filter(*named("python_functions", ["test"])[:2], lambda t: _is_any(t.titles[-1:], functions))
    )
    if classes := [f"{one}*" for one in options.get("python_classes", [])]:
        filters.append(
            Filter(
                *named("python_classes", [])[:2],
                lambda t: len(t.titles) < 2 or _is_any(t.titles[:1], classes),
            )
        )
    settings = {
        name: terms.const(float(options[key][0]) * scale, site(f"{key} ", f"{key}="))
        for key, (name, scale) in _NUMBERS.items()
        if re.fullmatch(r"\d+(\.\d+)?", "".join(options.get(key, [])))
    }
    if "base_url" in options:
        settings["use.baseURL"] = terms.const("".join(options["base_url"]), site("base_url"))
    if "usefixtures" in options:
        settings["use.fixtures"] = terms.const(" ".join(options["usefixtures"]), site("usefixtures"))
    settings |= added.settings
    browsers = added.projects or ("chromium",)
    return [
        Runner(browser, site(browser, "pytest"), True, folders, tuple(filters), settings)
        for browser in browsers
    ]


def _is_any(names: list[str] | tuple[str, ...], globs: list[str], whole: str = "") -> bool:
    return any(fnmatch(name, glob) for name in names for glob in globs) or any(
        "/" in glob and fnmatch(f"/{whole}/", f"*/{glob.strip('/')}/*") for glob in globs
    )


def prefixes(all_options: list[dict[str, list[str]]], key: str, default: str) -> tuple[str, ...]:
    """How the names of tests may start. Each runner's filters then say which of them it takes."""
    return (
        default,
        *(re.split(r"[*?\[]", one)[0] for options in all_options for one in options.get(key, [])),
    )
