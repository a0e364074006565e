"""Is the test's own code or data at fault?"""

import re
from datetime import UTC, date, datetime

from truegreen.core.text import one_line, same_file
from truegreen.diagnosis.blame import app_could_explain, relatedness, suspects
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.ranking import CLOSELY_RELATED, RELATED
from truegreen.diagnosis.changes.words import words
from truegreen.diagnosis.citing import by
from truegreen.diagnosis.claim import Claim, Strength
from truegreen.diagnosis.dates import dates_in
from truegreen.diagnosis.edits import edits_to_failing_code, wrote_the_failing_check
from truegreen.diagnosis.scene import Scene
from truegreen.diagnosis.signals.values import compared
from truegreen.runs.model import Frame, TestResult

_OWN_MISTAKE = (
    r"ReferenceError|NameError|SyntaxError|ImportError|ModuleNotFoundError|is not a (?:function|constructor)|is not iterable"
    r"|is not callable|positional argument|unexpected keyword|can be only used with|unknown parameter|fixture '\w+' not found"
    r"|while parsing (?:css )?selector|not a valid (?:selector|XPath)|Unknown engine|expected \w+, got|snapshot doesn't exist"
    r"|ENOENT|FileNotFoundError|does not have a `?\w+`? method|Element is not an? <|Not a checkbox"
)
_NO_SUCH_MEMBER = r"Cannot read propert|AttributeError|Cannot destructure|KeyError|IndexError"
_ISOLATION = r"(?i)reset|seed|clean|teardown|truncate|rollback|(?:before|after)(?:Each|All)|scope\W{1,4}(?:module|session|class|worker|function)|autouse|serial|parallel|workers|storage_?state"
_GONE_BY = r"(?i)overdue|expired|in the past|future|too late|has passed|already (?:passed|left|departed|started)|\bago\b"
_MUTATES = r"(?i)\b(?:cancel|delet|remov|creat|updat|renam|submit|order|buy|book|clos|archiv|assign)"
_CLEANS = r"(?i)reset|seed|truncate|rollback|beforeEach|afterEach|autouse"
_SHARES = r"\b(?:beforeAll|worker|module|session)\b"


def error_in_test(scene: Scene) -> Claim | None:
    """The test's own code threw."""
    headline = scene.symptom.headline
    if scene.symptom.kind != "thrown" or scene.result is None or re.search(r"\.evaluate\w*:", headline):
        return None
    plain = re.search(_OWN_MISTAKE, scene.error.message[:400])
    if not plain and not re.search(_NO_SUCH_MEMBER, headline):
        return None
    frame = scene.stack[0] if scene.stack else None
    if frame and any(same_file(change.path, frame.file) for change in scene.changes.app):
        return None
    edits = edits_to_failing_code(scene) or _naming(scene.changes.tests, headline)
    # Data from the app that lacks a field makes a sound test throw too.
    if not edits and (not plain or ("not a function" in headline or "iterable" in headline) and app_could_explain(scene)):
        return None
    summary = f"The test's own code fails with {scene.cite.quoted(headline)}" + (f" since {by(edits[0])}." if edits else ".")
    evidence = [scene.cite.source(frame, scene.line_at(frame))] if frame and scene.line_at(frame) else []
    evidence += scene.cite.change(edits[0]) if edits else []
    strength = Strength.STRONG if plain or not app_could_explain(scene) else Strength.FAIR
    return Claim("test_problem", "test-code-error", strength, summary, evidence, edits[:1], [f"threw {headline}"])


def _naming(changes: list[Change], text: str) -> list[Change]:
    names = set(re.findall(r"[\w$]{3,}", text)) - {"Error", "not", "object", "function"}
    return [change for change in reversed(changes) if names & {*change.lost, *change.gained}]


def edited_test(scene: Scene) -> Claim | None:
    """The test changed where it fails, and the app did not."""
    edits = edits_to_failing_code(scene)
    edits = edits or list(filter(None, [_asks_for_what_never_was(scene)]))
    if not edits or scene.result is None:
        return None
    change = edits[0]
    values = compared(scene)
    swap = scene.changes.swap(values[1], values[0], "test") if values else None
    best = next(iter(suspects(scene)), None)
    if swap and swap.sure and swap.change in edits:
        change = swap.change
        # Test and app changed together: the test may state what the app failed to become.
        together = any(c.commit is change.commit for c in scene.changes.app)
        strength = Strength.WEAK if together else Strength.STRONG
    elif unheard := _asks_for_what_never_was(scene):
        change, strength = unheard, Strength.STRONG
    elif best and best.change.commit is change.commit and best.score >= RELATED:
        strength = Strength.WEAK
    elif best is None or best.direct < (CLOSELY_RELATED if wrote_the_failing_check(scene, change) else RELATED):
        strength = Strength.FAIR
    elif best.change.commit is not change.commit and _rewrote_the_locator(scene, change):
        strength = Strength.STRONG
    else:
        strength = Strength.WEAK
    what = f"now expects {scene.cite.quoted(values[0])} and gets {scene.cite.quoted(values[1])}" if values else f"now fails at {scene.cite.short(scene.locator, 100)}"
    summary = f"The test {what}: {by(change)} changed its code, in {change.path}."
    return Claim("test_problem", "test-edit", strength, summary, scene.cite.change(change), [change], [change.key])


def _asks_for_what_never_was(scene: Scene) -> Change | None:
    """A commit to the tests alone brought in a name that the app neither has nor had."""
    changes = scene.changes
    for term in scene.terms if scene.is_absent and changes.repo else ():
        if term.kind in ("tag", "role") or (scene.dom and term.part != scene.resolved_parts):
            continue
        for change in changes.introducing(term.value, "test"):
            alone = not any(other.commit is change.commit for other in changes.app)
            edits = any(other.old for other in (change, *changes.beside(change)))
            if alone and (edits or term.kind != "text") and not changes.removing(term.value) and not changes.mentions(term.value):
                return change
    return None


def _rewrote_the_locator(scene: Scene, change: Change) -> bool:
    """The edit changed the very locator that fails, and no change to the app took its terms away."""
    terms = [term.value for term in scene.terms if len(term.value) > 2]
    rewrote = any(term in change.gained or term in change.new_text and term not in change.old_text for term in terms)
    exact = "exact" in change.gained and any(part.body.endswith(('"s', '"s]')) for part in scene.parts)
    return bool(change.old) and (rewrote or exact) and not any(scene.changes.removing(term) for term in terms)


def shared_state(scene: Scene) -> Claim | None:
    """An earlier test left something behind."""
    if scene.result is None or scene.symptom.kind in ("thrown", "screenshot", "covered"):
        return None
    before = _ran_before(scene)
    if not before:
        return None
    for change in reversed(scene.changes.tests):
        touched = " ".join((*change.lost, *change.gained)) + (change.old_text + change.new_text if re.search("fixture|scope", change.new_text) else "")
        reaches = same_file(change.path, scene.result.test.file) or not re.search(r"[._](?:spec|test)\.|test_\w+\.py", change.path)
        if reaches and (change.old or "serial" not in touched and "arallel" in touched) and re.search(_ISOLATION, touched):
            loosens = re.search(_CLEANS, " ".join(change.lost)) or (change.gained["if"] and re.search(_CLEANS, change.old_text)) or re.search(_SHARES, " ".join(change.gained))
            strength = Strength.STRONG if loosens else Strength.WEAK if relatedness(scene) >= RELATED else Strength.FAIR
            summary = f"The test meets what earlier tests left behind: {by(change)} changed how tests are kept apart, in {change.path}."
            return Claim("test_problem", "shared-state", strength, summary, scene.cite.change(change), [change], [change.key])
    for other in reversed(before):
        title = other.test.title.partition("[")[0]
        for change in scene.changes.introducing(title, "test"):
            shared = words(change.new_text) & (scene.about | words(scene.symptom.received or ""))
            writes = re.search(r"(?i)\.(?:post|put|patch|delete|fill|click|check)\(|\.(?:add|create|save|remove|place)\w*\(", change.new_text)
            same_record = any(len(step.typed) > 3 and step.typed in change.new_text and "passw" not in step.selector.lower() for step in scene.earlier if step.phase == "test")
            if (writes or re.search(_MUTATES, change.new_text)) and (shared or same_record) and not app_could_explain(scene):
                summary = f"The test fails after {scene.cite.quoted(title)}, which {by(change)} added and which changes the same data."
                return Claim("test_problem", "shared-state", Strength.FAIR, summary, scene.cite.change(change), [change], [change.key])
    return _leftover(scene)


def _ran_before(scene: Scene) -> list[TestResult]:
    results = scene.context.run.results
    position = next(index for index, result in enumerate(results) if result is scene.result)
    if scene.attempt.started is None:
        return [result for result in results[max(position - 50, 0) : position] if result.attempts]
    near = results[max(position - 50, 0) : position + 50]
    ended = scene.attempt.started + scene.attempt.duration / 1000
    return [r for r in near if r is not scene.result and r.attempts and (r.attempts[0].started or 0) < ended and r.outcome != "skipped"]


def _leftover(scene: Scene) -> Claim | None:
    """The page shows what another test of this file types in."""
    if not scene.stack or scene.page is None or relatedness(scene) >= CLOSELY_RELATED:
        return None
    file = scene.stack[-1].file
    own = " ".join(f"{step.typed} {step.params.get('jsonData', '')}" for step in scene.earlier)
    shown = f"{scene.symptom.received or ''} {scene.page.body.text}"
    for number, line in enumerate((scene.source(file) or "").splitlines(), 1):
        if re.search(r"(?i)fill\(|\.(?:add|create|post)\w*\(|data[:=]", line):
            for _, text in re.findall(r"([\"'`])([^\"'`]{5,})\1(?=[^.]*$)", line):
                if text in shown and text not in own and scene.changes.repo and not scene.changes.mentions(text):
                    summary = f"The page shows {scene.cite.quoted(text)}, which another test enters and leaves behind."
                    evidence = [scene.cite.source(Frame(file, number), line.strip())]
                    return Claim("test_problem", "shared-state", Strength.FAIR, summary, evidence, [], [f"left {text}"])
    return None


def fixed_date(scene: Scene) -> Claim | None:
    """The test holds a date, and the calendar has moved on."""
    started = scene.attempt.started or (scene.trace.started if scene.trace else None) or scene.context.run.started
    if started is None or scene.result is None:
        return None
    today = datetime.fromtimestamp(started, UTC).date()
    symptom = scene.symptom
    wanted = symptom.expected if symptom.compares_values else " ".join(t.value for t in scene.terms if t.kind == "text")
    shown = symptom.received if symptom.compares_values else scene.page.body.text if wanted and scene.is_absent and scene.page and dates_in(wanted, today) else ""
    expected, received = dates_in(wanted or "", today), dates_in(shown or "", today)
    about_dates = suspects(scene) and relatedness(scene) >= RELATED and re.search(r"(?i)date|time|\bday|year|month|utc", suspects(scene)[0].change.new_text.replace("update", "").replace("validate", "").replace("imeout", ""))
    follows_clock = [day for day in received - expected if -2 <= (day - today).days <= 45]
    if expected and follows_clock and not any(abs((a - b).days) <= 1 for a in expected - received for b in follows_clock) and all(day < max(follows_clock) for day in expected):
        summary = f"The test expects {scene.cite.quoted(wanted)}, but the app goes by the calendar, and the run was on {today}."
        evidence = [scene.cite.source(frame, scene.line_at(frame)) for frame in scene.stack[-1:] if scene.line_at(frame)]
        return Claim("test_problem", "fixed-date", Strength.FAIR if about_dates else Strength.STRONG, summary, evidence, [], [f"date {wanted}"])
    return _date_gone_by(scene, today)


def _date_gone_by(scene: Scene, today: date) -> Claim | None:
    for step in reversed(scene.earlier):
        given = one_line(f"{step.typed} {step.params.get('jsonData') or ''}")
        past = [day for day in dates_in(given, today, years=False) if 0 < (today - day).days < 1_500] if given else []
        looks_ahead = re.search(r"(?i)future|upcoming|not (?:yet|overdue|expired)|\bdue\b|valid|next|book|deliver|schedul", scene.title)
        if not past:
            continue
        refusals = [scene.trace.body(r) for r in scene.recent_requests if scene.trace and r.status in (400, 409, 422)]
        told = " ".join((scene.symptom.received or "", *refusals))
        if (re.search(_GONE_BY, f"{told} {scene.page.body.text if scene.page else ''}") or (looks_ahead and not app_could_explain(scene))):
            summary = f"The test enters the date {past[0]}, which had passed on the day of the run, {today}."
            strength = Strength.STRONG if re.search(_GONE_BY, told) else Strength.FAIR
            return Claim("test_problem", "fixed-date", strength, summary, [scene.cite.step(step, given)], [], [f"date {past[0]}"])
    return None


def unexpected_pass(scene: Scene) -> Claim | None:
    if not (scene.result and scene.result.expected_to_fail) or (scene.attempt.failed and not re.search("XPASS|Expected to fail", scene.error.message)):
        return None
    summary = "The test is marked as expected to fail, and it passes."
    return Claim("test_problem", "unexpected-pass", Strength.PROOF, summary, [], [], [f"passes {scene.title}"])
