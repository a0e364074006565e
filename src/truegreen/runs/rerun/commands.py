"""The command line that runs some tests again, with the user's own config, and says where its report goes."""

import os
import posixpath
import re
from collections.abc import Iterator, Sequence

import msgspec

from truegreen.core.errors import InputError
from truegreen.core.text import same_file
from truegreen.runs.model import TestId

_CONFIG = re.compile(r"playwright[\w.-]*\.config\.[cm]?[jt]s")
_PYTEST_CONFIGS = ("pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg")
_MOST_TITLES = 40  # beyond that whole files run, since a command line has a limit
_CLIS = ("@playwright/test/cli.js", "playwright/cli.js")


class Selected(msgspec.Struct, frozen=True):
    """A test with its file's path in the repository. With no test, the whole file is meant."""

    path: str
    test: TestId | None = None
    stops_early: bool = False  # at the first failure

    def is_test(self, other: TestId) -> bool:
        test = self.test
        if test is None or not same_file(self.path, other.file):
            return False
        has_its_project = test.project == other.project or not (test.project and other.project)
        # A pytest function stands for all its rows.
        is_a_row = self.path.endswith(".py") and other.full_title.startswith(f"{test.full_title}[")
        return (test.full_title == other.full_title or is_a_row) and has_its_project


class Invocation(msgspec.Struct, frozen=True):
    words: list[str]
    folder: str
    env: dict[str, str]
    reports: list[str]
    shown: list[str]  # for a person who wants to do the same


class Runner(msgspec.Struct, frozen=True):
    """`home` is the folder in the repository where the tests start. `command` replaces the usual one."""

    is_python: bool
    home: str
    config: str = ""
    command: tuple[str, ...] = ()

    def invocation(self, root: str, selection: Sequence[Selected], output: str, python: str) -> Invocation:
        folder = os.path.normpath(os.path.join(root, self.home))
        paths = [posixpath.relpath(one.path, self.home or ".") for one in selection]
        artifacts = os.path.join(output, "test-results")
        if self.is_python:
            report = os.path.join(output, "junit.xml")
            start = self.command or (python, "-m", "pytest")
            flags = [
                "--tracing=on",
                "--screenshot=only-on-failure",
                f"--output={artifacts}",
                f"--junitxml={report}",
            ]
            chosen = _for_pytest(selection, paths)
            shown = [*(self.command or ["pytest"]), *chosen]
            return Invocation([*start, *chosen, *flags], folder, {}, [report, artifacts], shown)
        report = os.path.join(output, "results.json")
        flags = ["--reporter=json", "--trace=on", "--retries=0", "--workers=1", f"--output={artifacts}"]
        flags += [f"--config={self.config}"] * bool(self.config and not self.command)
        # The first outranks the config from 1.44 on, and the second serves older releases.
        env = dict.fromkeys(("PLAYWRIGHT_JSON_OUTPUT_FILE", "PLAYWRIGHT_JSON_OUTPUT_NAME"), report)
        start = self.command or _playwright(folder, root)
        shown = [*(self.command or ["npx", "playwright", "test"]), *dict.fromkeys(paths)]
        shown += [
            f"--grep={_escaped(one.test.title)}" for one in selection if one.test and len(selection) == 1
        ]
        return Invocation([*start, *_for_playwright(selection), *flags], folder, env, [report], shown)


def runner_for(
    path: str, reported_as: str, config: str | None, files: Sequence[str], command: tuple[str, ...]
) -> Runner:
    """`config` is the file that the report names, where it names one."""
    if path.endswith(".py"):
        # pytest names files from its root folder.
        if reported_as and path.endswith(reported_as):
            return Runner(True, path.removesuffix(reported_as).rstrip("/"), command=command)
        homes = [posixpath.dirname(one) for one in files if posixpath.basename(one) in _PYTEST_CONFIGS]
        return Runner(
            True,
            max((one for one in homes if path.startswith(f"{one}/")), key=len, default=""),
            command=command,
        )
    configs = [one for one in files if _CONFIG.fullmatch(posixpath.basename(one))]

    def nearness(one: str) -> tuple[bool, int, int]:
        home = posixpath.dirname(one)
        is_above = not home or path.startswith(f"{home}/")
        return is_above, len(home) * is_above, -len(one)

    chosen = config or max(configs, key=nearness, default="")
    return Runner(False, posixpath.dirname(chosen), posixpath.basename(chosen), command)


def folders_up(folder: str, root: str) -> Iterator[str]:
    while len(folder) >= len(root):
        yield folder
        if folder == (folder := os.path.dirname(folder)):
            return


def _playwright(folder: str, root: str) -> tuple[str, ...]:
    options = (os.path.join(one, "node_modules", cli) for one in folders_up(folder, root) for cli in _CLIS)
    if cli := next(filter(os.path.isfile, options), None):
        return "node", cli, "test"
    if any(os.path.isfile(os.path.join(one, ".pnp.cjs")) for one in folders_up(folder, root)):
        return "yarn", "playwright", "test"
    raise InputError("Playwright is not installed in this project. Install its dependencies first.")


def _escaped(text: str) -> str:
    return re.sub(r"[\\^$.*+?()\[\]{}|]", r"\\\g<0>", text)


def _for_playwright(selection: Sequence[Selected]) -> list[str]:
    """By title, since a test's line moves from commit to commit."""
    words = [f"{_escaped(path)}$" for path in dict.fromkeys(one.path for one in selection)]
    words = [f".*{word}" if word.startswith(("-", "/")) else word for word in words]
    tests = [one.test for one in selection if one.test]
    if len(tests) == len(selection) <= _MOST_TITLES:
        # Tags stand between and after the titles.
        titles = (r"(?: @\S+)* ".join(map(_escaped, (*test.describe, test.title))) for test in tests)
        words.append(rf"--grep=(?:^| )(?:{'|'.join(dict.fromkeys(titles))})(?: @\S+)*$")
    if tests and all(test.project for test in tests):
        words += [f"--project={project}" for project in dict.fromkeys(test.project for test in tests)]
    return words + ["--max-failures=1"] * selection[0].stops_early


def _for_pytest(selection: Sequence[Selected], paths: list[str]) -> list[str]:
    tests = [one.test for one in selection if one.test]
    names = (
        "::".join([path, *one.test.describe, one.test.title])
        if one.test and len(tests) <= _MOST_TITLES
        else path
        for path, one in zip(paths, selection, strict=True)
    )
    browsers = {test.project for test in tests} - {""}
    words = [f"./{name}" if name.startswith(("-", "@")) else name for name in dict.fromkeys(names)]
    words += [f"--browser={name}" for name in sorted(browsers) if browsers != {"chromium"}]
    return words + ["--maxfail=1"] * selection[0].stops_early
