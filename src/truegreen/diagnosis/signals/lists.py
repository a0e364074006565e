"""Does a list have more or fewer items because a commit meant to add or remove just those?"""

from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.literals import literals_in
from truegreen.diagnosis.changes.words import occurrences, words
from truegreen.diagnosis.citing import by
from truegreen.diagnosis.claim import Claim, outdated_by
from truegreen.diagnosis.intent.message import read_message
from truegreen.diagnosis.intent.model import UNANNOUNCED, Intent, said
from truegreen.diagnosis.intent.removal import announces_removal
from truegreen.diagnosis.scene import Scene

_MOST_ITEMS = 5


def changed_list(scene: Scene) -> Claim | None:
    growth, shown = _growth(scene), [node.text for node in scene.targets or ()]
    if not shown or not 0 < abs(growth) <= _MOST_ITEMS:
        return None
    for change in reversed(scene.changes.app):
        if change.is_style or (change.old if growth > 0 else change.new):
            continue
        items = _added(change, shown) if growth > 0 else _removed(change, shown)
        intent = _names_all(change, items, shown) if len(items) == abs(growth) else UNANNOUNCED
        if intent.meant and announces_removal(change.commit.message) == (growth < 0):
            summary = (
                f"{scene.cite.short(scene.locator, 100)} has {abs(growth)} "
                f"{'more' if growth > 0 else 'fewer'}, "
                f"on purpose: {by(change)} {scene.cite.short(intent.reason, 160)}."
            )
            return outdated_by(change, "intended-change", summary, scene.cite.change(change))
    return None


def _growth(scene: Scene) -> int:
    """How many more elements there are than the test expects."""
    symptom, found = scene.symptom, len(scene.targets or ())
    if symptom.kind != "value" or symptom.negated or symptom.expected is None:
        return 0
    if symptom.expected.isdigit() and symptom.received == str(found):
        return found - int(symptom.expected)
    expected, received = set(symptom.expected.splitlines()), set((symptom.received or "").splitlines())
    one_holds_the_other = expected < received or received < expected
    return len(received) - len(expected) if one_holds_the_other else 0


def _texts(lines: list[str], change: Change) -> list[list[str]]:
    """For each line that has any, the texts that users could see."""
    found = (
        [lit.text for lit in literals_in([line], change) if not lit.is_hook and len(lit.text) > 2]
        for line in lines
    )
    return [texts for texts in found if texts]


def _added(change: Change, shown: list[str]) -> list[list[str]]:
    """For each item that only the hunk accounts for, the hunk's texts in it."""
    texts = [text for line in _texts(change.new, change) for text in line]
    own = [text for text in texts if sum(bool(occurrences(text, item)) for item in shown) == 1]
    return list(filter(None, ([text for text in own if occurrences(text, item)] for item in shown)))


def _removed(change: Change, shown: list[str]) -> list[list[str]]:
    """The hunk's records, if those beside them are items of this list."""
    neighbours = _texts([*change.hunk.above[-1:], *change.hunk.below[:1]], change)
    if not any(occurrences(text, item) for line in neighbours for text in line for item in shown):
        return []
    return _texts(change.old, change)


def _names_all(change: Change, items: list[list[str]], shown: list[str]) -> Intent:
    common = frozenset.intersection(*map(words, shown)) if len(shown) > 1 else frozenset()
    for clause in read_message(change.commit.message).announcing:
        if all(words(" ".join(texts)) - common & clause.words for texts in items):
            return said(clause)
    return UNANNOUNCED
