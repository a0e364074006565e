"""`history metrics`: does it pay? Three numbers, each against as many days before."""

from collections.abc import Callable, Iterable
from statistics import fmean, median
from typing import Literal

from truegreen.core.times import DAY, moment
from truegreen.forges.model import ForgeError
from truegreen.history.corrections import Correction, corrections_for
from truegreen.history.database import reading
from truegreen.history.documents import Figure, Metrics, StillRed, heading
from truegreen.history.location import Location
from truegreen.history.project import Project
from truegreen.history.reviews import Review, forge_of, read_back, reviews_in

Sample = tuple[float, float]  # when it was decided, and its value


def metrics(project: Project, location: Location, days: int) -> Metrics:
    warnings = []
    try:
        read_back(forge_of(project), location)
    except ForgeError as error:
        warnings.append(f"The forge was not read, so only what is stored counts. {error}")
    with reading(location) as db:
        return measured(reviews_in(db) if db else [], corrections_for(db) if db else [], days, warnings)


def measured(reviews: list[Review], corrections: list[Correction], days: int, warnings: list[str]) -> Metrics:
    wrong = {one.subject: one.made_at for one in corrections}
    decided = [(one, one.closed_at) for one in reviews if one.closed_at]
    merged = [
        (at, float(one.state == "merged" and not one.is_edited)) for one, at in decided if one.kind == "fix"
    ]
    judged = [(at, 0.0) for one, at in decided if one.url not in wrong] + [(at, 1.0) for at in wrong.values()]
    # A note's tests often turn green with nobody's help.
    mended = [one for one in reviews if one.kind != "note"]
    spans = [
        (one.red_at, min(max(one.opened_at, one.red_at), one.green_at), one.green_at)
        for one in mended
        if one.green_at
    ]
    until = max((at for at, _ in [*judged, *((green, 0) for _, _, green in spans)]), default=None)

    def figure(
        samples: Iterable[Sample], average: Callable[[list[float]], float], more_is_better: bool = False
    ) -> Figure:
        ages = [((until or 0) - at, value) for at, value in samples]
        periods = [[value for age, value in ages if age // (days * DAY) == back] for back in (0, 1)]
        now, before = (round(average(values), 4) if values else None for values in periods)
        trend: Literal["better", "worse", "same"] | None = None
        if now is not None and before is not None:
            trend = "same" if now == before else "better" if (now > before) == more_is_better else "worse"
        return Figure(now, len(periods[0]), before, len(periods[1]), trend)

    return Metrics(
        *heading(warnings),
        moment(max(until - days * DAY, 0)) if until else None,
        moment(until) if until else None,
        figure(merged, fmean, more_is_better=True),
        figure(judged, fmean),
        figure(((green, green - red) for red, _, green in spans), median),
        figure(((green, opened - red) for red, opened, green in spans), median),
        figure(((green, green - opened) for _, opened, green in spans), median),
        sum(one.state == "open" for one in reviews),
        [
            StillRed(one.url, one.kind, one.title, moment(one.red_at))
            for one in mended
            if one.state == "open" and not one.green_at
        ],
    )
