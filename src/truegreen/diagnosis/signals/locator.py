"""Is the element still there, and still working, under another id, class, tag or wrapper?"""

import re

from truegreen.core.text import one_line
from truegreen.diagnosis.citing import by
from truegreen.diagnosis.claim import Claim, Strength
from truegreen.diagnosis.intent.values import value_intent
from truegreen.diagnosis.nesting import find_moved
from truegreen.diagnosis.scene import Scene
from truegreen.diagnosis.successor import Successor, find_renamed, find_renamed_in_source
from truegreen.diagnosis.traffic import page_errors
from truegreen.git.repo import Line
from truegreen.runs.dom.aria import role_of
from truegreen.runs.dom.node import Node, describe
from truegreen.runs.dom.query import try_query
from truegreen.runs.dom.visibility import hidden_by, is_disabled

_HANDLER = r"\bon[A-Za-z]+=|@\w+=|v-on:|\bon:\w+|\(\w+\)=|hx-(?:get|post|put|delete)|\bhref=|\baction="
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
    if dangling := _dangling(scene, found):
        summary = (
            f"{what} since {by(change)}, but {dangling.path}:{dangling.number} still looks for the old name."
        )
        return Claim(
            "app_regression",
            "broken-rename",
            Strength.PROOF,
            summary,
            [*evidence, scene.cite.code(dangling)],
            [change],
            [change.key],
        )
    if flaw := _flaw(scene, found):
        summary = f"{what} since {by(change)}, and {flaw}."
        return Claim(
            "app_regression", "broken-rename", Strength.STRONG, summary, evidence, [change], [change.key]
        )
    summary = f"{what} since {by(change)}. It is still there, and the locator is out of date."
    cause = "locator-renamed" if found.term else "locator-structure"
    return Claim(
        "test_problem",
        cause,
        Strength.PROOF if found.term else Strength.STRONG,
        summary,
        evidence,
        [change],
        [change.key],
    )


def renamed_in_source(scene: Scene) -> Claim | None:
    """The DOM is missing or too old to show the element, but the hunk is a plain rename."""
    if not scene.is_absent or (scene.dom is not None and not scene.dom_is_stale) or scene.targets:
        return None
    renamed = find_renamed_in_source(scene.parts, scene.changes)
    if renamed is None or renamed[0].term is None:
        return None
    found, new = renamed
    change, evidence = found.change, scene.cite.change(found.change, found.new_line)
    what = (
        f"The {renamed[0].term.kind} {scene.cite.quoted(renamed[0].term.value)} is "
        f"{scene.cite.quoted(new)} since {by(change)}"
    )
    if dangling := _dangling(scene, found):
        summary = f"{what}, but {dangling.path}:{dangling.number} still looks for the old name."
        return Claim(
            "app_regression",
            "broken-rename",
            Strength.STRONG,
            summary,
            [*evidence, scene.cite.code(dangling)],
            [change],
            [change.key],
        )
    if any(
        other.changes_logic and other.path == change.path for other in (change, *scene.changes.beside(change))
    ):
        return None
    summary = f"{what}, which changes nothing else about the element."
    return Claim(
        "test_problem", "locator-renamed", Strength.STRONG, summary, evidence, [change], [change.key]
    )


def _dangling(scene: Scene, found: Successor) -> Line | None:
    """App code that still reaches for the old hook."""
    term = found.term
    if term is None or term.kind not in ("id", "class", "attribute"):
        return None
    name = re.escape(term.value)
    uses = {
        "id": (
            r"(?:ById\(|\b(?:for|htmlFor|form"
            rf"|aria-controls)=\{{?)\s*[\"'`]{name}[\"'`]|[\"'`][^\"'`]*#{name}(?![\w-])"
        ),
        "class": (
            rf"(?:ClassName|hasClass|classList\.contains)\(\s*[\"'`]{name}[\"'`]"
            rf"|(?:Selector(?:All)?|closest|matches|find|\$\$?|\bon)\([^)]*\.{name}(?![\w-])"
        ),
        "attribute": rf"(?:\.get|form\[|getAttribute|body\[)\(?[\"']{name}[\"']|[\"'`][^\"'`]*\[{name}[\]=]",
    }[term.kind]
    if scene.dom and any(term.value in (*n.classes, n.attrs.get("id")) for n in scene.dom.elements):
        return None
    lines = scene.changes.mentions(term.value)
    if any(
        re.search(rf"\b(?:id|class|className|name)=\{{?[\"'][^\"']*(?<![\w-]){name}(?![\w-])", line.text)
        for line in lines
    ):
        # Other markup still has the hook, and the code may be meant for that.
        return None
    return next(
        (
            line
            for line in lines
            if len(line.text) < 400
            and not line.path.endswith((".css", ".scss", ".md"))
            and re.search(uses, line.text)
        ),
        None,
    )


def _target(found: Successor) -> Node:
    return next((node for node in found.targets if not hidden_by(node)), found.targets[0])


def _flaw(scene: Scene, found: Successor) -> str | None:
    """Why the element, though still there, no longer works."""
    symptom, change, target = scene.symptom, found.change, _target(found)
    for message, strength in page_errors(scene):
        if strength >= Strength.FAIR and (
            change.path.rpartition("/")[2] in message.stack or re.search(r"\bnull\b", message.text)
        ):
            return f"the page throws {scene.cite.quoted(message.text)}"
    acts = scene.step is not None and scene.step.is_trigger
    if (acts or symptom.matcher == "tobevisible") and (hider := hidden_by(target)):
        return f"it is hidden by {hider}"
    if (acts or symptom.matcher == "tobeenabled") and is_disabled(target):
        return "it is disabled"
    commit = [change, *scene.changes.beside(change)]
    handlers = [
        len(re.findall(_HANDLER, "\n".join(getattr(c, side) for c in commit)))
        for side in ("old_text", "new_text")
    ]
    listens = any(re.search(r"addEventListener|\.on\(|\.onclick", c.new_text) for c in commit)
    if acts and handlers[0] > handlers[1] and not listens:
        return "it has lost its handler"
    if acts and _left_its_form(found, target):
        return "it no longer submits its form"
    if (
        symptom.matcher in _TEXT_MATCHERS
        and symptom.expected
        and not symptom.is_pattern
        and not symptom.negated
    ):
        wanted = one_line(symptom.expected.partition("\n")[0])
        if not any(wanted.lower() in node.text.lower() for node in found.targets) and wanted[:1] != "[":
            shown = target.text
            swap = scene.changes.swap(wanted, shown)
            if not (
                swap
                and value_intent(swap, scene.changes.beside(swap.change), wanted, shown, scene.about).meant
            ):
                return (
                    f"it shows {scene.cite.quoted(shown)} where the test expects {scene.cite.quoted(wanted)}"
                )
    if (
        symptom.matcher == "tohavecount"
        and symptom.expected not in (None, str(len(found.targets)))
        and not symptom.negated
    ):
        return f"there are {len(found.targets)} where the test expects {symptom.expected}"
    return None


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
