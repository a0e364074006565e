"""The unchanged test files that a change can reach."""

import posixpath

from truegreen.guard.change import Change
from truegreen.guard.rules.files import is_baseline
from truegreen.testcode.mentions import affected_names, words_in

_WORTH_NARROWING = 15  # files


def reached_files(change: Change, everything: bool) -> list[str]:
    changed = {*change.code, *change.data}
    baselines = [path for path in change.data if is_baseline(path)]
    data = [path for path in change.data if path not in baselines]
    # Code may build a data file's name from parts, or list its folder.
    hints = {
        posixpath.splitext(posixpath.basename(one))[0]
        for path in data
        for one in (path, posixpath.dirname(path))
    } - {""}
    found, owners = set(), set()
    for version in change.both:
        suite, project = version.suite, version.suite.project
        touched = changed | {
            path for path in change.reached if any(hint in project.text(path) for hint in hints)
        }
        for path in suite.test_files:
            hooks = suite.collection_hooks if path.endswith(".py") else []
            found |= (
                {path} if everything or not touched.isdisjoint(project.closure([path, *hooks])) else set()
            )
            owners |= {path} if any(baseline.startswith(path) for baseline in baselines) else set()
    found -= changed
    if len(found) > _WORTH_NARROWING and not everything and not data:
        found = _naming_the_change(change, found)
    return sorted((found | owners) - changed)


def _naming_the_change(change: Change, paths: set[str]) -> set[str]:
    """One file of fixtures imports every page object, but a test uses few of them."""
    old, new = (version.suite.project for version in change.both)
    hooks = [path for version in change.both for path in version.suite.collection_hooks]
    shared = {
        one
        for project in (old, new)
        for one in project.closure([*hooks, *(i for path in paths for i in project.imports(path))])
    }
    names = affected_names(old, new, shared.intersection(change.code), shared)
    if names is None:
        return paths
    # Such a file reaches a module's members without naming them.
    return {
        path
        for path in paths
        if "import * as" in new.text(path) or not names.isdisjoint(words_in(new.text(path)))
    }


def reached_names(change: Change, paths: list[str]) -> set[str] | None:
    """The top-level names in these pytest modules that the change can affect. None for all."""
    if change.data or not all(path.endswith(".py") for path in (*paths, *change.code)):
        return None
    old, new = (version.suite for version in change.both)
    used = {one for suite in (old, new) for one in suite.project.closure([*paths, *suite.collection_hooks])}
    own = {path for path in used if path in change.code or not new.modules.is_the_apps(path)}
    return affected_names(old.project, new.project, own.intersection(change.code), own)
