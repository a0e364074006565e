"""Is the test's own code at fault?"""

import re

from truegreen.core.text import same_file
from truegreen.diagnosis.api.exchange import exchange_of
from truegreen.diagnosis.blame import app_could_explain, suspects
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.ranking import CLOSELY_RELATED, RELATED, Suspect
from truegreen.diagnosis.citing import by
from truegreen.diagnosis.claim import Claim, Strength, outdated_by
from truegreen.diagnosis.edits import edits_to_failing_code, wrote_the_failing_check
from truegreen.diagnosis.scene import Scene
from truegreen.diagnosis.signals.values import compared

_OWN_MISTAKE = (
    r"ReferenceError|NameError|SyntaxError|ImportError|ModuleNotFoundError"
    r"|is not a (?:function|constructor)|is not iterable"
    r"|is not callable|positional argument|unexpected keyword|can be only used with"
    r"|unknown parameter|fixture '\w+' not found"
    r"|while parsing (?:css )?selector|not a valid (?:selector|XPath)|Unknown engine"
    r"|expected \w+, got|snapshot doesn't exist"
    r"|ENOENT|FileNotFoundError|does not have a `?\w+`? method|Element is not an? <|Not a checkbox"
)
_NO_SUCH_MEMBER = r"Cannot read propert|AttributeError|Cannot destructure|KeyError|IndexError"


def error_in_test(scene: Scene) -> Claim | None:
    """The test's own code threw."""
    headline = scene.symptom.headline
    if scene.symptom.kind != "thrown" or scene.result is None or re.search(r"\.evaluate\w*:", headline):
        return None
    plain = re.search(_OWN_MISTAKE, scene.error.message[:400])
    if not plain and not re.search(_NO_SUCH_MEMBER, headline):
        return None
    frame = scene.stack[0] if scene.stack else None
    if frame and any(same_file(change.path, frame.file) for change in scene.changes.app):
        return None
    edits = edits_to_failing_code(scene) or _naming(scene.changes.tests, headline)
    # Data from the app that lacks a field makes a sound test throw too.
    may_be_data = not plain or (re.search("not a function|iterable", headline) and app_could_explain(scene))
    if may_be_data and not edits:
        return None
    summary = f"The test's own code fails with {scene.cite.quoted(headline)}" + (
        f" since {by(edits[0])}." if edits else "."
    )
    evidence = [scene.cite.source(frame, scene.line_at(frame))] if frame and scene.line_at(frame) else []
    evidence += scene.cite.change(edits[0]) if edits else []
    strength = Strength.STRONG if plain or not app_could_explain(scene) else Strength.FAIR
    return Claim(
        "test_problem", "test-code-error", strength, summary, evidence, edits[:1], [f"threw {headline}"]
    )


def _naming(changes: list[Change], text: str) -> list[Change]:
    names = set(re.findall(r"[\w$]{3,}", text)) - {"Error", "not", "object", "function"}
    return [change for change in reversed(changes) if names & {*change.lost, *change.gained}]


def edited_test(scene: Scene) -> Claim | None:
    """The test changed where it fails, and the app did not."""
    unheard = _asks_for_what_never_was(scene)
    edits = edits_to_failing_code(scene) or ([unheard] if unheard else [])
    if not edits or scene.result is None:
        return None
    change = edits[0]
    values = compared(scene)
    swap = scene.changes.swap(values[1], values[0], "test") if values else None
    best = next(iter(suspects(scene)), None)
    if swap and swap.sure and swap.change in edits:
        change = swap.change
        # Test and app changed together: the test may state what the app failed to become.
        together = any(c.commit is change.commit for c in scene.changes.app)
        strength = Strength.WEAK if together else Strength.STRONG
    elif unheard:
        change, strength = unheard, Strength.STRONG
    elif best and best.change.commit is change.commit and best.score >= RELATED:
        strength = Strength.WEAK
    elif best is None or not _could_outweigh(scene, best, change):
        strength = Strength.FAIR
    elif best.change.commit is not change.commit and _rewrote_the_locator(scene, change):
        strength = Strength.STRONG
    else:
        strength = Strength.WEAK
    if strength < Strength.STRONG and (exchange := exchange_of(scene)) and exchange.wrong == "value":
        return None  # the API may have changed in another repository
    what = (
        f"now expects {scene.cite.quoted(values[0])} and gets {scene.cite.quoted(values[1])}"
        if values
        else f"now fails at {scene.cite.short(scene.locator, 100)}"
    )
    summary = f"The test {what}: {by(change)} changed its code, in {change.path}."
    return outdated_by(change, "test-edit", summary, scene.cite.change(change), strength)


def _could_outweigh(scene: Scene, suspect: Suspect, edit: Change) -> bool:
    """An edit to a step that passed is little reason to look away from a change to the app."""
    if wrote_the_failing_check(scene, edit):
        return suspect.direct >= CLOSELY_RELATED
    return suspect.score >= RELATED


def _asks_for_what_never_was(scene: Scene) -> Change | None:
    """A commit to the tests alone brought in a name that the app neither has nor had."""
    changes = scene.changes
    for term in scene.terms if scene.is_absent and changes.repo else ():
        if term.is_generic or (scene.dom and term.part != scene.resolved_parts):
            continue
        for change in changes.introducing(term.value, "test"):
            alone = not any(other.commit is change.commit for other in changes.app)
            edits = any(other.old for other in (change, *changes.beside(change)))
            # A new test may ask for a text that the app fails to show.
            is_a_slip = alone and (edits or term.kind != "text")
            if is_a_slip and not changes.removing(term.value) and not changes.mentions(term.value):
                return change
    return None


def _rewrote_the_locator(scene: Scene, change: Change) -> bool:
    """The edit changed the very locator that fails, and no change to the app took its terms away."""
    terms = [term.value for term in scene.terms if len(term.value) > 2]
    rewrote = any(
        term in change.gained or (term in change.new_text and term not in change.old_text) for term in terms
    )
    exact = "exact" in change.gained and any(part.body.endswith(('"s', '"s]')) for part in scene.parts)
    return bool(change.old) and (rewrote or exact) and not any(scene.changes.removing(term) for term in terms)


def unexpected_pass(scene: Scene) -> Claim | None:
    if not (scene.result and scene.result.expected_to_fail) or (
        scene.attempt.failed and not re.search("XPASS|Expected to fail", scene.error.message)
    ):
        return None
    summary = "The test is marked as expected to fail, and it passes."
    return Claim(
        "test_problem", "unexpected-pass", Strength.PROOF, summary, [], [], [f"passes {scene.title}"]
    )
