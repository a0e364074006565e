"""Did a locator lose only a name that no user sees, so that a patch is worth a trial?"""

import re

from truegreen.diagnosis.scene import Scene
from truegreen.repair.patches.locators import counterparts
from truegreen.repair.patches.model import Spot
from truegreen.repair.patches.selectors import sounds_like_a_state
from truegreen.runs.dom.aria import role_of
from truegreen.runs.dom.matching import Matching, label_of
from truegreen.runs.dom.node import Node
from truegreen.runs.dom.selector import Term

_OF_CONTENT = ("tohavetext", "tocontaintext", "tohavevalue")


def is_only_a_hook(spot: Spot) -> bool:
    """The element is what it was to a user, and the test used the lost hook only to find it.

    A class may be a state, and a check that a tag or class is there may be about just that.
    """
    red, call = spot.red, spot.call
    now = [one.node for one in counterparts(spot) if one.node]
    if not (red.is_absent and call and spot.used and spot.matching and 0 < len(now) == len(spot.used[1])):
        return False
    was = spot.used[1]
    unmet = {term.kind for term in red.terms if term.part >= red.resolved_parts and not _holds(term, now[0])}
    uses_it = call.is_trigger or call.is_read or red.symptom.matcher in _OF_CONTENT
    is_markup = bool(unmet) and unmet <= {"id", "testid", *("tag", "class") * uses_it}
    looks_the_same = all(
        (role_of(old), label_of(old)) == (role_of(new), label_of(new))
        for old, new in zip(was, now, strict=True)
    )
    lost = _lost_classes(was, spot.matching) & {term.value for term in red.terms if term.kind == "class"}
    return is_markup and looks_the_same and all(_was_a_name(one, red) for one in lost)


def _holds(term: Term, node: Node) -> bool:
    """The role or the words that the locator asks for are still on the element, or close around it."""
    way = [node, *node.ancestors()]
    if term.kind == "role":
        return any(role_of(one) == term.value for one in way)
    near = (label_of(one).lower() for one in way[:4] if one.tag not in ("body", "html"))
    return term.kind == "text" and any(term.value.lower() in text for text in near)


def _lost_classes(used: list[Node], matching: Matching) -> set[str]:
    return {
        name
        for node in used
        for old in (node, *node.ancestors())
        if (new := matching.partner.get(old))
        for name in set(old.classes) - set(new.classes)
    }


def _was_a_name(name: str, scene: Scene) -> bool:
    """The class stood in the markup for good, and does not sound like a state."""
    written = rf"""\bclass(?:Name)?=["'](?:[\w -]* )?{re.escape(name)}(?: [\w -]*)?["']"""
    was_fixed = any(re.search(written, change.old_text) for change in scene.changes.app)
    return was_fixed and not sounds_like_a_state(name)
