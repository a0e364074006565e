"""Does the test not wait for the app?"""

import itertools
import re

from truegreen.core.evidence import Evidence
from truegreen.core.text import one_line, seconds
from truegreen.diagnosis.blame import app_could_explain, relatedness
from truegreen.diagnosis.changes.ranking import RELATED
from truegreen.diagnosis.claim import Claim, Strength
from truegreen.diagnosis.edits import edits_to_failing_code
from truegreen.diagnosis.scene import Scene
from truegreen.diagnosis.signals.slowness import announced_pause, slower_app
from truegreen.diagnosis.traffic import troubles
from truegreen.runs.dom.query import try_query
from truegreen.runs.dom.visibility import hidden_by
from truegreen.runs.model import Frame
from truegreen.runs.trace.model import Step

_READS_ONCE = (
    r"(?i)\.(?:text_?content|inner_?text|input_?value|count|is_?visible|all_?(?:inner_?texts"
    r"|text_?contents)|get_?attribute)\("
)
_PROMISED = (
    r"\)\.(?:not\.)?(?:toHave(?!Length|Property|Been)|toBe(?:Visible|Hidden|Enabled|Disabled|Checked"
    r"|Attached|Focused|Empty)|toContainText)"
)


def missing_await(scene: Scene) -> Claim | None:
    if scene.stack and _compares_a_promise(scene):
        return _unawaited(scene, scene.stack[0], Strength.PROOF)
    if scene.stack and (promised := _promised_body(scene)):
        return _unawaited(scene, promised, Strength.PROOF)
    started = [
        step for step in scene.steps if step.phase == "test" and step.category != "group" and step.stack
    ]
    # A call that is awaited ends before the next begins. Only overlap is worth parsing the source for.
    overlapping = [a for a, b in itertools.pairwise(started) if a.end is None or b.start < a.end - 0.5]
    if scene.step and _outlived_the_test(scene, scene.step):
        overlapping.append(scene.step)
    frames = [frame for step in overlapping[:5] for frame in step.stack[:3]]
    if overlapping and scene.stack:
        frames += _earlier_statements(scene)
    dropped = next((frame for frame in dict.fromkeys(frames) if _drops_promise(scene, frame)), None)
    if dropped is None:
        return None
    app_first = app_could_explain(scene) and not edits_to_failing_code(scene)
    return _unawaited(scene, dropped, Strength.FAIR if app_first else Strength.STRONG)


def _compares_a_promise(scene: Scene) -> bool:
    received, headline = scene.symptom.received or "", scene.symptom.headline
    if received == "{}":
        # That is how a promise prints, and an empty object too.
        return re.search(r"expect\((?!await)[^()]*\(.*\)\)\.", scene.line_at(scene.stack[0])) is not None
    is_one = re.fullmatch(r"Promise \{.*\}|<coroutine .*", received) is not None
    return is_one or "[object Promise]" in headline + received or "'coroutine' object" in headline


def _promised_body(scene: Scene) -> Frame | None:
    """The line that left a promise where the failing one reads a field, which then looks lost."""
    if "undefined" not in f"{scene.symptom.received} {scene.symptom.headline}":
        return None
    failing = scene.line_at(scene.stack[-1])
    for frame in _earlier_statements(scene):
        given = re.match(r"const (\w+)(?::[^=]+)? = \w+\.json\(\);?$", scene.line_at(frame))
        if given and re.search(rf"(?<![\w.]){given[1]}(?:\.(?!then\b)\w|\[)", failing):
            return frame
    return None


def _outlived_the_test(scene: Scene, step: Step) -> bool:
    if scene.attempt.status == "timedOut":
        return False
    teardown = next((other.start for other in scene.steps if other.phase == "teardown"), None)
    ran_on = step.phase == "test" and teardown is not None and teardown < scene.moment - 0.5
    return ran_on or re.search(r"Test ended|has been closed", scene.error.message) is not None


def _earlier_statements(scene: Scene) -> list[Frame]:
    """A stack does not reach the caller that did not await."""
    outer = scene.stack[-1]
    first = scene.result.test.line if scene.result and scene.result.test.line else outer.line
    return [Frame(outer.file, line) for line in range(outer.line - 1, max(first, outer.line - 30), -1)]


def _drops_promise(scene: Scene, frame: Frame) -> bool:
    line = scene.line_at(frame)
    if not re.match(r"[\w$]+[.(]", line) or re.match(
        r"(?:console|test|logger|if|for|while|assert)\b|.*\.(?:on|once|push|set|add"
        r"|forEach)\(.*(?:=>|function)",
        line,
    ):
        return False
    if line.startswith("expect(") and not re.search(_PROMISED, line):
        return False
    from truegreen.testcode.syntax import outline

    parsed = outline(scene.source(frame.file) or "", frame.file.rpartition(".")[2])
    return parsed is not None and any(call.first == frame.line for call in parsed.unawaited_calls)


def _unawaited(scene: Scene, frame: Frame, strength: Strength) -> Claim:
    line = scene.line_at(frame)
    edits = [change for change in reversed(scene.changes.tests) if one_line(line) in change.new]
    source = scene.cite.source(frame, line)
    summary = f"The test does not await {scene.cite.quoted(line)} at {source.ref}."
    evidence = [source, *(scene.cite.change(edits[0], line) if edits else ())]
    return Claim(
        "test_problem", "missing-await", strength, summary, evidence, edits[:1], [f"await {source.ref}"]
    )


def hasty_check(scene: Scene) -> Claim | None:
    """The test looked once, or after a fixed sleep, and the app was not done yet."""
    symptom = scene.symptom
    if scene.trace is None:
        return _hasty_in_source(scene)
    short_timeout = _has_own_short_timeout(scene)
    if not short_timeout and (symptom.kind != "value" or symptom.waits):
        return None
    since = scene.trigger.number if scene.trigger else 0
    sleep = next((step for step in reversed(scene.earlier) if step.is_sleep and step.number > since), None)
    look = scene.reading or (scene.step if short_timeout else None)
    if look is None:
        return None
    edits = edits_to_failing_code(scene) or list(filter(None, [announced_pause(scene)]))
    if not edits and (slower := slower_app(scene)) and slower.strength >= Strength.STRONG:
        # The test was patient enough until a commit made the app slower.
        return None
    proof = _still_busy(scene, look.end or look.start)
    app_first = app_could_explain(scene) and not edits
    awaited = any(_waits_for_the_app(step) for step in scene.earlier if step.number > since)
    only_loaded = (scene.trigger is None or scene.trigger.is_navigation) and not sleep
    if proof or scene.flaky or announced_pause(scene):
        strength = Strength.FAIR if app_first and not scene.flaky else Strength.STRONG
    elif awaited or app_first or only_loaded or (short_timeout and not edits):
        return None
    elif not sleep and not scene.context.has_diff:
        # Nothing shows that the app was busy, or that it is unchanged.
        return None
    else:
        app_is_clear = scene.context.has_diff and relatedness(scene) < RELATED
        strength = Strength.FAIR if edits or (sleep and app_is_clear) else Strength.WEAK
    how = (
        f"sleeps for about {seconds((sleep.end or sleep.start) - sleep.start)} and then looks once"
        if sleep
        else "looks once, without waiting"
    )
    if short_timeout:
        how = f"waits only {seconds(look.timeout)}"
    summary = (
        f"The test {how}, {'and the app was not done yet' if proof else 'though the app may not be done'}."
    )
    evidence = [scene.cite.step(sleep or look), *proof, *(scene.cite.change(edits[0]) if edits else ())]
    where = (sleep or look).stack[:1]
    return Claim(
        "test_problem",
        "fixed-sleep" if sleep else "race",
        strength,
        summary,
        evidence,
        edits[:1],
        [f"hasty {where}"],
    )


def _hasty_in_source(scene: Scene) -> Claim | None:
    """With trace 'on-first-retry', a flaky test's failed attempt leaves only its source to go by."""
    if not scene.flaky or not scene.stack or scene.symptom.kind != "value" or scene.symptom.waits:
        return None
    failing = scene.stack[0]
    frames = [Frame(failing.file, line) for line in range(failing.line, max(failing.line - 4, 0), -1)]
    reads = next((frame for frame in frames if re.search(_READS_ONCE, scene.line_at(frame))), None)
    sleeps = next(
        (frame for frame in frames if re.search(r"(?i)wait_?for_?timeout|sleep\(", scene.line_at(frame))),
        None,
    )
    if reads is None:
        return None
    source = scene.cite.source(sleeps or reads, scene.line_at(sleeps or reads))
    summary = (
        f"The test {'sleeps and then looks once' if sleeps else 'looks once, without waiting'}, and the "
        "retry passed."
    )
    return Claim(
        "test_problem",
        "fixed-sleep" if sleeps else "race",
        Strength.FAIR,
        summary,
        [source],
        [],
        [f"hasty {source.ref}"],
    )


def _has_own_short_timeout(scene: Scene) -> bool:
    """A short timeout in the config is the suite's standard, which the app has met so far."""
    is_short = scene.step is not None and 0 < scene.step.timeout < 1_000
    return is_short and any("timeout" in scene.line_at(frame) for frame in scene.stack[:1])


def _waits_for_the_app(step: Step) -> bool:
    asserts_on_page = step.category == "expect" and bool(step.method)
    return asserts_on_page or (step.method.startswith("waitFor") and not step.is_sleep)


def _still_busy(scene: Scene, moment: float) -> list[Evidence]:
    since = scene.trigger.start if scene.trigger else 0
    for request in scene.requests:
        matters = (
            request.kind in ("fetch", "xhr", "document")
            and scene.is_ours(request.host)
            and request.start >= since
        )
        unfinished = (
            request.open_at(moment)
            or request.start > moment
            or (request.status < 0 and request.duration is None)
        )
        if matters and unfinished and all(t.strength or t.request is not request for t in troubles(scene)):
            return [scene.cite.request(request)]
    later = try_query(scene.pages.last() if scene.pages else None, scene.parts)
    expected = scene.symptom.expected or ""
    if later and scene.reading:
        counted = scene.reading.method == "queryCount" and expected == str(len(later))
        shown = (
            expected.lower() == "true"
            and scene.reading.method == "isVisible"
            and not scene.targets
            and not hidden_by(later[0])
        )
        if counted or shown or (expected == later[0].text and expected != scene.symptom.received):
            return [scene.cite.dom(later[0])]
    return []
