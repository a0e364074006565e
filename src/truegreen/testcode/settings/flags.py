"""The arguments of `playwright test` and `pytest`, as filters and settings."""

import ast
import re
from collections.abc import Callable, Iterator
from fnmatch import fnmatch

from truegreen.testcode import terms
from truegreen.testcode.patterns import compiled
from truegreen.testcode.settings.model import Command, Filter
from truegreen.testcode.settings.playwright_config import full_title
from truegreen.testcode.suite.model import Test
from truegreen.testcode.terms import Site, Term

_SETTINGS = {
    "--retries": "retries",
    "--reruns": "retries",
    "--force-flaky": "retries",
    "--timeout": "timeout",
    "--global-timeout": "globalTimeout",
    "--slowmo": "use.launchOptions.slowMo",
    "--shard": "shard",
    "--base-url": "use.baseURL",
    "--device": "use.device",
    "--ignore-snapshots": "ignoreSnapshots",
    "--forbid-only": "forbidOnly",
    "--noconftest": "use.noconftest",
    "--suppress-tests-failed-exit-code": "ignoreFailures",
    "--fail-on-flaky-tests": "failOnFlakyTests",
    **dict.fromkeys(("-u", "--update-snapshots", "--snapshot-update"), "updateSnapshots"),
}
_SELECTING = ("testpaths", "python_files", "python_functions", "python_classes", "norecursedirs")
_RUN_NOTHING = ("--list", "--collect-only", "--co", "--setup-only", "--setup-plan", "--help", "--version")
_RUN_SOME = ("--last-failed", "--lf", "--only-changed", "--testmon", "--test-list", "--test-list-invert")
_WITH_VALUE = frozenset(
    "-c --config -g --grep -G --grep-invert --project --reporter --retries --timeout "
    "--global-timeout --shard --workers -j --output --trace --max-failures --repeat-each --browser "
    "--tsconfig --test-list --test-list-invert -k -m -n -p -o -W -r --deselect --ignore "
    "--ignore-glob --reruns --reruns-delay --only-rerun --slowmo --base-url --device --tracing "
    "--video --screenshot --browser-channel --junitxml --junit-xml --html --maxfail --rootdir --tb "
    "--durations --cov --cov-report --numprocesses --dist --alluredir --color --log-level --ds "
    "--override-ini --basetemp --import-mode --splits --group --timeout-method --template --report".split()
)


def _pairs(words: list[str]) -> Iterator[tuple[str, str]]:
    """Each flag with its value. A plain argument has the flag ""."""
    pending = [word for word in reversed(words) if word != "--"]
    flag = ""
    while pending:
        word = pending.pop()
        if not word.startswith("-"):
            is_path = "/" in word or "." in word
            yield flag if flag == "--project" and not is_path else "", word
            continue
        flag, equals, value = word.partition("=")
        if re.fullmatch(r"-[kmg]\S.*", word):
            flag, equals, value = word[:2], "=", word[2:]
        yield flag, pending.pop() if not equals and flag in _WITH_VALUE and pending else value


def command_of(words: list[str], is_python: bool, site: Site) -> Command:
    filters, projects, paths = [], [], []
    settings: dict[str, Term] = {}
    config = ""
    for flag, value in _pairs(words):
        if is_python and flag in ("-o", "--override-ini"):
            key, _, value = value.partition("=")
            flag = f"--{key}"
            settings |= {f"use.{key}": terms.const(value, site)} if key in _SELECTING else {}
        text, is_known = f"{flag} {value}".strip(), "$" not in value.rstrip("$")
        if flag in ("--project", "--browser"):
            projects.append(value)
        elif flag in ("-c", "--config", "--config-file"):
            config = value
        elif not flag:
            paths.append(value)
        elif flag in _SETTINGS:
            scale = 1_000 if is_python and flag == "--timeout" else 1
            amount = float(value) * scale if re.fullmatch(r"\d+(\.\d+)?", value) else value or True
            settings[_SETTINGS[flag]] = terms.const(amount, site)
        elif flag in _RUN_NOTHING + _RUN_SOME:
            filters.append(Filter(text, site, lambda test: False))
        elif admits := (_of_pytest if is_python else _of_playwright)(flag, value):
            filters.append(Filter(text, site, admits if is_known else None))
    paths = [path for path in paths if not re.fullmatch(r"\$[@*]|\$\(\w+\)|\{.*\}|\d?[<>].*", path)]
    if paths:
        named = _names_node if is_python else _names_file
        is_known = not any("$" in path for path in paths)
        filters.append(
            Filter(" ".join(paths), site, (lambda t: any(named(p, t) for p in paths)) if is_known else None)
        )
    return Command(
        site,
        is_python,
        tuple(filters),
        ("*",) if "$" in "".join(projects) else tuple(projects),
        settings,
        config,
    )


def _finds(source: str, subject: str) -> bool:
    written = re.fullmatch(r"/(.*)/[gi]*", source)
    expression = compiled(terms.pattern(written[1] if written else source, "i"))
    return bool(expression.search(subject)) if expression else source in subject


def _of_playwright(flag: str, value: str) -> Callable[[Test], bool] | None:
    if flag not in ("-g", "--grep", "-G", "--grep-invert"):
        return None
    return lambda test: _finds(value, full_title(test)) == (flag in ("-g", "--grep"))


def _names_file(argument: str, test: Test) -> bool:
    argument = argument.removeprefix("./")
    if place := re.fullmatch(r"(.*?):(\d+)(?::\d+)?", argument):
        return _finds(place[1], test.path) and int(place[2]) == test.site.line
    return _finds(argument, f"/{test.path}") or fnmatch(test.path, f"*{argument}")


def _names_node(argument: str, test: Test) -> bool:
    """The folder that pytest starts in is unknown, so a path may begin anywhere."""
    path, _, names = argument.removeprefix("./").partition("::")
    path = path.strip("/.") if path.endswith(("/", ".")) else path
    is_inside = not path or fnmatch(f"/{test.path}/", f"*/{path}/*")
    return is_inside and "::".join(test.titles).startswith(
        names.replace("[chromium]", "").replace("chromium-", "")
    )


def _of_pytest(flag: str, value: str) -> Callable[[Test], bool] | None:
    if flag == "-m":
        return lambda test: _holds(value, lambda word: word in test.tags)
    if flag == "-k":
        return lambda test: _holds(value, lambda word: word.lower() in full_title(test).lower())
    if flag in ("--deselect", "--ignore", "--ignore-glob"):
        return lambda test: not _names_node(value, test)
    return None


def _holds(expression: str, is_true: Callable[[str], bool]) -> bool:
    """pytest's small language of `and`, `or` and `not`."""

    def value(node: ast.AST) -> bool:
        if isinstance(node, ast.BoolOp):
            return (all if isinstance(node.op, ast.And) else any)(map(value, node.values))
        return (
            not value(node.operand) if isinstance(node, ast.UnaryOp) else getattr(node, "value", True) is True
        )

    answered = re.sub(
        r"[^\s()]+", lambda w: w[0] if w[0] in ("and", "or", "not") else str(is_true(w[0])), expression
    )
    try:
        return value(ast.parse(answered.strip() or "True", mode="eval").body)
    except (SyntaxError, RecursionError, MemoryError):
        return False
