"""Is the element still there, and still working, under another id, class, tag or wrapper?"""

import re

from truegreen.core.text import one_line
from truegreen.diagnosis.changes.words import words
from truegreen.diagnosis.citing import by
from truegreen.diagnosis.claim import Claim, Strength, broken_by, outdated_by
from truegreen.diagnosis.dangling import dangling_use
from truegreen.diagnosis.intent.values import value_intent
from truegreen.diagnosis.nesting import find_moved
from truegreen.diagnosis.scene import Scene
from truegreen.diagnosis.successor import Successor, find_renamed, find_renamed_in_source
from truegreen.diagnosis.traffic import page_errors
from truegreen.runs.dom.aria import role_of
from truegreen.runs.dom.node import Node, describe
from truegreen.runs.dom.query import try_query
from truegreen.runs.dom.visibility import hidden_by, is_disabled

_HANDLER = r"\bon[A-Za-z]+=|@\w+=|v-on:|\bon:\w+|\(\w+\)=|hx-(?:get|post|put|delete)|\bhref=|\baction="
_PLAIN_TEXT = r">([^<>{}$]+)</"
_TEXT_MATCHERS = ("tohavetext", "tocontaintext")


def renamed_element(scene: Scene) -> Claim | None:
    if not scene.is_absent or scene.dom is None or scene.targets != []:
        return None
    parts, page = scene.parts, scene.dom
    for index, part in enumerate(parts):
        if part.body == "enter-frame" and (frames := try_query(scene.dom, parts[:index])) and frames[0].frame:
            parts, page = scene.parts[index + 1 :], frames[0].frame
            break
    options = list(find_renamed(page, parts, scene.changes)) or list(
        filter(None, [find_moved(page, parts, scene.changes)])
    )
    if not options:
        return None
    # Of several readings, only the expected text can tell that a later one is right.
    checks_text = scene.symptom.matcher in _TEXT_MATCHERS
    found = next((option for option in options if checks_text and not _flaw(scene, option)), options[0])
    change, target = found.change, _target(found)
    shown = found.renamed[0] if found.renamed else target
    evidence = [
        scene.cite.dom(shown if found.term else target.parent or target),
        *scene.cite.change(change, found.new_line),
    ]
    how = f"is now {describe(shown)}" if found.term else "is now nested differently"
    old = scene.cite.short(f"{found.term.kind} “{found.term.value}”" if found.term else scene.locator, 100)
    what = f"The element with the {old} {how}" if found.term else f"The element of {old} {how}"
    if dangling := dangling_use(scene, found.term, found.change):
        summary = (
            f"{what} since {by(change)}, but {dangling.path}:{dangling.number} still looks for the old name."
        )
        return broken_by(
            change, "broken-rename", summary, [*evidence, scene.cite.code(dangling)], Strength.PROOF
        )
    if flaw := _flaw(scene, found):
        summary = f"{what} since {by(change)}, and {flaw}."
        return broken_by(change, "broken-rename", summary, evidence)
    summary = f"{what} since {by(change)}. It is still there, and the locator is out of date."
    cause = "locator-renamed" if found.term else "locator-structure"
    return outdated_by(change, cause, summary, evidence, Strength.PROOF if found.term else Strength.STRONG)


def renamed_in_source(scene: Scene) -> Claim | None:
    """The DOM is missing or too old to show the element, but the hunk is a plain rename."""
    if not scene.is_absent or (scene.dom is not None and not scene.dom_is_stale) or scene.targets:
        return None
    renamed = find_renamed_in_source(scene.parts, scene.changes)
    if renamed is None or (term := renamed[0].term) is None:
        return None
    found, new = renamed
    change, evidence = found.change, scene.cite.change(found.change, found.new_line)
    what = f"The {term.kind} {scene.cite.quoted(term.value)} is {scene.cite.quoted(new)} since {by(change)}"
    if dangling := dangling_use(scene, found.term, found.change):
        summary = f"{what}, but {dangling.path}:{dangling.number} still looks for the old name."
        return broken_by(change, "broken-rename", summary, [*evidence, scene.cite.code(dangling)])
    if any(
        other.changes_logic and other.path == change.path for other in (change, *scene.changes.beside(change))
    ):
        return None
    summary = f"{what}, which changes nothing else about the element."
    return outdated_by(change, "locator-renamed", summary, evidence)


def _target(found: Successor) -> Node:
    return next((node for node in found.targets if not hidden_by(node)), found.targets[0])


def _flaw(scene: Scene, found: Successor) -> str | None:
    """Why the element, though still there, is no longer the same working one."""
    for message, strength in page_errors(scene):
        from_this_edit = found.change.path.rpartition("/")[2] in message.stack or re.search(
            r"\bnull\b", message.text
        )
        if strength >= Strength.FAIR and from_this_edit:
            return f"the page throws {scene.cite.quoted(message.text)}"
    return _unusable(scene, found) or _unmet_check(scene, found) or _relabelled(scene, found)


def _unusable(scene: Scene, found: Successor) -> str | None:
    target, matcher = _target(found), scene.symptom.matcher
    acts = scene.step is not None and scene.step.is_trigger
    if (acts or matcher == "tobevisible") and (hider := hidden_by(target)):
        return f"it is hidden by {hider}"
    if (acts or matcher == "tobeenabled") and is_disabled(target):
        return "it is disabled"
    if not acts:
        return None
    commit = [found.change, *scene.changes.beside(found.change)]
    old, new = "\n".join(c.old_text for c in commit), "\n".join(c.new_text for c in commit)
    listens = re.search(r"addEventListener|\.on\(|\.onclick", new)
    if len(re.findall(_HANDLER, old)) > len(re.findall(_HANDLER, new)) and not listens:
        return "it has lost its handler"
    return "it no longer submits its form" if _left_its_form(found, target) else None


def _unmet_check(scene: Scene, found: Successor) -> str | None:
    """The test's assertion would fail under the new name too."""
    symptom = scene.symptom
    if not symptom.expected or symptom.negated:
        return None
    if symptom.matcher == "tohavecount" and symptom.expected != str(len(found.targets)):
        return f"there are {len(found.targets)} where the test expects {symptom.expected}"
    wanted, shown = one_line(symptom.expected.partition("\n")[0]), _target(found).text
    if symptom.matcher not in _TEXT_MATCHERS or symptom.is_pattern or wanted.startswith("["):
        return None
    if any(wanted.lower() in node.text.lower() for node in found.targets) or _is_meant(scene, wanted, shown):
        return None
    return f"it shows {scene.cite.quoted(shown)} where the test expects {scene.cite.quoted(wanted)}"


def _relabelled(scene: Scene, found: Successor) -> str | None:
    """With a new hook and another text, it is another element unless the commit says otherwise."""
    old, new = (" ".join(re.findall(_PLAIN_TEXT, line)).strip() for line in (found.old_line, found.new_line))
    if not words(old) or not words(new) or words(old) & words(new) or _is_meant(scene, old, new):
        return None
    return f"it says {scene.cite.quoted(new)} where it said {scene.cite.quoted(old)}"


def _is_meant(scene: Scene, old: str, new: str) -> bool:
    swap = scene.changes.swap(old, new)
    return bool(swap and value_intent(swap, scene.changes.beside(swap.change), old, new, scene.about).meant)


def _left_its_form(found: Successor, target: Node) -> bool:
    edit = found.change
    submitted = "submit" in found.old_line or "</form>" in "".join(edit.hunk.lines)
    if (
        not submitted
        or re.search(_HANDLER, found.new_line)
        or role_of(target) in ("textbox", "searchbox", "checkbox", "combobox")
    ):
        return False
    in_form = "form" in target.attrs or any(node.tag == "form" for node in target.ancestors())
    submits = target.attrs.get("type", "submit") == "submit" and target.tag in ("button", "input")
    return not (in_form and submits) and (
        "submit" in found.old_line or (not in_form and target.tag == "button")
    )
