"""The history for a terminal."""

from itertools import groupby

import click

from truegreen.core.style import joined
from truegreen.core.terminal import terminal_width
from truegreen.core.text import seconds, shorten
from truegreen.history.documents import Metrics, Point, Shown, Trend
from truegreen.history.standing import MARKS
from truegreen.history.views import wording

_COLOURS = {"passed": "green", "flaky": "yellow", "failed": "red"}
_MOST_MARKS = 60
_MOST_ROWS = 30
_LEGEND = ". passed   ~ passed on a retry   x failed   - did not run; the newest is last"


def shown_to_text(shown: Shown, colour: bool) -> str:
    lines, width = [click.style(wording.headline(shown), bold=True)], terminal_width()
    for trend in shown.tests:
        lines += [
            "",
            click.style(str(trend.test), bold=True),
            f"  {wording.about(trend, shown)}",
            f"  {_marks(trend)}",
            *_rows(trend, width),
        ]
    lines += filter(None, [wording.more(shown, "tests")])
    for section, title in wording.SECTIONS.items() if shown.runs and not shown.tests else ():
        lines += ["", click.style(title, bold=True) + ": none" * (not getattr(shown, section))]
        for trend in getattr(shown, section):
            lines += [
                f"  {shorten(str(trend.test), width - 2)}",
                f"    {wording.facts(trend, shown)[section]}",
            ]
            lines += (
                []
                if section == "slowing"
                else [f"    {_marks(trend)}", f"    {shorten(trend.error or '', width - 4)}"]
            )
        lines += [f"  {more}"] if (more := wording.more(shown, section)) else []
    lines += ["", click.style(_LEGEND, dim=True)] * bool(shown.tests or shown.flakiest or shown.longest_red)
    return _finished(lines, colour)


def _marks(trend: Trend) -> str:
    outcomes = (point.outcome for point in trend.timeline[-_MOST_MARKS:])
    return "".join(
        click.style(MARKS.get(one, "-") * len(list(many)), fg=_COLOURS.get(one))
        for one, many in groupby(outcomes)
    )


def _rows(trend: Trend, width: int) -> list[str]:
    """Runs that went alike are told once."""

    def error_of(point: Point) -> str:
        return next((one.error for one in reversed(point.attempts) if one.error), "")

    rows = []
    for (outcome, branch, error), many in groupby(
        trend.timeline, lambda one: (one.outcome, one.branch, error_of(one))
    ):
        first, *rest = many
        took = seconds(first.duration) if first.duration else ""
        start = f"  {first.started:%Y-%m-%d %H:%M}  {(first.commit or '-')[:8]:8}  "
        again = f", and {len(rest):,} more to {rest[-1].started:%m-%d %H:%M}" if rest else ""
        rows.append(
            [
                f"{start}{click.style(outcome.ljust(7), fg=_COLOURS.get(outcome))} {took:>8}  "
                f"{branch or ''}{again}",
                *[f"      {shorten(error, width - 6)}"] * bool(error),
            ]
        )
    skipped = ["  … --format json has the earlier ones"] * (len(rows) > _MOST_ROWS)
    return skipped + [line for row in rows[-_MOST_ROWS:] for line in row]


def metrics_to_text(metrics: Metrics, colour: bool) -> str:
    lines = [click.style(wording.metrics_headline(metrics), bold=True)]
    lines += [
        f"  {name:24}{click.style(f'{value:>8}', bold=True)}  {count:20}  {trend}"
        for name, value, count, trend in wording.metrics_rows(metrics)
    ]
    lines += filter(None, [wording.waiting(metrics)])
    lines += [
        f"  since {one.since:%Y-%m-%d %H:%M}  {one.url}  {shorten(one.title, 70)}"
        for one in metrics.still_red
    ]
    return _finished(lines, colour)


def _finished(lines: list[str], colour: bool) -> str:
    return joined([line.rstrip() for line in lines], colour)
