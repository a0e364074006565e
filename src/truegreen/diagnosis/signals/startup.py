"""Why did the run itself fail, before or beside its tests?"""

import re

from truegreen.core.text import same_file
from truegreen.diagnosis.blame import blame, named_in, suspects
from truegreen.diagnosis.changes.breakage import broken_code
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.citing import by
from truegreen.diagnosis.claim import Claim, Strength, broken_by, outdated_by
from truegreen.diagnosis.scene import Scene
from truegreen.testcode.roles import CODE, side_of

_SERVER_DID_NOT_START = (
    r"(?i)config\.webServer|(?:server|app)\b.{0,40}(?:exited|died|did not (?:start|come up)"
    r"|failed to start|not start)"
)
_DOES_NOT_LOAD = (
    r"SyntaxError|IndentationError|ImportError|ModuleNotFoundError|Cannot find (?:module|package)"
    r"|does not provide an export|ReferenceError|NameError|TypeError|duplicate test title"
    r"|did not expect test|should not import test file|forbid-?[oO]nly|unknown parameter"
)
_STARTS_IT = r"webServer|\b(?:command|port|url)\s*:"
_RUNS_AT_START = (
    r"(?i)\bport\b|listen\(|process\.env|environ|\"(?:start|dev|build|serve)\"|\bthrow\b|\braise\b|exit\("
)
_SERVER_CODE = (
    r"(?i)(?:^|/)(?:server|backend|api|app|main|index|wsgi|manage|settings|config|routes?|db)\b"
    r"|package\.json|\.config\."
)


def server_start(scene: Scene) -> Claim | None:
    """Playwright's reports do not hold the server's own output, so the diff has to tell."""
    message = scene.error.message
    if scene.symptom.matcher or not re.search(_SERVER_DID_NOT_START, message[:500]):
        return None
    claim = _why_no_server(scene, "The app's server did not start")
    claim.keys.insert(0, "server start")
    return claim


def _why_no_server(scene: Scene, what: str) -> Claim:
    if broken := broken_code(scene.changes):
        change, flaw, line = broken
        evidence = [*scene.cite.change(change), *([scene.cite.code(line)] if line else ())]
        return broken_by(change, "server-start", f"{what}: {by(change)} {flaw}.", evidence)
    output = f"{scene.error.message}\n{scene.context.run.output}\n{scene.attempt.output}"
    if thrown := [line for line in output.splitlines()[1:] if re.search(r"\w(?:Error|Exception):", line)]:
        told = [scene.cite.note("output", thrown[-1].strip())]
        ranked = suspects(scene, thrown[-1], named_in(output))
        what = f"{what}: {scene.cite.short(thrown[-1], 120)}"
        return blame(scene, "server-start", what, told, ranked, Strength.STRONG)
    for change in reversed(scene.changes.tests):
        if "config" in change.path and re.search(_STARTS_IT, change.new_text + " ".join(change.scopes)):
            summary = f"{what}, and {by(change)} changed how Playwright starts it."
            return outdated_by(change, "test-setup", summary, scene.cite.change(change), Strength.FAIR)
    code = [c for c in reversed(scene.changes.app) if c.path.endswith(CODE) and c.risk >= 0.75]
    starts = [
        c
        for c in code
        if re.search(_SERVER_CODE, c.path) and re.search(_RUNS_AT_START, c.new_text + c.old_text)
    ]
    if starts:
        summary = f"{what}. The likeliest cause is {by(starts[0])}, in {starts[0].path}."
        return Claim(
            "app_regression", "server-start", Strength.WEAK, summary, scene.cite.change(starts[0]), starts
        )
    if scene.context.has_diff and not code:
        return Claim("environment", "server-start", Strength.WEAK, f"{what}, and no commit touches its code.")
    return Claim(
        "unknown", "server-start", Strength.WEAK, f"{what}, and the report does not say why.", [], code
    )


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

    def in_stack(change: Change) -> bool:
        return any(same_file(change.path, file) for file in files)

    edits = [c for c in reversed(scene.changes.tests) if factor(c) > 1 or in_stack(c)]
    edits.sort(key=lambda change: -(factor(change) + in_stack(change)))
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
