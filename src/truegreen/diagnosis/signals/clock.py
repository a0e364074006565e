"""Does the test hold a date that the calendar has left behind?"""

import re
from datetime import UTC, date, datetime

from truegreen.core.text import one_line
from truegreen.diagnosis.blame import app_could_explain, suspects
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.ranking import RELATED
from truegreen.diagnosis.claim import Claim, Strength
from truegreen.diagnosis.dates import dates_in
from truegreen.diagnosis.edits import edits_to_failing_code
from truegreen.diagnosis.scene import Scene

_GONE_BY = (
    r"(?i)overdue|expired|in the past|future|too late|has passed"
    r"|already (?:passed|started)|\bago\b"
)
_LOOKS_AHEAD = r"(?i)future|upcoming|not (?:yet|overdue|expired)|\bdue\b|valid|next|book|deliver|schedul"
_READS_THE_CLOCK = r"new Date\(\)|\b(?:now|utcnow|today|dayjs|moment)\(\)|\btime\.time\(\)"
_HANDLES_DATES = r"(?i)(?<!up)(?<!vali)date|time(?!out)|\bday|year|month|utc"


def fixed_date(scene: Scene) -> Claim | None:
    started = (
        scene.attempt.started or (scene.trace.started if scene.trace else None) or scene.context.run.started
    )
    if started is None or scene.result is None:
        return None
    today = datetime.fromtimestamp(started, UTC).date()
    claim = _date_expected(scene, today) or _date_gone_by(scene, today)
    edits = edits_to_failing_code(scene) if claim else []
    if claim and (wrote_it := next((edit for edit in edits if dates_in(edit.new_text, today)), None)):
        claim.suspects, claim.evidence = [wrote_it], claim.evidence + scene.cite.change(wrote_it)
    return claim


def _date_expected(scene: Scene, today: date) -> Claim | None:
    """The test expects an old date, and the page has one near today's."""
    if scene.symptom.compares_values:
        wanted, shown = scene.symptom.expected or "", scene.symptom.received or ""
    else:
        wanted = " ".join(term.value for term in scene.terms if term.kind == "text")
        shown = scene.page.body.text if scene.is_absent and dates_in(wanted, today) and scene.page else ""
    expected, received = dates_in(wanted, today), dates_in(shown, today)
    current = [day for day in received - expected if -2 <= (day - today).days <= 45]
    if not expected or not current or max(expected) >= max(current):
        return None
    off_by_a_day = any(abs((a - b).days) <= 1 for a in expected - received for b in current)
    related = [suspect.change for suspect in suspects(scene) if suspect.score >= RELATED]
    if off_by_a_day or any(map(_starts_reading_the_clock, related)):
        return None
    summary = (
        f"The test expects {scene.cite.quoted(wanted)}, but the app goes by the calendar, and the "
        f"run was on {today}."
    )
    evidence = [
        scene.cite.source(frame, scene.line_at(frame)) for frame in scene.stack[-1:] if scene.line_at(frame)
    ]
    in_doubt = any(re.search(_HANDLES_DATES, change.new_text) for change in related[:1])
    strength = Strength.FAIR if in_doubt else Strength.STRONG
    return Claim("test_problem", "fixed-date", strength, summary, evidence, [], [f"date {wanted}"])


def _starts_reading_the_clock(change: Change) -> bool:
    """In place of something else, such as a stored date."""
    before, after = (len(re.findall(_READS_THE_CLOCK, text)) for text in (change.old_text, change.new_text))
    return bool(change.old) and after > before


def _date_gone_by(scene: Scene, today: date) -> Claim | None:
    for step in reversed(scene.earlier):
        given = one_line(f"{step.typed} {step.params.get('jsonData') or ''}")
        past = (
            [day for day in dates_in(given, today, years=False) if 0 < (today - day).days < 1_500]
            if given
            else []
        )
        if not past:
            continue
        refusals = [
            scene.trace.body(r) for r in scene.recent_requests if scene.trace and r.status in (400, 409, 422)
        ]
        told = " ".join((scene.symptom.received or "", *refusals))
        says_so = re.search(_GONE_BY, f"{told} {scene.page.body.text if scene.page else ''}")
        if says_so or (re.search(_LOOKS_AHEAD, scene.title) and not app_could_explain(scene)):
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
