"""Which edit produced the value or the wording that the test met, and was it meant?"""

import re

from truegreen.core.evidence import Evidence
from truegreen.diagnosis.api.exchange import exchange_of
from truegreen.diagnosis.blame import blame, suspects
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.literals import Literal, Swap
from truegreen.diagnosis.changes.ranking import RELATED
from truegreen.diagnosis.changes.words import words
from truegreen.diagnosis.citing import by
from truegreen.diagnosis.claim import Claim, Strength, broken_by, outdated_by
from truegreen.diagnosis.dangling import dangling_use, lost_hooks
from truegreen.diagnosis.intent.behaviour import behaviour_intent, format_intent, looks_intent, setting_intent
from truegreen.diagnosis.intent.message import read_message
from truegreen.diagnosis.intent.model import UNANNOUNCED, Intent
from truegreen.diagnosis.intent.values import looks_broken, value_intent
from truegreen.diagnosis.scene import Scene
from truegreen.runs.dom.aria import name_of, role_of
from truegreen.runs.dom.node import UNRENDERED, Node
from truegreen.runs.dom.selector import pattern_text
from truegreen.runs.dom.visibility import hidden_by

_ABOUT_MARKUP = ("tohaveclass", "tocontainclass", "tohaveid", "tohaveattribute")
_LABELS = ("h1", "h2", "h3", "button", "a", "label")
_MANY_COMMITS = 20
_MOST_CANDIDATES = 400


def compared(scene: Scene) -> tuple[str, str] | None:
    """What the test expected and what it got. Of two lists, the items that differ."""
    symptom = scene.symptom
    expected, received = symptom.expected, symptom.received
    if symptom.kind == "waiting" and (awaited := _awaited_address(scene)):
        reached = re.findall(r'navigated to "(.+?)"', scene.error.message) or [
            r.url for r in scene.recent_requests if r.kind == "document" and r.status == 200
        ]
        expected, received = awaited, reached[-1] if reached else scene.dom.url if scene.dom else None
    if expected is None or received is None or symptom.negated or scene.is_absent:
        return None
    if received.startswith("http"):
        paths = [re.sub(r"^https?://[^/]+", "", url) for url in (expected, received)]
        if paths[0] != paths[1]:  # or else the host is what differs
            expected, received = paths
    old, new = expected.splitlines(), received.splitlines()
    if len(old) == len(new) > 1 and sorted(old) != sorted(new):
        differing = [(a, b) for a, b in zip(old, new, strict=True) if a != b]
        return "\n".join(a for a, _ in differing), "\n".join(b for _, b in differing)
    return expected, received


def _awaited_address(scene: Scene) -> str | None:
    if told := re.search(r'navigation to "(.+?)"', scene.error.message):
        return told[1].replace("*", "")
    line = scene.line_at(scene.stack[0]) if scene.stack else ""
    written = re.search(r"(?i)wait_?for_?url\(.*?(?:/(.+)/|compile\(r?[\"'](.+)[\"'])", line)
    return pattern_text(written[1] or written[2]) if written else None


def changed_value(scene: Scene) -> Claim | None:
    """A literal in the diff turned the expected value into the received one."""
    values = compared(scene)
    if values is None:
        return None
    old, new = values
    markup = scene.symptom.matcher in _ABOUT_MARKUP
    swap = scene.changes.swap(old, new, hooks=markup) or _first_item_swap(scene, old, new)
    if swap is None:
        return None
    what = _mismatch(scene, old, new)
    evidence = [scene.cite.dom(scene.targets[0])] if scene.targets else []
    checks_a_hook = markup and scene.symptom.matcher != "tohaveattribute"
    if checks_a_hook and swap.sure and not scene.changes.mentions(swap.old):
        summary = f"{what}: {by(swap.change)} renamed it throughout."
        evidence += scene.cite.change(swap.change, swap.line)
        return outdated_by(swap.change, "locator-renamed", summary, evidence)
    return _judged(scene, swap, old, new, what, evidence)


def _first_item_swap(scene: Scene, old: str, new: str) -> Swap | None:
    return scene.changes.swap(old.partition("\n")[0], new.partition("\n")[0]) if "\n" in old else None


def changed_wording(scene: Scene) -> Claim | None:
    """The locator asks for a text that a commit replaced, and the page has the new one."""
    if not scene.is_absent or scene.page is None:
        return None
    unresolved = scene.resolved_parts if scene.page is scene.dom else 0
    for term in (term for term in scene.terms if term.kind == "text" and term.part >= unresolved):
        roles = [other.value for other in scene.terms if other.kind == "role" and other.part == term.part]
        found: list[tuple[bool, int, Swap, Node, str]] = []
        written = _as_written(scene, term.value)
        for node, text in _candidates(scene, term.value, roles):
            swap = scene.changes.swap(written, text)
            if swap and swap.old and swap.new:
                found.append((swap.sure, len(words(text) & words(term.value)), swap, node, text))
        if found:
            _, _, swap, node, text = max(found, key=lambda option: (_is_paired(option[2]), *option[:2]))
            what = f"The text {scene.cite.quoted(term.value)} is now {scene.cite.quoted(text)}"
            cited = [scene.cite.dom(node)]
            return _cut_loose(scene, swap, what, cited) or _judged(scene, swap, term.value, text, what, cited)
    return None


def _cut_loose(scene: Scene, swap: Swap, what: str, evidence: list[Evidence]) -> Claim | None:
    """New words may be meant, but not that the element loses the hook by which the app finds it."""
    change = swap.change
    pairs = [(old, new) for old, new in change.pairs if swap.old in old and swap.new in new]
    for hook in (hook for old, new in pairs for hook in lost_hooks(old, new)):
        if line := dangling_use(scene, hook, change):
            summary = (
                f"{what} since {by(change)}, which also took its {hook.kind} "
                f"{scene.cite.quoted(hook.value)}. {line.path}:{line.number} still looks for that."
            )
            evidence = [*evidence, *scene.cite.change(change, swap.line), scene.cite.code(line)]
            return broken_by(change, "broken-rename", summary, evidence)
    return None


def _as_written(scene: Scene, text: str) -> str:
    """A locator ignores case, so the source may have had the text in another."""
    lost = scene.changes.lost_literals()
    return next((old.text for old in lost if old.share_of(text, True) >= 0.5 > old.share_of(text)), text)


def _is_paired(swap: Swap) -> bool:
    return any(swap.old in old and swap.new in new for old, new in swap.change.pairs)


def _candidates(scene: Scene, wanted: str, roles: list[str]) -> list[tuple[Node, str]]:
    """The page's texts that a commit brought in, or that differ from the wanted one only in their numbers."""
    gained: list[Literal] = [literal for literal in scene.changes.gained_literals() if not literal.is_hook]
    shape = re.sub(r"[\d.,]+", "#", wanted.lower())
    found = {}
    for page in (scene.page, *scene.page.frames()) if scene.page and scene.changes.app else ():
        for node in page.elements:
            if node.tag in UNRENDERED or (roles and role_of(node) not in roles):
                continue
            attrs = [node.attrs.get(name, "") for name in ("placeholder", "aria-label", "title", "alt")]
            texts = [name_of(node)] if roles else [node.text if node.own_text else "", *attrs]
            for text in (text for text in texts if text and len(text) < 300 and text not in found):
                renumbered = "#" in shape and shape in re.sub(r"[\d.,]+", "#", text.lower())
                is_new = any(g.pieces[0] in text for g in gained[:_MOST_CANDIDATES])
                if (renumbered or is_new) and not hidden_by(node):
                    found[text] = node
    return [(node, text) for text, node in found.items()][:40]


def _judged(
    scene: Scene, swap: Swap, old: str, new: str, what: str, evidence: list[Evidence]
) -> Claim | None:
    change = swap.change
    ranked = suspects(scene)
    score = next(suspect.score for suspect in ranked if suspect.change is change)
    # Among many commits, some small number has gone from 10 to 12 by chance.
    by_chance = len(scene.changes.commits) > _MANY_COMMITS and re.fullmatch(r"[\d.]{1,4}", swap.old)
    if (by_chance or not swap.sure) and score < max(RELATED, ranked[0].score / 2):
        return None
    intent = value_intent(
        swap, scene.changes.beside(change), old, new, scene.about, _other_labels(scene, new)
    )
    if not intent.meant and not swap.sure:
        return None
    if intent.meant and _computes_anew(swap, old, new):
        intent = Intent(None, "it also changes how a number in that text is worked out")
    evidence = evidence + scene.cite.change(change, swap.line)
    reason = scene.cite.short(intent.reason, 160)
    keys = [f"{change.key} {swap.line}"]
    if intent.meant:
        strength = Strength.PROOF if intent.spelled_out and swap.sure else Strength.STRONG
        return Claim(
            "test_problem",
            "intended-change",
            strength,
            f"{what}, on purpose: {by(change)} {reason}.",
            evidence,
            [change],
            keys,
        )
    summary = f"{what}: {by(change)} changed it in {change.path}, and {reason}."
    if intent.meant is None or not change.commit.sha:
        return Claim("unknown", "value-changed", Strength.STRONG, summary, evidence, [change], keys)
    # A commit that does nothing else may announce it in words that we do not follow.
    message = read_message(change.commit.message)
    in_doubt = intent == UNANNOUNCED and not message.restructures and not scene.changes.beside(change)
    return Claim(
        "app_regression", "value-drift", Strength.STRONG, summary, evidence, [change], keys, in_doubt=in_doubt
    )


def _computes_anew(swap: Swap, old: str, new: str) -> bool:
    """A message about the words does not vouch for a new number from a new expression."""
    was = "\n".join(line for line in swap.change.old if words(swap.old) <= words(line))
    drops_an_expression = any(
        one.strip() not in swap.change.new_text for one in re.findall(r"\{([^{}]+)\}", was)
    )
    known = re.findall(r"\d+", f"{old} {swap.line} {swap.change.commit.message}")
    return drops_an_expression and bool(re.search(r"\d", old) and set(re.findall(r"\d+", new)) - set(known))


def _other_labels(scene: Scene, shown: str) -> frozenset[str]:
    """What else on the page a message could speak of."""
    nodes = scene.page.elements if scene.page else []
    return words(" ".join(node.own_text for node in nodes if node.tag in _LABELS)[:20_000]) - words(shown)


def changed_behaviour(scene: Scene) -> Claim | None:
    """No literal explains the value, but a commit's message foretells it."""
    values = compared(scene)
    if values is None and scene.symptom.kind != "screenshot":
        return None
    ranked = suspects(scene)
    for suspect in ranked[:3]:
        change = suspect.change
        if suspect.score < max(RELATED, ranked[0].score * 0.6):
            break
        if values:
            intent = behaviour_intent(change, *values, scene.about, values[1].startswith("/"))
            if not intent.meant and values[1].strip() and not looks_broken(values[1]):
                hooks = words(" ".join(term.value for term in scene.terms if not term.is_generic))
                intent = setting_intent(change, scene.changes.beside(change), hooks)
            what = _mismatch(scene, *values)
        else:
            intent, what = looks_intent(change, scene.about), "The page looks different from its baseline"
        if intent.meant:
            return _foretold(scene, change, what, intent.reason)
    return _reformatted(scene, *values) if values else None


def _reformatted(scene: Scene, old: str, new: str) -> Claim | None:
    """A formatter shares no words with the places that show its work, so every change is asked."""
    for change in reversed(scene.changes.app):
        if (intent := format_intent(change, old, new)).meant:
            return _foretold(scene, change, _mismatch(scene, old, new), intent.reason)
    return None


def _foretold(scene: Scene, change: Change, what: str, reason: str) -> Claim:
    summary = f"{what}, on purpose: {by(change)} {scene.cite.short(reason, 160)}."
    return outdated_by(change, "intended-change", summary, scene.cite.change(change))


def wrong_outcome(scene: Scene) -> Claim | None:
    """The app did not do what it did at the last green commit. All other readings must beat this one."""
    symptom, name = scene.symptom, scene.cite.short(scene.locator, 100)
    shown = scene.targets[0] if scene.targets else scene.focus or scene.complaint
    evidence = [scene.cite.dom(shown)] if shown else []
    at_fault = None
    if scene.is_absent and not (scene.targets and hidden_by(scene.targets[0])):
        cause, what = "element-missing", f"{name} is not on the page"
    elif symptom.kind == "screenshot":
        cause, what = "visual-change", "The page looks different from its baseline"
    elif symptom.kind == "value" and (values := compared(scene)):
        cause, what = ("wrong-value", _mismatch(scene, *values))
        at_fault = (
            Strength.WEAK
            if looks_broken(values[1]) and values[1] not in ("null", "None", "undefined")
            else None
        )
    elif symptom.kind == "value":
        cause, what = (
            "wrong-value",
            f"An assertion failed: {scene.cite.short(symptom.headline, 120).rstrip('.')}",
        )
    elif symptom.kind in ("waiting", "timeout"):
        awaited = scene.step.label if scene.step else symptom.headline
        cause, what = "no-response", f"The test timed out in {scene.cite.quoted(awaited)}"
    elif symptom.kind == "thrown" and scene.result:
        cause, what = "unexplained", f"The test failed with {scene.cite.quoted(symptom.headline)}"
    else:
        return None
    return blame(scene, cause, what, evidence, suspects(scene), at_fault)


def _mismatch(scene: Scene, old: str, new: str) -> str:
    return f"{_subject(scene)} is {scene.cite.quoted(new)}, not {scene.cite.quoted(old)}"


def _subject(scene: Scene) -> str:
    symptom = scene.symptom
    if symptom.matcher == "tohaveurl" or symptom.kind == "waiting":
        return "The address"
    if symptom.matcher == "tohavetitle":
        return "The title"
    if (exchange := exchange_of(scene)) and exchange.path:
        field = scene.cite.quoted(exchange.field) if exchange.field else "A value"
        return f"{field} in the answer to {scene.cite.short(exchange.name)}"
    if not scene.parts:
        return "The value"
    if (
        symptom.matcher == "tohaveattribute"
        and scene.step
        and (name := scene.step.params.get("expressionArg"))
    ):
        return f"The {scene.cite.short(str(name), 40)} of {scene.cite.short(scene.locator, 100)}"
    counts = symptom.matcher == "tohavecount" or (
        scene.reading is not None and scene.reading.method == "queryCount"
    )
    return f"{'The count of ' if counts else ''}{scene.cite.short(scene.locator, 100)}"
