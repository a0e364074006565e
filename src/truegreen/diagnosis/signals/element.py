"""Is the element absent, hidden, disabled or covered, and did a commit mean that?"""

import re

from truegreen.core.text import one_line
from truegreen.diagnosis.blame import blame, suspects
from truegreen.diagnosis.changes.change import Change, indent_of
from truegreen.diagnosis.changes.ranking import RELATED
from truegreen.diagnosis.changes.words import words
from truegreen.diagnosis.citing import by
from truegreen.diagnosis.claim import Claim, Strength, broken_by, outdated_by
from truegreen.diagnosis.intent.removal import announces_removal, removal_intent, switch_intent
from truegreen.diagnosis.scene import Scene
from truegreen.runs.dom.node import Node
from truegreen.runs.dom.selector import Term
from truegreen.runs.dom.visibility import hidden_by

_SWITCHED_OFF = r"(?i)\b(?:false|off|0|none|hidden)\b"
_STATES = {
    "hidden": ("element-hidden", "is hidden", "display hidden visible show"),
    "disabled": ("element-disabled", "is disabled", "disabled enabled readonly"),
    "unreachable": (
        "element-unreachable",
        "keeps moving, or lies outside the viewport",
        "animation transform position",
    ),
    "lingering": ("element-lingers", "is still there", "close hide remove"),
}


def element_state(scene: Scene) -> Claim | None:
    """The element is there, but not as the test needs it."""
    kind, name = scene.symptom.kind, scene.cite.short(scene.locator, 100)
    hider = hidden_by(scene.targets[0]) if scene.targets else None
    if kind == "absent" and hider:
        # getByRole does not see hidden elements at all.
        kind = "hidden"
    evidence = [scene.cite.dom(scene.targets[0])] if scene.targets else []
    if kind == "covered":
        cover = scene.symptom.elements[-1]
        hooks = " ".join(re.findall(r'(?:id|class|data-\w+)="([^"]*)"', " ".join(scene.symptom.elements)))

        def builds_the_cover(change: Change) -> float:
            return 2 if any(mark in change.new_text for mark in (*hooks.split(), "z-index")) else 1

        ranked = suspects(scene, f"{hooks} index", builds_the_cover)
        what = f"{name} is covered by {scene.cite.short(cover, 100)}"
        return blame(scene, "element-covered", what, evidence, ranked, Strength.FAIR, f"covered by {cover}")
    if kind not in _STATES:
        return None
    cause, state, clue = _STATES[kind]
    if kind == "hidden" and hider:
        state, clue = f"{state} by {scene.cite.short(hider)}", f"{clue} {hider.partition(' in ')[2]}"
    return blame(
        scene, cause, f"{name} {state}", evidence, suspects(scene, clue if kind != "lingering" else "")
    )


def removed_element(scene: Scene) -> Claim | None:
    """A hunk took away what the locator looks for."""
    if not (scene.is_absent or scene.symptom.kind == "hidden"):
        return None
    asked = [term for term in _failing_terms(scene) if not term.is_generic]
    removals = [(change, term) for term in asked for change in _removing(scene, term)]
    if claim := _removed_on_purpose(scene, words(" ".join(term.value for term in asked)), removals):
        return claim
    if not removals or not scene.is_absent:
        return None
    change, term = removals[0]
    name, quoted = scene.cite.short(scene.locator, 100), scene.cite.quoted(term.value)
    evidence = [
        *([scene.cite.dom(scene.focus)] if scene.focus else ()),
        *scene.cite.change(change, term.value),
    ]
    # An edited line may be a rename that we could not follow. A deleted one is not.
    edited = any(term.value.lower() in old.lower() for old, _ in change.pairs)
    if edited and term.kind != "text" and (scene.dom is None or scene.dom_is_stale):
        summary = (
            f"{name} finds nothing since {by(change)} changed {quoted} in {change.path}. "
            "With no DOM of that moment, it is open whether the element still works."
        )
        return Claim("unknown", "element-missing", Strength.STRONG, summary, evidence, [change], [change.key])
    what = f"{name} is gone: {by(change)} removed {quoted} from {change.path}"
    summary = f"{what}, and does not say that this was meant."
    return broken_by(change, "element-removed", summary, evidence, Strength.FAIR)


def _removed_on_purpose(
    scene: Scene, element: frozenset[str], removals: list[tuple[Change, Term]]
) -> Claim | None:
    changes = scene.changes
    if not any(announces_removal(commit.message) for commit in changes.commits):
        return None
    on_page = _words_of(scene.page.elements, scene.page.body.text) if scene.page else frozenset()
    if scene.focus:
        on_page -= _words_of([scene.focus, *scene.focus.ancestors()], "")
    if scene.dom is None and scene.symptom.kind == "hidden":
        # With no DOM, whatever else a message names may be on the page.
        on_page |= words(" ".join(commit.message for commit in changes.commits)) - scene.about
    for change, term in removals:
        markup = element | words(_markup_of(change, term))
        place = words(" ".join((change.path, change.old_text, *change.scopes)))
        intent = removal_intent(
            change, changes.beside(change), markup, scene.about | element, on_page - place
        )
        if intent.meant:
            return _meant(scene, change, intent.reason, term.value)
    # The markup may still be in the source, and a flag or a call be what went.
    for suspect in suspects(scene)[:5]:
        change = suspect.change
        switched = any(
            len(re.findall(_SWITCHED_OFF, new)) > len(re.findall(_SWITCHED_OFF, old))
            for old, new in change.pairs
        )
        takes_away = switched or not change.gained or len(change.new) <= 2
        another_did_it = bool(removals) and removals[0][0].commit is not change.commit
        if suspect.score < RELATED or not takes_away or another_did_it:
            continue
        intent = removal_intent(change, changes.beside(change), element, scene.about, on_page)
        if intent.meant and (intent.spelled_out or element & words(change.old_text + change.new_text)):
            return _meant(scene, change, intent.reason)
        if switched and (intent := switch_intent(change, changes.beside(change), scene.about)).meant:
            return _meant(scene, change, intent.reason)
    return None


def _markup_of(change: Change, term: Term) -> str:
    """The removed line that wrote the element, and the containers that went with it."""
    lines: list[str] = []
    for line in reversed(change.hunk.removed):
        is_container = lines and indent_of(line) < indent_of(lines[-1]) and one_line(line) in change.old
        if is_container or (not lines and term.value.lower() in line.lower()):
            lines.append(line)
    return "\n".join(lines)


def _words_of(nodes: list[Node], text: str) -> frozenset[str]:
    hooks = (node.attrs.get(name, "") for node in nodes for name in ("id", "class", "data-testid"))
    return words(" ".join((text[:20_000], *hooks, *{node.tag for node in nodes})))


def _meant(scene: Scene, change: Change, reason: str, around: str = "") -> Claim:
    name = scene.cite.short(scene.locator, 100)
    summary = f"{name} is gone on purpose: {by(change)} {scene.cite.short(reason, 160)}."
    return outdated_by(change, "feature-removed", summary, scene.cite.change(change, around))


def _failing_terms(scene: Scene) -> list[Term]:
    if scene.dom is None or scene.dom_is_stale or scene.targets != []:
        return list(scene.terms)
    return [term for term in scene.terms if term.part >= scene.resolved_parts]


def _removing(scene: Scene, term: Term) -> list[Change]:
    found = scene.changes.removing(term.value)
    if not found and term.kind == "text":
        found = [
            lost.change
            for lost in scene.changes.lost_literals()
            if not lost.is_hook and lost.share_of(term.value, True) >= 0.5
        ]
    return [change for change in found if not change.is_style]
