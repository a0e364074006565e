"""Does the test depend on what other tests left behind, or on the calendar?"""

import re
from datetime import UTC, date, datetime

from truegreen.core.text import one_line, same_file
from truegreen.diagnosis.blame import app_could_explain, relatedness, suspects
from truegreen.diagnosis.changes.ranking import CLOSELY_RELATED, RELATED
from truegreen.diagnosis.changes.words import words
from truegreen.diagnosis.citing import by
from truegreen.diagnosis.claim import Claim, Strength
from truegreen.diagnosis.dates import dates_in
from truegreen.diagnosis.scene import Scene
from truegreen.runs.model import Frame, TestResult

_ISOLATION = (
    r"(?i)reset|seed|clean|teardown|truncate|rollback|(?:before|after)(?:Each|All)"
    r"|scope\W{1,4}(?:module|session|class|worker|function)|autouse|serial|parallel|workers"
    r"|storage_?state"
)
_GONE_BY = (
    r"(?i)overdue|expired|in the past|future|too late|has passed"
    r"|already (?:passed|left|departed|started)|\bago\b"
)
_MUTATES = r"(?i)\b(?:cancel|delet|remov|creat|updat|renam|submit|order|buy|book|clos|archiv|assign)"
_CLEANS = r"(?i)reset|seed|truncate|rollback|beforeEach|afterEach|autouse"
_SHARES = r"\b(?:beforeAll|worker|module|session)\b"


def shared_state(scene: Scene) -> Claim | None:
    """An earlier test left something behind."""
    if scene.result is None or scene.symptom.kind in ("thrown", "screenshot", "covered"):
        return None
    before = _ran_before(scene)
    if not before:
        return None
    for change in reversed(scene.changes.tests):
        touched = " ".join((*change.lost, *change.gained)) + (
            change.old_text + change.new_text if re.search("fixture|scope", change.new_text) else ""
        )
        reaches = same_file(change.path, scene.result.test.file) or not re.search(
            r"[._](?:spec|test)\.|test_\w+\.py", change.path
        )
        if (
            reaches
            and (change.old or ("serial" not in touched and "arallel" in touched))
            and re.search(_ISOLATION, touched)
        ):
            loosens = (
                re.search(_CLEANS, " ".join(change.lost))
                or (change.gained["if"] and re.search(_CLEANS, change.old_text))
                or re.search(_SHARES, " ".join(change.gained))
            )
            strength = (
                Strength.STRONG
                if loosens
                else Strength.WEAK
                if relatedness(scene) >= RELATED
                else Strength.FAIR
            )
            summary = (
                f"The test meets what earlier tests left behind: {by(change)} changed how tests are kept "
                f"apart, in {change.path}."
            )
            return Claim(
                "test_problem",
                "shared-state",
                strength,
                summary,
                scene.cite.change(change),
                [change],
                [change.key],
            )
    for other in reversed(before):
        title = other.test.title.partition("[")[0]
        for change in scene.changes.introducing(title, "test"):
            shared = words(change.new_text) & (scene.about | words(scene.symptom.received or ""))
            writes = re.search(
                r"(?i)\.(?:post|put|patch|delete|fill|click|check)\(|\.(?:add|create|save|remove|place)\w*\(",
                change.new_text,
            )
            same_record = any(
                len(step.typed) > 3 and step.typed in change.new_text and "passw" not in step.selector.lower()
                for step in scene.earlier
                if step.phase == "test"
            )
            if (
                (writes or re.search(_MUTATES, change.new_text))
                and (shared or same_record)
                and not app_could_explain(scene)
            ):
                summary = (
                    f"The test fails after {scene.cite.quoted(title)}, which {by(change)} added and "
                    "which changes the same data."
                )
                return Claim(
                    "test_problem",
                    "shared-state",
                    Strength.FAIR,
                    summary,
                    scene.cite.change(change),
                    [change],
                    [change.key],
                )
    return _leftover(scene)


def _ran_before(scene: Scene) -> list[TestResult]:
    results = scene.context.run.results
    position = next(index for index, result in enumerate(results) if result is scene.result)
    if scene.attempt.started is None:
        return [result for result in results[max(position - 50, 0) : position] if result.attempts]
    near = results[max(position - 50, 0) : position + 50]
    ended = scene.attempt.started + scene.attempt.duration / 1000
    return [
        r
        for r in near
        if r is not scene.result
        and r.attempts
        and (r.attempts[0].started or 0) < ended
        and r.outcome != "skipped"
    ]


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
                if (
                    text in shown
                    and text not in own
                    and scene.changes.repo
                    and not scene.changes.mentions(text)
                ):
                    summary = (
                        f"The page shows {scene.cite.quoted(text)}, which another test enters and leaves "
                        "behind."
                    )
                    evidence = [scene.cite.source(Frame(file, number), line.strip())]
                    return Claim(
                        "test_problem", "shared-state", Strength.FAIR, summary, evidence, [], [f"left {text}"]
                    )
    return None


def fixed_date(scene: Scene) -> Claim | None:
    """The test holds a date, and the calendar has moved on."""
    started = (
        scene.attempt.started or (scene.trace.started if scene.trace else None) or scene.context.run.started
    )
    if started is None or scene.result is None:
        return None
    today = datetime.fromtimestamp(started, UTC).date()
    symptom = scene.symptom
    wanted = (
        symptom.expected
        if symptom.compares_values
        else " ".join(t.value for t in scene.terms if t.kind == "text")
    )
    shown = (
        symptom.received
        if symptom.compares_values
        else scene.page.body.text
        if wanted and scene.is_absent and scene.page and dates_in(wanted, today)
        else ""
    )
    expected, received = dates_in(wanted or "", today), dates_in(shown or "", today)
    about_dates = (
        suspects(scene)
        and relatedness(scene) >= RELATED
        and re.search(
            r"(?i)date|time|\bday|year|month|utc",
            suspects(scene)[0]
            .change.new_text.replace("update", "")
            .replace("validate", "")
            .replace("imeout", ""),
        )
    )
    follows_clock = [day for day in received - expected if -2 <= (day - today).days <= 45]
    if (
        expected
        and follows_clock
        and not any(abs((a - b).days) <= 1 for a in expected - received for b in follows_clock)
        and all(day < max(follows_clock) for day in expected)
    ):
        summary = (
            f"The test expects {scene.cite.quoted(wanted)}, but the app goes by the calendar, and the "
            f"run was on {today}."
        )
        evidence = [
            scene.cite.source(frame, scene.line_at(frame))
            for frame in scene.stack[-1:]
            if scene.line_at(frame)
        ]
        return Claim(
            "test_problem",
            "fixed-date",
            Strength.FAIR if about_dates else Strength.STRONG,
            summary,
            evidence,
            [],
            [f"date {wanted}"],
        )
    return _date_gone_by(scene, today)


def _date_gone_by(scene: Scene, today: date) -> Claim | None:
    for step in reversed(scene.earlier):
        given = one_line(f"{step.typed} {step.params.get('jsonData') or ''}")
        past = (
            [day for day in dates_in(given, today, years=False) if 0 < (today - day).days < 1_500]
            if given
            else []
        )
        looks_ahead = re.search(
            r"(?i)future|upcoming|not (?:yet|overdue|expired)|\bdue\b|valid|next|book|deliver|schedul",
            scene.title,
        )
        if not past:
            continue
        refusals = [
            scene.trace.body(r) for r in scene.recent_requests if scene.trace and r.status in (400, 409, 422)
        ]
        told = " ".join((scene.symptom.received or "", *refusals))
        if re.search(_GONE_BY, f"{told} {scene.page.body.text if scene.page else ''}") or (
            looks_ahead and not app_could_explain(scene)
        ):
            summary = f"The test enters the date {past[0]}, which had passed on the day of the run, {today}."
            strength = Strength.STRONG if re.search(_GONE_BY, told) else Strength.FAIR
            return Claim(
                "test_problem",
                "fixed-date",
                strength,
                summary,
                [scene.cite.step(step, given)],
                [],
                [f"date {past[0]}"],
            )
    return None
