"""Commits written as text, for the rules that need no browser."""

from difflib import unified_diff

from truegreen.diagnosis.changes.changeset import ChangeSet
from truegreen.git.log import Commit
from truegreen.git.patch import parse_patch


def commit(message, *edits):
    """Each edit is a path with its old and its new text."""
    patch = ""
    for path, old, new in edits:
        lines = unified_diff(old.splitlines(), new.splitlines(), f"a/{path}", f"b/{path}", n=25, lineterm="")
        patch += "\n".join((f"diff --git a/{path} b/{path}", *lines, ""))
    return Commit("c0ffee", message, tuple(parse_patch(patch)))


def changes_of(message, old, new, path="app.js"):
    return ChangeSet([commit(message, (path, old, new))])


def change_of(message, old, new, path="app.js"):
    return changes_of(message, old, new, path).app[0]
