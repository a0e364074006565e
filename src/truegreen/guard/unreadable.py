"""Changed files that we cannot read. They are never a pass."""

import json
import posixpath
from collections.abc import Iterator

from truegreen.guard.catalogue import Kind
from truegreen.guard.change import Change, Version
from truegreen.guard.model import Weakening
from truegreen.testcode.data_files import load_json_with_comments, load_yaml
from truegreen.testcode.project import SOURCES
from truegreen.testcode.settings import ci_files, pytest_config
from truegreen.testcode.symbolic.modules import lowered
from truegreen.testcode.terms import Site

_UNCHECKED = "What it changes was not checked."


def unreadable(change: Change) -> Iterator[Weakening]:
    """One that broke in this change is read as it was, or all its tests would seem to be removed."""
    settings = [path for path in change.paths if change.is_setting(path) and _starts_tests(change.old, path)]
    for path in (*change.code, *change.data, *settings):
        before, after = (_error_in(version, path) for version in change.both)
        if after and (path.endswith(SOURCES) or (path in change.old and not before)):
            is_large = change.new.text(path) is None
            what = "The file is too large to read." if is_large else "The file does not parse."
            yield Weakening(Kind.NOT_UNDERSTOOD, what, _UNCHECKED, (), (after,))
            if path in change.old and not before:
                change.new.stand_ins[path] = change.old.text(path)
        elif before and path.endswith(SOURCES):
            yield Weakening(
                Kind.NOT_UNDERSTOOD, "The old version of the file does not parse.", _UNCHECKED, (before,)
            )


def _starts_tests(version: Version, path: str) -> bool:
    text = version.text(path) or ""
    is_ci = ci_files.NAME.fullmatch(path) and "CI" in version.suite.commands
    return "playwright" in text or "pytest" in text or bool(is_ci)


def _error_in(version: Version, path: str) -> Site | None:
    text = version.text(path)
    if path not in version or (text is None and not path.endswith(SOURCES)):
        return None
    if path.endswith(SOURCES):
        return Site(path, 1) if text is None else lowered(text, path).error
    try:
        if posixpath.basename(path) in pytest_config.NAMES:
            pytest_config.options_in(text or "", path)
        elif path.endswith(".json"):
            load_json_with_comments(text or "")
        elif ci_files.NAME.fullmatch(path) and path.endswith("ml"):
            load_yaml(text or "")
    except (ValueError, RecursionError) as error:
        return Site(path, error.lineno if isinstance(error, json.JSONDecodeError) else 1)
    return None
