"""Finds the change that left the app's code unable to load: a syntax error, or an import of nothing."""

import posixpath
import re

from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.changeset import ChangeSet
from truegreen.diagnosis.changes.words import occurrences
from truegreen.git.repo import Line
from truegreen.testcode.roles import CODE, PROSE


def broken_code(changes: ChangeSet) -> tuple[Change, str, Line | None] | None:
    for change in reversed(changes.app):
        if line := _stale_import(changes, change):
            return change, f"left {line.path}:{line.number} importing what is not there", line
    checked: set[str] = set()
    for change in reversed(changes.app):
        if change.path not in checked and change.path.endswith(CODE) and change.commit.sha and changes.repo:
            checked.add(change.path)
            if _syntax_error(changes, changes.revision or "HEAD", change.path):
                for edit in (c for c in changes.app if c.path == change.path and c.commit.sha):
                    number = _syntax_error(changes, edit.commit.sha, edit.path)
                    if number and not _syntax_error(changes, f"{edit.commit.sha}^", edit.path):
                        return edit, f"left a syntax error at {edit.path}:{number}", None
    return None


def _syntax_error(changes: ChangeSet, revision: str, path: str) -> int | None:
    from truegreen.testcode.syntax import outline

    source = changes.repo.file(revision, path) if changes.repo else None
    if source and path.endswith(".json"):
        source = f"x = {source}"
    parsed = outline(source or "", "js" if path.endswith(".json") else path.rpartition(".")[2])
    return parsed.first_error if parsed else None


def _stale_import(changes: ChangeSet, change: Change) -> Line | None:
    if not change.path.endswith(CODE) or changes.repo is None:
        return None
    if change.hunk.status in ("renamed", "deleted"):
        gone = posixpath.splitext(change.hunk.old_path or change.path)[0]
        for line in changes.mentions(posixpath.basename(gone)):
            if any(target == gone for target in _imported(line)):
                return line
    for name in re.findall(
        r"(?m)^(?:export (?:async )?(?:function|const|class|let)|def|class) (\w+)", change.old_text
    ):
        lines = changes.mentions(name) if name in change.lost else []
        if not any(
            re.search(rf"(?:function|const|class|let|def|as) {name}\b|^{name} *=", line.text)
            for line in lines
        ):
            return next(
                (line for line in lines if "import" in line.text and not line.path.endswith(PROSE)), None
            )
    known = None
    for text in change.new:
        for target in _imported(Line(change.path, 0, text)) if re.search(r"[\"']\.\.?/", text) else ():
            known = known or {posixpath.splitext(path)[0] for path in changes.files}
            if target not in known and f"{target}/index" not in known:
                return Line(change.path, change.hunk.line, text)
            if _lacks_export(changes, text, target):
                return Line(change.path, change.hunk.line, text)
    return None


def _lacks_export(changes: ChangeSet, statement: str, module: str) -> bool:
    listed = re.search(r"import (?!type)[^{]*\{([^}]*)\}", statement)
    names = [name.split()[0] for name in listed[1].split(",") if name.strip()] if listed else []
    files = (
        (changes.repo.file(changes.revision or "HEAD", module + suffix) for suffix in CODE[:6])
        if changes.repo and names
        else ()
    )
    source = next(filter(None, files), "")
    if not source or re.search(r"export \*|module\.exports", source):
        return False
    exported = " ".join(re.findall(r"export (?:\{[^}]*\}|[^=(\n]*)", source))
    return any(name != "type" and not occurrences(name, exported) for name in names)


def _imported(line: Line) -> list[str]:
    """The files that a line imports, without their extensions."""
    folder = posixpath.dirname(line.path)
    relative = re.findall(r"(?:from|import|require)\s*\(?[\"'](\.\.?/[^\"'?]+)", line.text)
    found = [posixpath.splitext(posixpath.normpath(posixpath.join(folder, path)))[0] for path in relative]
    for dots, module in (
        re.findall(r"^\s*(?:from|import) (\.*)([\w.]+)", line.text) if line.path.endswith(".py") else ()
    ):
        start = posixpath.join(folder, *[".."] * (len(dots) - 1)) if dots else ""
        found.append(posixpath.normpath(posixpath.join(start, module.replace(".", "/"))))
    return found
