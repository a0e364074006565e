"""Why did the run itself fail, before or beside its tests?"""

import posixpath
import re

from truegreen.core.evidence import Evidence
from truegreen.core.text import same_file
from truegreen.diagnosis.blame import blame, named_in, suspects
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.changeset import ChangeSet
from truegreen.diagnosis.changes.roles import PROSE, side_of
from truegreen.diagnosis.changes.words import occurrences
from truegreen.diagnosis.citing import by
from truegreen.diagnosis.claim import Claim, Strength
from truegreen.diagnosis.scene import Scene
from truegreen.git.repo import Line

_SERVER_DID_NOT_START = (
    r"(?i)config\.webServer|(?:server|app)\b.{0,40}(?:exited|died|did not (?:start|come up)"
    r"|failed to start|not start)"
)
_DOES_NOT_LOAD = (
    r"SyntaxError|IndentationError|ImportError|ModuleNotFoundError|Cannot find (?:module|package)"
    r"|does not provide an export|ReferenceError|NameError|TypeError|duplicate test title"
    r"|did not expect test|should not import test file|forbid-?[oO]nly|unknown parameter"
)
_CODE = (".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".tsx", ".py", ".json", ".vue", ".svelte")
_SERVER_CODE = (
    r"(?i)(?:^|/)(?:server|backend|api|app|main|index|wsgi|manage|settings|config|routes?|db)\b"
    r"|package\.json|\.config\."
)


def server_start(scene: Scene) -> Claim | None:
    """Playwright's reports do not hold the server's own output, so the diff has to tell."""
    message = scene.error.message
    if scene.symptom.matcher or not re.search(_SERVER_DID_NOT_START, message[:500]):
        return None
    what, key = "The app's server did not start", "server start"
    output = f"{message}\n{scene.context.run.output}\n{scene.attempt.output}"
    if broken := _broken_code(scene.changes):
        change, flaw, line = broken
        evidence = [*scene.cite.change(change), *([scene.cite.code(line)] if line else ())]
        return Claim(
            "app_regression",
            "server-start",
            Strength.STRONG,
            f"{what}: {by(change)} {flaw}.",
            evidence,
            [change],
            [key],
        )
    if thrown := re.findall(r"(?m)^.*\b\w+(?:Error|Exception)\b:.*", output.partition("\n")[2]):
        told: list[Evidence] = [scene.cite.note("output", thrown[-1].strip())]
        ranked = suspects(scene, thrown[-1], named_in(output))
        return blame(
            scene,
            "server-start",
            f"{what}: {scene.cite.short(thrown[-1], 120)}",
            told,
            ranked,
            Strength.STRONG,
            key,
        )
    for change in reversed(scene.changes.tests):
        if (
            re.search(r"webServer|\b(?:command|port|url)\s*:", change.new_text + " ".join(change.scopes))
            and "config" in change.path
        ):
            summary = f"{what}, and {by(change)} changed how Playwright starts it."
            return Claim(
                "test_problem",
                "test-setup",
                Strength.FAIR,
                summary,
                scene.cite.change(change),
                [change],
                [key],
            )
    code = [c for c in scene.changes.app if c.path.endswith(_CODE) and c.risk >= 0.75]
    starts = [
        c
        for c in reversed(code)
        if re.search(
            r"(?i)\bport\b|listen\(|process\.env|environ|\"(?:start|dev|build|serve)\"|\bthrow\b"
            r"|\braise\b|exit\(",
            c.new_text + c.old_text,
        )
        and re.search(_SERVER_CODE, c.path)
    ]
    if starts:
        summary = f"{what}. The likeliest cause is {by(starts[0])}, in {starts[0].path}."
        return Claim(
            "app_regression",
            "server-start",
            Strength.WEAK,
            summary,
            scene.cite.change(starts[0]),
            starts,
            [key],
        )
    if scene.context.has_diff and not code:
        return Claim(
            "environment",
            "server-start",
            Strength.WEAK,
            f"{what}, and no commit touches its code.",
            [],
            [],
            [key],
        )
    return Claim(
        "unknown",
        "server-start",
        Strength.WEAK,
        f"{what}, and the report does not say why.",
        [],
        code[::-1],
        [key],
    )


def _broken_code(changes: ChangeSet) -> tuple[Change, str, Line | None] | None:
    for change in reversed(changes.app):
        if line := _stale_import(changes, change):
            return change, f"left {line.path}:{line.number} importing what is not there", line
    checked: set[str] = set()
    for change in reversed(changes.app):
        if change.path not in checked and change.path.endswith(_CODE) and change.commit.sha and changes.repo:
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
    if not change.path.endswith(_CODE) or changes.repo is None:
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
            known = known or {
                posixpath.splitext(path)[0] for path in changes.repo.files(changes.revision or "HEAD")
            }
            if target not in known and f"{target}/index" not in known:
                return Line(change.path, change.hunk.line, text)
            if _lacks_export(changes, text, target):
                return Line(change.path, change.hunk.line, text)
    return None


def _lacks_export(changes: ChangeSet, statement: str, module: str) -> bool:
    listed = re.search(r"import (?!type)[^{]*\{([^}]*)\}", statement)
    names = [name.split()[0] for name in listed[1].split(",") if name.strip()] if listed else []
    files = (
        (changes.repo.file(changes.revision or "HEAD", module + suffix) for suffix in _CODE[:6])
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


def suite_does_not_load(scene: Scene) -> Claim | None:
    """A spec or a helper cannot be loaded, so no test ran."""
    message, headline = scene.error.message, scene.symptom.headline
    if (
        scene.result
        or re.search(_SERVER_DID_NOT_START, message[:500])
        or not re.search(_DOES_NOT_LOAD, message)
    ):
        return None
    headline = next(
        (line.strip() for line in message.splitlines() if re.search(_DOES_NOT_LOAD, line)), headline
    )
    what, key = (
        f"The tests cannot be loaded: {scene.cite.short(_without_folders(headline), 140).rstrip('.')}",
        f"load {headline}",
    )
    factor = named_in(message)
    files = [scene.context.locate(frame.file) or frame.file for frame in scene.stack]
    in_app = (
        bool(files)
        and scene.context.locate(scene.stack[0].file) is not None
        and side_of(files[0], frozenset()) == "app"
        and any(same_file(c.path, files[0]) for c in scene.changes.app)
    )
    edits = sorted(
        scene.changes.tests,
        key=lambda c: -(factor(c) + any(same_file(c.path, file) for file in files)),
    )
    edits = [c for c in edits if factor(c) > 1 or any(same_file(c.path, file) for file in files)]
    if in_app or (not edits and any(factor(change) > 1.5 for change in scene.changes.app)):
        return blame(scene, "build-error", what, [], suspects(scene, headline, factor), Strength.STRONG, key)
    package = re.search(r"(?:Cannot find (?:module|package)|No module named) '([@\w][^']*)'", message)
    if package and not edits and not scene.changes.introducing(package[1], "test"):
        return Claim("environment", "missing-dependency", Strength.STRONG, f"{what}.", [], [], [key])
    summary = what + (f". It comes from {by(edits[0])}, in {edits[0].path}." if edits else ".")
    return Claim(
        "test_problem",
        "test-code-error",
        Strength.PROOF,
        summary,
        scene.cite.change(edits[0]) if edits else [],
        edits[:1],
        [key],
    )


def _without_folders(text: str) -> str:
    return re.sub(r"(?:[A-Z]:)?(?:[\\/][^\s\\/:'()]+){2,}[\\/]", "", text)


def run_error(scene: Scene) -> Claim | None:
    """Any other error outside a test."""
    if scene.result:
        return None
    headline = scene.cite.short(scene.symptom.headline, 140).rstrip(".")
    if "No tests found" in headline:
        return Claim(
            "unknown", "no-tests", Strength.HINT, "No test ran: Playwright found none.", [], [], ["no tests"]
        )
    return Claim(
        "unknown",
        "unexplained",
        Strength.HINT,
        f"The run failed outside any test: {headline}.",
        [],
        [],
        [f"run {headline}"],
    )
