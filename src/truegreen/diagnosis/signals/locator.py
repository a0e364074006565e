"""Is the element still there, under another hook, in another place, or more than once?"""

import re
from collections import Counter

from truegreen.core.text import one_line
from truegreen.diagnosis.blame import blame, suspects
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.intent import addition_intent, value_intent
from truegreen.diagnosis.changes.message import read_message
from truegreen.diagnosis.changes.words import occurrences, words
from truegreen.diagnosis.citing import by
from truegreen.diagnosis.claim import Claim, Strength
from truegreen.diagnosis.scene import Scene
from truegreen.diagnosis.successor import Successor, find_moved, find_renamed, find_renamed_in_source
from truegreen.diagnosis.traffic import page_errors
from truegreen.git.repo import Line
from truegreen.runs.dom.aria import name_of, role_of
from truegreen.runs.dom.node import Node, describe, outline
from truegreen.runs.dom.query import try_query
from truegreen.runs.dom.selector import Part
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
    options = list(find_renamed(page, parts, scene.changes)) or list(filter(None, [find_moved(page, parts, scene.changes)]))
    if not options:
        return None
    # Of several readings, only the expected text can tell that a later one is right.
    checks_text = scene.symptom.matcher in _TEXT_MATCHERS
    found = next((option for option in options if checks_text and not _flaw(scene, option)), options[0])
    change, target = found.change, _target(found)
    shown = found.renamed[0] if found.renamed else target
    evidence = [scene.cite.dom(shown if found.term else target.parent or target), *scene.cite.change(change, found.new_line)]
    how = f"is now {describe(shown)}" if found.term else "is now nested differently"
    old = scene.cite.short(f"{found.term.kind} “{found.term.value}”" if found.term else scene.locator, 100)
    what = f"The element with the {old} {how}" if found.term else f"The element of {old} {how}"
    if dangling := _dangling(scene, found):
        summary = f"{what} since {by(change)}, but {dangling.path}:{dangling.number} still looks for the old name."
        return Claim("app_regression", "broken-rename", Strength.PROOF, summary, [*evidence, scene.cite.code(dangling)], [change], [change.key])
    if flaw := _flaw(scene, found):
        summary = f"{what} since {by(change)}, and {flaw}."
        return Claim("app_regression", "broken-rename", Strength.STRONG, summary, evidence, [change], [change.key])
    summary = f"{what} since {by(change)}. It is still there, and the locator is out of date."
    cause = "locator-renamed" if found.term else "locator-structure"
    return Claim("test_problem", cause, Strength.PROOF if found.term else Strength.STRONG, summary, evidence, [change], [change.key])


def renamed_in_source(scene: Scene) -> Claim | None:
    """The DOM is missing or too old to show the element, but the hunk is a plain rename."""
    if not scene.is_absent or (scene.dom is not None and not scene.dom_is_stale) or scene.targets:
        return None
    renamed = find_renamed_in_source(scene.parts, scene.changes)
    if renamed is None or renamed[0].term is None:
        return None
    found, new = renamed
    change, evidence = found.change, scene.cite.change(found.change, found.new_line)
    what = f"The {renamed[0].term.kind} {scene.cite.quoted(renamed[0].term.value)} is {scene.cite.quoted(new)} since {by(change)}"
    if dangling := _dangling(scene, found):
        summary = f"{what}, but {dangling.path}:{dangling.number} still looks for the old name."
        return Claim("app_regression", "broken-rename", Strength.STRONG, summary, [*evidence, scene.cite.code(dangling)], [change], [change.key])
    if any(other.changes_logic and other.path == change.path for other in (change, *scene.changes.beside(change))):
        return None
    summary = f"{what}, which changes nothing else about the element."
    return Claim("test_problem", "locator-renamed", Strength.STRONG, summary, evidence, [change], [change.key])


def _dangling(scene: Scene, found: Successor) -> Line | None:
    """App code that still reaches for the old hook."""
    term = found.term
    if term is None or term.kind not in ("id", "class", "attribute"):
        return None
    name = re.escape(term.value)
    uses = {
        "id": rf"(?:ById\(|\b(?:for|htmlFor|form|aria-controls)=\{{?)\s*[\"'`]{name}[\"'`]|[\"'`][^\"'`]*#{name}(?![\w-])",
        "class": rf"(?:ClassName|hasClass|classList\.contains)\(\s*[\"'`]{name}[\"'`]|(?:Selector(?:All)?|closest|matches|find|\$\$?|\bon)\([^)]*\.{name}(?![\w-])",
        "attribute": rf"(?:\.get|form\[|getAttribute|body\[)\(?[\"']{name}[\"']|[\"'`][^\"'`]*\[{name}[\]=]",
    }[term.kind]
    if scene.dom and any(term.value in (*n.classes, n.attrs.get("id")) for n in scene.dom.elements):
        return None
    lines = scene.changes.mentions(term.value)
    if any(re.search(rf"\b(?:id|class|className|name)=\{{?[\"'][^\"']*(?<![\w-]){name}(?![\w-])", line.text) for line in lines):
        # Other markup still has the hook, and the code may be meant for that.
        return None
    return next((line for line in lines if len(line.text) < 400 and not line.path.endswith((".css", ".scss", ".md")) and re.search(uses, line.text)), None)


def _target(found: Successor) -> Node:
    return next((node for node in found.targets if not hidden_by(node)), found.targets[0])


def _flaw(scene: Scene, found: Successor) -> str | None:
    """Why the element, though still there, no longer works."""
    symptom, change, target = scene.symptom, found.change, _target(found)
    for message, strength in page_errors(scene):
        if strength >= Strength.FAIR and (change.path.rpartition("/")[2] in message.stack or re.search(r"\bnull\b", message.text)):
            return f"the page throws {scene.cite.quoted(message.text)}"
    acts = scene.step is not None and scene.step.is_trigger
    if (acts or symptom.matcher == "tobevisible") and (hider := hidden_by(target)):
        return f"it is hidden by {hider}"
    if (acts or symptom.matcher == "tobeenabled") and is_disabled(target):
        return "it is disabled"
    commit = [change, *scene.changes.beside(change)]
    handlers = [len(re.findall(_HANDLER, "\n".join(getattr(c, side) for c in commit))) for side in ("old_text", "new_text")]
    listens = any(re.search(r"addEventListener|\.on\(|\.onclick", c.new_text) for c in commit)
    if acts and handlers[0] > handlers[1] and not listens:
        return "it has lost its handler"
    if acts and _left_its_form(found, target):
        return "it no longer submits its form"
    if symptom.matcher in _TEXT_MATCHERS and symptom.expected and not symptom.is_pattern and not symptom.negated:
        wanted = one_line(symptom.expected.partition("\n")[0])
        if not any(wanted.lower() in node.text.lower() for node in found.targets) and wanted[:1] != "[":
            shown = target.text
            swap = scene.changes.swap(wanted, shown)
            if not (swap and value_intent(swap, scene.changes.beside(swap.change), wanted, shown, scene.about).meant):
                return f"it shows {scene.cite.quoted(shown)} where the test expects {scene.cite.quoted(wanted)}"
    if symptom.matcher == "tohavecount" and symptom.expected not in (None, str(len(found.targets))) and not symptom.negated:
        return f"there are {len(found.targets)} where the test expects {symptom.expected}"
    return None


def _left_its_form(found: Successor, target: Node) -> bool:
    edit = found.change
    submitted = "submit" in found.old_line or "</form>" in "".join(edit.hunk.lines)
    if not submitted or re.search(_HANDLER, found.new_line) or role_of(target) in ("textbox", "searchbox", "checkbox", "combobox"):
        return False
    in_form = "form" in target.attrs or any(node.tag == "form" for node in target.ancestors())
    submits = target.attrs.get("type", "submit") == "submit" and target.tag in ("button", "input")
    return not (in_form and submits) and ("submit" in found.old_line or not in_form and target.tag == "button")


def other_frame(scene: Scene) -> Claim | None:
    if not scene.is_absent or scene.dom is None or scene.targets != []:
        return None
    entered = [index for index, part in enumerate(scene.parts) if part.body == "enter-frame"]
    parts = scene.parts[entered[-1] + 1 :] if entered else scene.parts
    options = [parts]
    if parts and any("iframe" in change.gained for change in scene.changes.app):
        # The container itself may have become the frame.
        options += [parts[1:], (Part(parts[0].engine, parts[0].body.partition(" ")[2].lstrip("> ")), *parts[1:])]
    for page in (scene.dom, *scene.dom.frames()):
        tried = (try_query(page, option) or [] for option in (options if page is not scene.dom else options[:1]))
        found = [node for nodes in tried for node in nodes if not hidden_by(node)]
        if not found or not scene.terms:
            continue
        moved = [c for c in reversed(scene.changes.app) if any(t.value in c.old_text + c.new_text for t in scene.terms if len(t.value) > 2) or "iframe" in c.gained]
        where = "the main page" if page is scene.dom else f"the frame {scene.cite.short(page.url)}"
        summary = f"{scene.cite.short(scene.locator, 100)} looks in the wrong frame: the element is in {where}."
        evidence = [scene.cite.dom(found[0]), *(scene.cite.change(moved[0]) if moved else ())]
        strength = Strength.STRONG if moved else Strength.WEAK
        return Claim("test_problem", "locator-frame", strength, summary, evidence, moved[:1], [f"frame {scene.locator}"])
    return None


def several_matches(scene: Scene) -> Claim | None:
    """Twins mean that the app renders something twice; a new, different element means that the locator is too loose."""
    symptom = scene.symptom
    if symptom.kind != "ambiguous":
        return None
    nodes = [node for node in scene.targets or () if not hidden_by(node)] or scene.targets or []
    what = f"{scene.cite.short(scene.locator, 100)} matches {len(symptom.elements) or len(nodes)} elements"
    evidence = [scene.cite.dom(node) for node in nodes[:2]]
    shapes = Counter(_shape(node) for node in nodes) if len(nodes) > 1 else Counter(symptom.elements)
    twins = max(shapes.values(), default=0) > 1
    for node, change in _added(scene, nodes):
        element = words(f"{node.text[:200]} {name_of(node)} {_hooks(node)} {' '.join(map(_hooks, list(node.ancestors())[:2]))} {' '.join(change.gained)}")
        announced = addition_intent(change, element).meant
        distinct = len({name_of(other) or other.text for other in nodes}) > 1
        if (announced and not twins) or (distinct and not twins and not read_message(change.commit.message).restructures):
            summary = f"{what} since {by(change)} added {describe(node)} on purpose. The locator is too loose."
            return Claim("test_problem", "locator-ambiguous", Strength.STRONG, summary, evidence + scene.cite.change(change), [change], [change.key])
    ranked = suspects(scene, " ".join(_hooks(above) for node in nodes[:2] for above in list(node.ancestors())[:2]))
    if twins:
        return blame(scene, "element-duplicated", f"{what} that are exactly alike", evidence, ranked, Strength.WEAK)
    return blame(scene, "element-duplicated", what, evidence, ranked)


def _hooks(node: Node) -> str:
    return " ".join(node.attrs.get(name, "") for name in ("id", "class", "data-testid", "aria-label"))


def _shape(node: Node) -> str:
    """The element and where it stands. Two links to one page, in a header and in a banner, are no twins."""
    place = " ".join(f"{above.tag}.{above.attrs.get('class', '')}" for above in list(node.ancestors())[:3])
    return re.sub(r'(?:id|for|key)="[^"]*"', "", outline(node, str, 6)) + place


def _added(scene: Scene, nodes: list[Node]) -> list[tuple[Node, Change]]:
    """The matches whose markup or text a change brought in."""
    found = []
    for change in reversed(scene.changes.app):
        for node in reversed(nodes) if not change.is_style else ():
            own = [text for text in (node.own_text, name_of(node), node.attrs.get("placeholder", "")) if len(text) > 2]
            others = [above for other in nodes if other is not node for above in (other, *other.ancestors())]
            shared = {hook for other in others for hook in _hooks(other).split()}
            hooks = [hook for above in (node, *list(node.ancestors())[:3]) for hook in _hooks(above).split() if hook not in shared]
            if any(occurrences(text, change.new_text) > occurrences(text, change.old_text) for text in own) or any(
                hook in change.gained and len(hook) > 2 for hook in hooks
            ):
                found.append((node, change))
    return found


def shifted_position(scene: Scene) -> Claim | None:
    """A locator by position now meets a column or an element that a commit put before the old one."""
    symptom, targets = scene.symptom, scene.targets
    by_position = any(part.engine == "nth" or re.search(r":(?:nth|first|last)-|\[\d+\]", part.body) for part in scene.parts)
    if not by_position or not targets or not symptom.compares_values or not symptom.expected or targets[0].parent is None:
        return None
    target, wanted = targets[0], one_line(symptom.expected.partition("\n")[0])
    siblings = [n for n in target.parent.children if isinstance(n, Node) and n is not target] if target.parent else []
    moved_to = next((node for node in siblings if node.text == wanted), None)
    # Items of one list in another order are a matter of sorting, not of markup.
    if moved_to is None or (target.tag not in ("td", "th") and (target.tag, target.classes) == (moved_to.tag, moved_to.classes)):
        return None
    table = next((node for node in target.ancestors() if node.tag == "table"), target)
    names = [*target.classes, target.text, *(node.text for node in table.descendants() if node.tag == "th")]
    for change in reversed(scene.changes.app):
        new = [name for name in names if name and words(name) and words(name) <= words(" ".join(change.gained))]
        if new and not change.is_style and addition_intent(change, words(" ".join(new))).meant:
            summary = f"{scene.cite.short(scene.locator, 100)} counts positions, and {by(change)} added {scene.cite.quoted(new[0])} beside the element."
            evidence = [scene.cite.dom(target.parent or target), *scene.cite.change(change)]
            return Claim("test_problem", "locator-structure", Strength.STRONG, summary, evidence, [change], [change.key])
    return None
