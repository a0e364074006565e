"""The history as one self-contained page. Its plots are SVG, and it runs no script."""

from collections.abc import Sequence
from importlib.resources import files

import msgspec

from truegreen.core.pages import render
from truegreen.core.text import seconds
from truegreen.history.documents import Point, RunSummary, Shown, Trend
from truegreen.history.views import wording

_UNTIMED = 25  # percent; the height of a result with no duration
_LOWEST = 4  # so that a quick failure can still be seen


class Bar(msgspec.Struct, frozen=True):
    """In percent of the plot."""

    x: float
    width: float
    height: float
    tone: str
    tip: str


class Plot(msgspec.Struct, frozen=True):
    bars: list[Bar]
    top: str  # what the full height stands for
    first: str
    last: str


def to_html(shown: Shown) -> str:
    return render(
        files("truegreen.history.views"),
        "history",
        shown=shown,
        wording=wording,
        seconds=seconds,
        runs_plot=_of_runs(shown.runs) if shown.runs else None,
        plot_of=_of_a_test,
    )


def _of_runs(runs: list[RunSummary]) -> Plot:
    top = max(1, *(run.failed + run.flaky for run in runs))
    rows = [
        (
            max(100 * (run.failed + run.flaky) / top, 100 * run.is_broken),
            "failed" if not run.is_green else "flaky" if run.flaky else "passed",
            f"{_when(run)}: {run.passed} passed, {run.failed} failed, {run.flaky} flaky",
        )
        for run in runs
    ]
    return _plot(rows, f"{top:,} failed or flaky", runs[0], runs[-1])


def _of_a_test(trend: Trend) -> Plot | None:
    points = trend.timeline
    top = max((point.duration or 0 for point in points), default=0)
    rows = [
        (
            100 * point.duration / top if point.duration else _UNTIMED,
            point.outcome,
            f"{_when(point)}: {point.outcome}" + (f" in {seconds(point.duration)}" if point.duration else ""),
        )
        for point in points
    ]
    return _plot(rows, seconds(top) if top else "", points[0], points[-1]) if points else None


def _plot(
    rows: Sequence[tuple[float, str, str]], top: str, first: Point | RunSummary, last: Point | RunSummary
) -> Plot:
    step = 100 / len(rows)
    width = min(step * 0.8, 3)
    bars = [
        Bar(
            round(at * step + (step - width) / 2, 3),
            round(width, 3),
            round(max(height, _LOWEST), 1),
            tone,
            tip,
        )
        for at, (height, tone, tip) in enumerate(rows)
    ]
    return Plot(bars, top, f"{first.started:%Y-%m-%d}", f"{last.started:%Y-%m-%d}")


def _when(point: Point | RunSummary) -> str:
    return f"{point.started:%Y-%m-%d %H:%M} {(point.commit or '')[:8]} {point.branch or ''}".strip()
