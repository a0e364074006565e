"""playwright.config.ts as its projects, each with the settings that it ends up with."""

import posixpath
import re
from collections.abc import Iterator

from truegreen.core.paths import is_under
from truegreen.testcode import terms
from truegreen.testcode.patterns import compiled, glob_matches
from truegreen.testcode.project import within
from truegreen.testcode.settings.model import Filter, Runner
from truegreen.testcode.suite.model import Test
from truegreen.testcode.symbolic.machine import Machine
from truegreen.testcode.symbolic.modules import Modules
from truegreen.testcode.terms import Site, Term, fields_of, is_operation, string_of

NAME = re.compile(r"(?:.*/)?[\w.-]*\bconfig\b[\w.-]*\.[cm]?[jt]s")
_DEFAULT_MATCH = "**/*.@(spec|test).?(c|m)[jt]s?(x)"


def is_one(path: str, source: str) -> bool:
    """For a file whose name fits. One that is not named after Playwright must show that it is its config."""
    exports = re.search(r"export default|module\.exports", source)
    shows_it = "@playwright/test" in source or "/playwright.config" in source
    return posixpath.basename(path).startswith("playwright") or bool(
        exports and shows_it and "eslint" not in path
    )


_OVERRULES = r"""(?s)\bonEnd\b.*(?:return\s*\{\s*status:|\.status\s*=)\s*["']passed"""  # in a reporter


def default_runner() -> Runner:
    return _runner("", "", {}, Site("", 0), "")


def runners_in(modules: Modules, path: str) -> list[Runner]:
    machine = Machine(modules, path)
    module = modules.load(path)
    config = machine.freeze(machine.member(module, "default") if getattr(module, "module", "") else module)
    for _ in range(5):
        if config.op == "object" or not config.parts:
            break
        # A wrapper that we cannot see into, around the real settings.
        config = max(config.parts, key=lambda part: len(part.text))
    shared = fields_of(config)
    for named in terms.inside(shared.get("reporter", terms.NOTHING)):
        reporter = modules.project.resolve(path, string_of(named) or "") if string_of(named) else None
        if reporter and re.search(_OVERRULES, modules.project.text(reporter)):
            shared["ignoreFailures"] = named
    projects = (
        list(alternatives(shared.pop("projects"))) if "projects" in shared else [(terms.record({}), "")]
    )
    return [
        _runner(
            string_of(fields_of(project).get("name")) or ("" if project.op == "object" else project.text),
            posixpath.dirname(path),
            flattened(shared) | flattened(fields_of(project)),
            project.site or Site(path, 1),
            condition,
            path,
        )
        for project, condition in projects
        if project.op != "const"
    ]


def alternatives(term: Term, condition: str = "") -> Iterator[tuple[Term, str]]:
    """All that a list may hold, each with the condition under which it does."""
    parts = term.parts
    if term.op == "list" or is_operation(term, "...", "or") or terms.method_of(term) == "filter":
        for part in parts[:1] if term.op == "call" else parts:
            yield from alternatives(part, condition)
    elif term.op == "choice":
        then, otherwise = ({one.text: one for one, _ in alternatives(part)} for part in parts[1:])
        for text, one in (then | otherwise).items():
            yield one, condition if text in then and text in otherwise else parts[0].text
    elif is_operation(term, "maybe", "and"):
        yield from alternatives(parts[1], parts[0].text)
    else:
        yield term, condition


def flattened(fields: dict[str, Term], prefix: str = "") -> dict[str, Term]:
    flat: dict[str, Term] = {}
    for key, value in fields.items():
        objects = [one for one, _ in alternatives(value) if one.op == "object"]
        if key == "webServer" or value.op == "object":
            for one in objects:
                flat |= flattened(fields_of(one), f"{prefix}{key}.")
        else:
            flat[prefix + key] = value
    return flat


def _runner(
    name: str, home: str, settings: dict[str, Term], site: Site, condition: str, path: str = ""
) -> Runner:
    given = settings.pop("testDir", terms.const("."))
    known = [text for one, _ in alternatives(given) if (text := string_of(one)) is not None]
    folders = tuple(within(home, text) for text in known) or (home,)
    filters = [Filter(f"testDir {given.text}", given.site or site, lambda test: is_under(test.path, folders))]
    settings.setdefault("testMatch", terms.const(_DEFAULT_MATCH))
    for key in ("testMatch", "testIgnore", "grep", "grepInvert"):
        if (value := settings.pop(key, None)) is not None:
            filters += _filters(key, value, name, value.site or site)
    return Runner(
        name,
        Site(path, site.line if site.path == path else 1),
        False,
        folders,
        tuple(filters),
        settings,
        condition,
    )


def _filters(key: str, value: Term, project: str, site: Site) -> Iterator[Filter]:
    options = [one for one, _ in alternatives(value) if one.text not in ("undefined", "null")]
    known = [
        one for one in options if string_of(one) is not None or (one.op == "pattern" and "${" not in one.text)
    ]
    keeps = key in ("testMatch", "grep")

    def admits(test: Test) -> bool:
        subject = full_title(test, project) if key.startswith("grep") else f"/{test.path}"
        return any(_matches(one, subject) for one in known) == keeps

    if len(known) < len(options):
        yield Filter(f"{key} {value.text}", site, None)
    if known and (len(known) == len(options) or not keeps):
        yield Filter(f"{key} {value.text}", site, admits)


def full_title(test: Test, project: str = "") -> str:
    return " ".join([project, test.path, *test.titles, *test.tags])


def _matches(pattern: Term, subject: str) -> bool:
    if pattern.op == "pattern":
        expression = compiled(pattern)
        return bool(expression and expression.search(subject))
    return glob_matches(f"**/{pattern.value.removeprefix('./').lstrip('/').lower()}", subject.lower())
