"""Is the element absent, hidden, disabled or covered, and did a commit mean that?"""

import re

from truegreen.core.evidence import Evidence
from truegreen.diagnosis.blame import blame, suspects
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.ranking import RELATED
from truegreen.diagnosis.changes.words import occurrences, words
from truegreen.diagnosis.citing import by
from truegreen.diagnosis.claim import Claim, Strength
from truegreen.diagnosis.intent.features import (
    announces_removal,
    ending_intent,
    removal_intent,
    step_intent,
    switch_intent,
)
from truegreen.diagnosis.scene import Scene
from truegreen.runs.dom.aria import name_of, role_of
from truegreen.runs.dom.node import Node
from truegreen.runs.dom.selector import Term
from truegreen.runs.dom.visibility import hidden_by

_CONTROLS = (
    "button",
    "checkbox",
    "radio",
    "textbox",
    "combobox",
    "dialog",
    "alertdialog",
    "spinbutton",
    "switch",
)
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
        ranked = suspects(
            scene,
            f"{hooks} index",
            lambda change: (
                2
                if any(hook in change.new_text for hook in hooks.split()) or "z-index" in change.new_text
                else 1
            ),
        )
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
    asked = [term for term in _failing_terms(scene) if term.kind not in ("tag", "role")]
    removals = [(change, term) for term in asked for change in _removing(scene, term)]
    name, changes = scene.cite.short(scene.locator, 100), scene.changes
    evidence = [scene.cite.dom(scene.focus)] if scene.focus else []
    element = words(" ".join(term.value for term in asked))
    announced = any(announces_removal(commit.message) for commit in changes.commits)
    on_page = (
        _words_of(scene.page.elements, scene.page.body.text) if announced and scene.page else frozenset()
    )
    if scene.focus:
        on_page -= _words_of([scene.focus, *scene.focus.ancestors()], "")
    for change, term in removals:
        line = next((line for line in change.old if term.value.lower() in line.lower()), "")
        place = words(" ".join((change.path, change.old_text, *change.scopes)))
        intent = removal_intent(
            change, changes.beside(change), element | words(line), scene.about | element, on_page - place
        )
        if intent.meant:
            return _meant(scene, change, name, intent.reason, term.value)
    for suspect in suspects(scene)[:5] if announced else ():
        change = suspect.change
        switched = any(
            len(re.findall(_SWITCHED_OFF, new)) > len(re.findall(_SWITCHED_OFF, old))
            for old, new in change.pairs
        )
        takes_away = switched or not change.gained or len(change.new) <= 2
        if (
            suspect.score >= RELATED
            and takes_away
            and (not removals or removals[0][0].commit is change.commit)
        ):
            shared = element & words(change.old_text + change.new_text)
            intent = removal_intent(change, changes.beside(change), element, scene.about, on_page)
            if intent.meant and (shared or intent.spelled_out):
                return _meant(scene, change, name, intent.reason, "")
            if switched and (intent := switch_intent(change, changes.beside(change), scene.about)).meant:
                return _meant(scene, change, name, intent.reason, "")
    if not removals or not scene.is_absent:
        return None
    change, term = removals[0]
    summary = (
        f"{name} is gone: {by(change)} removed {scene.cite.quoted(term.value)} from {change.path}, and "
        "does not say that this was meant."
    )
    evidence += scene.cite.change(change, term.value)
    # An edited line may be a rename that we could not follow. A deleted one is not.
    edited = any(term.value.lower() in old.lower() for old, _ in change.pairs)
    if edited and term.kind != "text" and (scene.dom is None or scene.dom_is_stale):
        summary = (
            f"{name} finds nothing since {by(change)} changed {scene.cite.quoted(term.value)} in "
            f"{change.path}. With no DOM of that moment, it is open whether the element still works."
        )
        return Claim("unknown", "element-missing", Strength.STRONG, summary, evidence, [change], [change.key])
    return Claim(
        "app_regression", "element-removed", Strength.FAIR, summary, evidence, [change], [change.key]
    )


def _words_of(nodes: list[Node], text: str) -> frozenset[str]:
    hooks = (node.attrs.get(name, "") for node in nodes for name in ("id", "class", "data-testid"))
    return words(" ".join((text[:20_000], *hooks, *{node.tag for node in nodes})))


def ended_behaviour(scene: Scene) -> Claim | None:
    """A commit says that the app no longer does what the test's title says it does."""
    if scene.symptom.kind == "thrown" or re.search(
        r"(?i)\b(?:not|never|no|cannot|without)\b|n't", scene.title.replace("_", " ")
    ):
        return None
    for suspect in suspects(scene)[:3]:
        change = suspect.change
        if suspect.score >= RELATED and (intent := ending_intent(change, words(scene.title))).meant:
            summary = (
                f"The test checks what {by(change)} ends on purpose: it "
                f"{scene.cite.short(intent.reason, 160)}."
            )
            return Claim(
                "test_problem",
                "intended-change",
                Strength.STRONG,
                summary,
                scene.cite.change(change),
                [change],
                [change.key],
            )
    return None


def _meant(scene: Scene, change: Change, name: str, reason: str, around: str) -> Claim:
    summary = f"{name} is gone on purpose: {by(change)} {scene.cite.short(reason, 160)}."
    return Claim(
        "test_problem",
        "feature-removed",
        Strength.STRONG,
        summary,
        scene.cite.change(change, around),
        [change],
        [change.key],
    )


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


def new_step(scene: Scene) -> Claim | None:
    """The app now asks for something that the test does not give: a confirmation, a box to tick, a field."""
    if scene.symptom.kind in ("thrown", "screenshot", "ambiguous") or not scene.changes.app:
        return None
    dialogs = [m for m in scene.trace.messages if m.level == "dialog"] if scene.trace else []
    controls = [node for node in scene.page.elements if role_of(node) in _CONTROLS] if scene.page else []
    for change in reversed(scene.changes.app):
        if change.is_style or not step_intent(change, words(change.commit.message), scene.about).meant:
            continue
        about = scene.about | words(" ".join(step.selector for step in scene.earlier[-3:]))
        if re.search(r"\b(?:confirm|prompt)\(", change.new_text) and not re.search(
            r"\b(?:confirm|prompt)\(", change.old_text
        ):
            seen = [scene.cite.message(dialog) for dialog in dialogs[-1:]]
            if (seen or words(change.new_text + change.nearby) & about) and (
                intent := step_intent(change, words(change.new_text), about)
            ).meant:
                return _asks(scene, change, "for a confirmation", intent.reason, seen)
        for node in controls:
            if _is_new(node, change) and not hidden_by(node) and not _was_used(scene, node):
                label = name_of(node) or node.text
                intent = step_intent(
                    change, words(f"{label} {node.attrs.get('id', '')} {node.attrs.get('name', '')}"), about
                )
                if intent.meant and _stands_in_the_way(scene, node):
                    return _asks(
                        scene,
                        change,
                        f"for {scene.cite.quoted(label)}",
                        intent.reason,
                        [scene.cite.dom(node)],
                    )
    return None


def _is_new(node: Node, change: Change) -> bool:
    names = [name_of(node), node.attrs.get("id", ""), node.attrs.get("name", "")]
    required = "required" in node.attrs and "required" in change.gained and not node.value
    return any(
        len(name) > 2
        and (occurrences(name, change.new_text) > (0 if required else occurrences(name, change.old_text)))
        for name in names
    )


def _was_used(scene: Scene, node: Node) -> bool:
    filled = bool(node.value) and role_of(node) in ("textbox", "spinbutton")
    return (
        filled
        or node.attrs.get("__playwright_checked_") == "true"
        or (node in (scene.targets or ()) and scene.symptom.kind != "value")
    )


def _stands_in_the_way(scene: Scene, node: Node) -> bool:
    """A new control somewhere on the page explains no wrong number."""
    in_dialog = any(role_of(above) in ("dialog", "alertdialog") for above in (node, *node.ancestors()))
    if in_dialog or scene.symptom.kind in ("covered", "disabled"):
        return True
    got_through = any(r.method != "GET" and 200 <= r.status < 400 for r in scene.recent_requests)
    acted = scene.trigger is not None and not scene.trigger.is_navigation
    return acted and (not got_through or scene.is_absent or scene.symptom.matcher == "tohaveurl")


def _asks(scene: Scene, change: Change, what: str, reason: str, seen: list[Evidence]) -> Claim:
    summary = (
        f"The app now asks {what}, which the test does not give: {by(change)} "
        f"{scene.cite.short(reason, 160)}."
    )
    return Claim(
        "test_problem",
        "new-step",
        Strength.STRONG,
        summary,
        seen + scene.cite.change(change),
        [change],
        [change.key],
    )
