"""Is the element in another frame, at another position, or there more than once?"""

import re
from collections import Counter

from truegreen.core.text import one_line
from truegreen.diagnosis.blame import blame, suspects
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.words import all_words, occurrences, words
from truegreen.diagnosis.citing import by
from truegreen.diagnosis.claim import Claim, Strength, outdated_by
from truegreen.diagnosis.intent.features import addition_intent
from truegreen.diagnosis.intent.message import read_message
from truegreen.diagnosis.scene import Scene
from truegreen.runs.dom.aria import name_of
from truegreen.runs.dom.captions import heading_of
from truegreen.runs.dom.matching import label_of
from truegreen.runs.dom.node import Node, describe, outline
from truegreen.runs.dom.query import try_query
from truegreen.runs.dom.selector import Part
from truegreen.runs.dom.visibility import hidden_by


def other_frame(scene: Scene) -> Claim | None:
    if not scene.is_absent or scene.dom is None or scene.targets != []:
        return None
    entered = [index for index, part in enumerate(scene.parts) if part.body == "enter-frame"]
    parts = scene.parts[entered[-1] + 1 :] if entered else scene.parts
    options = [parts]
    if parts and any("iframe" in change.gained for change in scene.changes.app):
        # The container itself may have become the frame.
        options += [
            parts[1:],
            (Part(parts[0].engine, parts[0].body.partition(" ")[2].lstrip("> ")), *parts[1:]),
        ]
    for page in (scene.dom, *scene.dom.frames()):
        tried = (
            try_query(page, option) or [] for option in (options if page is not scene.dom else options[:1])
        )
        found = [node for nodes in tried for node in nodes if not hidden_by(node)]
        if not found or not scene.terms:
            continue
        moved = [change for change in reversed(scene.changes.app) if _moves_between_frames(scene, change)]
        if not moved and any(scene.changes.removing(term.value) for term in scene.terms):
            # The element is gone, and its look-alike was there all along.
            return None
        where = "the main page" if page is scene.dom else f"the frame {scene.cite.short(page.url)}"
        summary = (
            f"{scene.cite.short(scene.locator, 100)} looks in the wrong frame: the element is in {where}."
        )
        evidence = [scene.cite.dom(found[0]), *(scene.cite.change(moved[0]) if moved else ())]
        strength = Strength.STRONG if moved else Strength.WEAK
        return Claim(
            "test_problem",
            "locator-frame",
            strength,
            summary,
            evidence,
            moved[:1],
            [f"frame {scene.locator}"],
        )
    return None


def _moves_between_frames(scene: Scene, change: Change) -> bool:
    writes_it = any(term.value in change.new_text for term in scene.terms if len(term.value) > 2)
    return writes_it or "iframe" in change.gained or "iframe" in change.lost


_MOVES = r"\b(?:move[sd]?|moving|relocat\w+|replac\w+|instead)\b"


def several_matches(scene: Scene) -> Claim | None:
    """Twins mean that the app renders something twice; a new, different element, a loose locator."""
    symptom = scene.symptom
    if symptom.kind != "ambiguous":
        return None
    nodes = [node for node in scene.targets or () if not hidden_by(node)] or scene.targets or []
    what = f"{scene.cite.short(scene.locator, 100)} matches {len(symptom.elements) or len(nodes)} elements"
    evidence = [scene.cite.dom(node) for node in nodes[:2]]
    shapes = Counter(_shape(node) for node in nodes) if len(nodes) > 1 else Counter(symptom.elements)
    twins = max(shapes.values(), default=0) > 1
    for node, change in _added(scene, nodes):
        element = words(
            f"{node.text[:200]} {name_of(node)} {_hooks(node)} "
            f"{' '.join(map(_hooks, list(node.ancestors())[:2]))} {' '.join(change.gained)}"
        )
        announced = addition_intent(change, element).meant
        distinct = len({name_of(other) or other.text for other in nodes}) > 1
        # What is moved and is now there twice was copied.
        was_copied = not distinct and any(
            one.says(_MOVES) for one in read_message(change.commit.message).clauses[:1]
        )
        if not (twins or was_copied) and (
            announced or (distinct and not read_message(change.commit.message).restructures)
        ):
            added = (
                f"{describe(node)} {scene.cite.quoted(label)}"
                if (label := label_of(node))
                else describe(node)
            )
            summary = f"{what} since {by(change)} added {added} on purpose. The locator is too loose."
            return outdated_by(change, "locator-ambiguous", summary, evidence + scene.cite.change(change))
    ranked = suspects(
        scene, " ".join(_hooks(above) for node in nodes[:2] for above in list(node.ancestors())[:2])
    )
    if twins:
        return blame(
            scene, "element-duplicated", f"{what} that are exactly alike", evidence, ranked, Strength.WEAK
        )
    return blame(scene, "element-duplicated", what, evidence, ranked)


def _hooks(node: Node) -> str:
    return " ".join(node.attrs.get(name, "") for name in ("id", "class", "data-testid", "aria-label"))


def _shape(node: Node) -> str:
    """The element and where it stands. Two links to one page, in a header and in a banner, are no twins."""
    place = " ".join(f"{above.tag}.{above.attrs.get('class', '')}" for above in list(node.ancestors())[:3])
    return re.sub(r'(?:id|for|key)="[^"]*"', "", outline(node, str, 6)) + name_of(node) + place


def _added(scene: Scene, nodes: list[Node]) -> list[tuple[Node, Change]]:
    """The matches whose markup or text a change brought in."""
    found = []
    for change in reversed(scene.changes.app):
        for node in reversed(nodes) if not change.is_style else ():
            own = [
                text
                for text in (node.own_text, name_of(node), node.attrs.get("placeholder", ""))
                if len(text) > 2
            ]
            others = [above for other in nodes if other is not node for above in (other, *other.ancestors())]
            shared = {hook for other in others for hook in _hooks(other).split()}
            hooks = [
                hook
                for above in (node, *list(node.ancestors())[:3])
                for hook in _hooks(above).split()
                if hook not in shared
            ]
            if any(
                occurrences(text, change.new_text) > occurrences(text, change.old_text) for text in own
            ) or any(hook in change.gained and len(hook) > 2 for hook in hooks):
                found.append((node, change))
    return found


def shifted_position(scene: Scene) -> Claim | None:
    """A locator by position now meets a column or an element that a commit put before the old one."""
    symptom, targets = scene.symptom, scene.targets
    by_position = any(
        part.engine == "nth" or re.search(r":(?:nth|first|last)-|\[\d+\]", part.body) for part in scene.parts
    )
    if not (by_position and targets and symptom.compares_values and symptom.expected):
        return None
    target, wanted = targets[0], one_line(symptom.expected.partition("\n")[0])
    siblings = [n for n in (target.parent or target).children if isinstance(n, Node) and n is not target]
    moved_to = next((node for node in siblings if node.text == wanted), None)
    # Items of one list in another order are a matter of sorting, not of markup.
    if moved_to is None or (
        target.tag not in ("td", "th") and (target.tag, target.classes) == (moved_to.tag, moved_to.classes)
    ):
        return None
    table = next((node for node in target.ancestors() if node.tag == "table"), target)
    names = [*target.classes, target.text, *(node.text for node in table.descendants() if node.tag == "th")]
    ahead = [heading_of(node) for node in (target, *siblings[: siblings.index(moved_to)])]
    for change in (change for change in reversed(scene.changes.app) if not change.is_style):
        gained = " ".join(change.gained)
        # A column that comes with its own heading is no accident.
        columns = [name for name in ahead if all_words(name) and all_words(name) <= all_words(gained)]
        new = columns or [name for name in names if words(name) and words(name) <= words(gained)]
        if columns or (new and addition_intent(change, words(" ".join(new))).meant):
            summary = (
                f"{scene.cite.short(scene.locator, 100)} counts positions, and {by(change)} added "
                f"{scene.cite.quoted(new[0])} beside the element."
            )
            evidence = [scene.cite.dom(target.parent or target), *scene.cite.change(change)]
            return outdated_by(change, "locator-structure", summary, evidence)
    return None
