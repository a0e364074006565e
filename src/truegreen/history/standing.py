"""How one failure stands against its test's past: fresh, long red, long flaky, or after slowing down."""

from datetime import datetime
from typing import Literal

import msgspec

from truegreen.core.text import counted, seconds
from truegreen.core.times import DAY, day_of, moment
from truegreen.history import trends
from truegreen.history.model import PastRun, Visit
from truegreen.runs.signature import Signature

RECENT_DAYS = 14
_LONG_RED_RUNS = 5
_LONG_RED_SECONDS = 2 * DAY
_RED_BEYOND_LUCK = 2  # earlier runs in a row; with this one, a flaky test has then become a red one
_VARIED = 3  # different values, from which on a failure's value is taken to change by nature
_MOST_MARKS = 60
MARKS = {"passed": ".", "flaky": "~", "failed": "x"}


class Past(msgspec.Struct, frozen=True):
    """One test's visits before the run at hand, oldest first."""

    recent: list[Visit]  # of the last two weeks, on any branch
    line: list[Visit]  # on the way to this commit, as far back as its last pass
    last_green: PastRun | None  # at a commit that this one stands on


class Standing(msgspec.Struct, frozen=True):
    status: Literal["new", "fresh", "long-red", "flaky", "slowing"]
    summary: str
    runs: int = 0  # in the last two weeks
    failed: int = 0
    flaky: int = 0
    is_new_kind: bool = False  # it has failed in that time, but never like this
    last_green: str | None = None
    red_since: datetime | None = None  # of this same failure, where an earlier run had it
    first_red: str | None = None
    outcomes: str = ""  # a sign for each of the latest runs


def standing_of(past: Past, errors: list[Signature], now: float, is_red: bool) -> Standing:
    on_line = {one.run.id for one in past.line}
    # On other branches a red test is most often someone's unfinished work. A retry proves more.
    recent = trends.ran(
        [one for one in past.recent if one.run.id in on_line or one.result.outcome != "failed"]
    )
    if not recent and not trends.ran(past.line):
        return Standing("new", "It has no recorded run before this one.")
    red = trends.red_streak(past.line)
    streak = _same_failure(red, errors)
    episodes = trends.episodes(recent)
    alike = _alike(episodes, errors)
    has_failed = [one for one in recent if one.result.outcome != "passed"]
    is_new_kind = bool(has_failed) and not alike and not streak
    slowing = trends.slowing(recent)
    last_pass = next((one.run for one in reversed(past.line) if one.result.has_passed), None)
    since = f"since {_named(streak[0].run)}" if streak else ""
    status: Literal["fresh", "long-red", "flaky", "slowing"] = "fresh"
    if trends.are_flakes(alike, 2) and not (is_red and len(red) >= _RED_BEYOND_LUCK):
        status = "flaky"
        summary = f"It failed like this and passed again {len(alike)} times in {counted(len(recent), 'run')}."
    elif streak and (len(streak) >= _LONG_RED_RUNS or now - streak[0].run.started >= _LONG_RED_SECONDS):
        status, summary = "long-red", f"It has failed like this in all {len(streak) + 1} runs {since}."
        summary += " No earlier pass is on record." * (last_pass is None)
    elif streak:
        summary = f"It also failed like this in the {counted(len(streak), 'run')} {since}."
    elif red:
        summary = f"It has been red since {_named(red[0].run)}, but with another error."
    else:
        summary = f"It last passed on {_named(last_pass)}." if last_pass else "It passed on other branches."
        if is_new_kind:
            was = "was flaky" if trends.are_flakes(episodes) else "failed"
            summary += f" It {was} before, but never like this, so that excuses nothing."
        elif not has_failed and recent[1:]:
            summary += f" It never failed in the {counted(len(recent), 'run')} of the last two weeks."
    if slowing:
        status = "slowing" if status == "fresh" else status
        summary += f" Its passes slowed from {seconds(slowing.before)} to {seconds(slowing.after)}."
    return Standing(
        status,
        summary,
        len(recent),
        sum(one.result.outcome == "failed" for one in recent),
        sum(one.result.outcome == "flaky" for one in recent),
        is_new_kind,
        past.last_green.commit if past.last_green else None,
        moment(streak[0].run.started) if streak else None,
        streak[0].run.commit if streak else None,
        marks(recent),
    )


def marks(visits: list[Visit]) -> str:
    return "".join(MARKS.get(one.result.outcome, "-") for one in visits[-_MOST_MARKS:])


def _same_failure(red: list[Visit], errors: list[Signature]) -> list[Visit]:
    """The end of the streak that has this failure."""
    start, varying = len(red), _varying(red)
    while start and _fits([red[start - 1]], errors[-1:], varying):
        start -= 1
    return red[start:]


def _alike(episodes: list[trends.Episode], errors: list[Signature]) -> list[trends.Episode]:
    """Those with one of today's errors, if each of today's has been seen."""
    seen = [visit for one in episodes for visit in one.visits]
    varying = _varying(seen)
    if not _fits(seen, errors, varying):
        return []
    return [one for one in episodes if any(_fits(one.visits, [error], varying) for error in errors)]


def _varying(visits: list[Visit]) -> set[str]:
    """The kinds of error whose value was another nearly every time, as with an order number."""
    values: dict[str, list[str]] = {}
    for visit in visits:
        for error in visit.result.errors[:1]:
            values.setdefault(error.kind, []).append(error.exact)
    return {kind for kind, seen in values.items() if len(set(seen)) >= max(_VARIED, 0.75 * len(seen))}


def _fits(visits: list[Visit], errors: list[Signature], varying: set[str]) -> bool:
    known = [error for visit in visits for error in visit.result.errors]
    return bool(errors) and all(
        any(old.exact == new.exact or (old.kind == new.kind and new.kind in varying) for old in known)
        for new in errors
    )


def _named(run: PastRun) -> str:
    return day_of(run.started) + (f" at {run.commit[:8]}" if run.commit else "")
