"""Did a commit put a new step in the user's way, or end a behaviour, on purpose?"""

import re

from truegreen.core.evidence import Evidence
from truegreen.diagnosis.blame import suspects
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.ranking import RELATED
from truegreen.diagnosis.changes.words import occurrences, words
from truegreen.diagnosis.citing import by
from truegreen.diagnosis.claim import Claim, outdated_by
from truegreen.diagnosis.intent.features import ending_intent, step_intent
from truegreen.diagnosis.scene import Scene
from truegreen.runs.dom.aria import name_of, role_of
from truegreen.runs.dom.node import Node
from truegreen.runs.dom.query import try_query
from truegreen.runs.dom.selector import parse
from truegreen.runs.dom.visibility import hidden_by

_CONTROLS = "button checkbox radio textbox combobox dialog alertdialog spinbutton switch".split()
_ASKS = r"\b(?:confirm|prompt)\("
_NEGATIVE = r"(?i)\b(?:not|never|no|cannot|without)\b|n't"


def ended_behaviour(scene: Scene) -> Claim | None:
    """A commit says that the app no longer does what the test's title says it does."""
    if scene.symptom.kind == "thrown" or re.search(_NEGATIVE, scene.title.replace("_", " ")):
        return None
    for suspect in suspects(scene)[:3]:
        change = suspect.change
        if suspect.score >= RELATED and (intent := ending_intent(change, words(scene.title))).meant:
            summary = (
                f"The test checks what {by(change)} ends on purpose: it "
                f"{scene.cite.short(intent.reason, 160)}."
            )
            return outdated_by(change, "intended-change", summary, scene.cite.change(change))
    return None


def new_step(scene: Scene) -> Claim | None:
    """The app now asks for something that the test does not give: a confirmation, a box to tick, a field."""
    if scene.symptom.kind in ("thrown", "screenshot", "ambiguous"):
        return None
    for change in reversed(scene.changes.app):
        if change.is_style or not step_intent(change, words(change.commit.message), scene.about).meant:
            continue
        about = scene.about | words(" ".join(step.selector for step in scene.earlier[-3:]))
        if claim := _new_prompt(scene, change, about) or _new_control(scene, change, about):
            return claim
    return None


def _new_prompt(scene: Scene, change: Change, about: frozenset[str]) -> Claim | None:
    if not re.search(_ASKS, change.new_text) or re.search(_ASKS, change.old_text):
        return None
    dialogs = [m for m in scene.trace.messages if m.level == "dialog"] if scene.trace else []
    is_on_the_way = dialogs or words(change.new_text + change.nearby) & about
    intent = step_intent(change, words(change.new_text), about)
    if not is_on_the_way or not intent.meant:
        return None
    return _asks(
        scene, change, "for a confirmation", intent.reason, list(map(scene.cite.message, dialogs[-1:]))
    )


def _new_control(scene: Scene, change: Change, about: frozenset[str]) -> Claim | None:
    controls = [node for node in scene.page.elements if role_of(node) in _CONTROLS] if scene.page else []
    for node in controls:
        if not _is_new(node, change) or hidden_by(node) or _was_used(scene, node):
            continue
        label = name_of(node) or node.text
        named = words(f"{label} {node.attrs.get('id', '')} {node.attrs.get('name', '')}")
        intent = step_intent(change, named, about)
        if intent.meant and _stands_in_the_way(scene, node, bool(words(change.commit.message) & about)):
            return _asks(
                scene, change, f"for {scene.cite.quoted(label)}", intent.reason, [scene.cite.dom(node)]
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


def _stands_in_the_way(scene: Scene, node: Node, names_this_flow: bool) -> bool:
    """A new control somewhere on the page explains no wrong number."""
    in_dialog = any(role_of(above) in ("dialog", "alertdialog") for above in (node, *node.ancestors()))
    if in_dialog or scene.symptom.kind in ("covered", "disabled"):
        return True
    if not names_this_flow and _is_in_another_form(scene, node):
        return False
    got_through = any(r.method != "GET" and 200 <= r.status < 400 for r in scene.recent_requests)
    acted = scene.trigger is not None and not scene.trigger.is_navigation
    return acted and (not got_through or scene.is_absent or scene.symptom.matcher == "tohaveurl")


def _is_in_another_form(scene: Scene, node: Node) -> bool:
    """Than the element that the test last acted on."""
    selector = scene.trigger.selector if scene.trigger else ""
    acted_on = (try_query(scene.dom, parse(selector)) if selector else None) or []
    forms = [above for above in node.ancestors() if above.tag in ("form", "section", "aside", "footer")]
    return bool(acted_on and forms) and all(forms[0] not in other.ancestors() for other in acted_on)


def _asks(scene: Scene, change: Change, what: str, reason: str, seen: list[Evidence]) -> Claim:
    summary = (
        f"The app now asks {what}, which the test does not give: {by(change)} "
        f"{scene.cite.short(reason, 160)}."
    )
    return outdated_by(change, "new-step", summary, seen + scene.cite.change(change))
