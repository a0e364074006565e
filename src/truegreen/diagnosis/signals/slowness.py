"""Did a commit make the app slower?"""

import re

from truegreen.diagnosis.blame import suspects
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.literals import differing_numbers
from truegreen.diagnosis.changes.ranking import RELATED
from truegreen.diagnosis.citing import by
from truegreen.diagnosis.claim import Claim, Strength, broken_by
from truegreen.diagnosis.intent.message import read_message
from truegreen.diagnosis.scene import Scene
from truegreen.diagnosis.traffic import hangs, troubles

_WAITS = (
    r"(?i)\b(?:set(?:Timeout|Interval)|\w*sleep|delay|debounce|throttle|wait|pause|backoff)\w*\("
    r"|Atomics\.wait|while ?\(.*(?:Date|performance)\.now|\bdelay:\d|[.-]debounce[.=]"
)
_DURATION = (
    r"(?i)delay|timeout|debounce|sleep|wait|latency|duration|_ms\b|[a-z]Ms\b|seconds|backoff|rounds"
    r"|iterations|transition|animation"
)
_DEBOUNCES = r"(?i)clearTimeout|debounce|throttle|delay:\d"
_OF_A_PAUSE = (
    r"debounc|throttl|\bpaus|\btyping\b|keystroke|key ?press|(?:every|each) (?:key|letter|character)"
    r"|\bafter the last\b"
)
_LONGEST_PAUSE_MS = 1_500
_NO_WAIT = r"(?i)poll|expir|ttl|max.?age"


def slower_app(scene: Scene) -> Claim | None:
    """A commit added or lengthened a wait, and the test ran out of time."""
    if scene.symptom.kind in ("thrown", "ambiguous", "screenshot"):
        return None
    slowing = [change for change in scene.changes.app if _adds_a_wait(change) or _lengthens_a_wait(change)]
    if not slowing or announced_pause(scene):
        return None
    late = [t.request for t in troubles(scene) if t.strength >= Strength.FAIR and hangs(scene, t.request)]
    late += [
        r
        for r in scene.recent_requests
        if r.open_at(scene.moment) and r.kind in ("fetch", "xhr", "document") and scene.is_ours(r.host)
    ]
    ranked = suspects(scene, " ".join(request.path for request in late[:1]))
    # The wait may stand in a helper that another hunk of the commit calls.
    best = next(s for s in ranked if any(s.change.commit is change.commit for change in slowing))
    change = next(s.change for s in ranked if s.change in slowing and s.change.commit is best.change.commit)
    share = 0.4 if _adds_a_wait(change) and scene.symptom.kind != "covered" else 0.9
    if not late and (best.score < RELATED or best.score < ranked[0].score * share):
        return None
    what = (
        f"{late[0].method} {scene.cite.short(late[0].path)} had not answered"
        if late
        else "The page was not ready"
    )
    summary = f"{what} when the test gave up, and {by(change)} makes the app wait longer, in {change.path}."
    evidence = [*(scene.cite.request(request) for request in late[:1]), *scene.cite.change(change)]
    strength = Strength.STRONG if late else Strength.FAIR
    return broken_by(change, "slow-app", summary, evidence, strength)


def announced_pause(scene: Scene) -> Change | None:
    """A commit that says so lets the page wait until the user pauses, and the test looks only once."""
    if scene.reading is None or scene.symptom.waits:
        return None
    for change in reversed(scene.changes.app):
        message = read_message(change.commit.message)
        is_a_debounce = re.search(
            _DEBOUNCES, "\n".join(c.new_text for c in (change, *scene.changes.beside(change)))
        )
        if (
            _adds_a_wait(change)
            and is_a_debounce
            and any(one.affirms(_OF_A_PAUSE) for one in message.clauses)
        ):
            delays = {float(one) for one in re.findall(r"\b(\d{3,})(?:ms)?\b", change.new_text)}
            delays |= {float(one) * 1_000 for one in re.findall(r"\b(\d+(?:\.\d+)?)s\b", change.new_text)}
            told = {number for one in message.clauses for number in one.numbers if number >= 100}
            if max(delays, default=0) <= _LONGEST_PAUSE_MS and (not told or not delays or told & delays):
                return change
    return None


def _adds_a_wait(change: Change) -> bool:
    if not change.is_style and len(re.findall(_WAITS, change.new_text)) > len(
        re.findall(_WAITS, change.old_text)
    ):
        return True
    in_a_loop = re.search(r"(?m)^(?:for|while)\b", "\n".join((change.new_text, *change.scopes[:1])))
    return bool(in_a_loop and change.gained["await"])


def _lengthens_a_wait(change: Change) -> bool:
    for old, new in change.pairs:
        was, now = differing_numbers(old, new)
        in_call = re.match(r"[})\]], *\d", new) and "setTimeout" in change.nearby
        is_a_wait = (in_call or re.search(_DURATION, new)) and not re.search(_NO_WAIT, new)
        if is_a_wait and was and now and now[0] > was[0]:
            return True
    return False
