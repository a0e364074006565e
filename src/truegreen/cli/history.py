"""`truegreen history`."""

import time
from typing import TYPE_CHECKING

import click

from truegreen.cli.help import group
from truegreen.cli.options import (
    app_repo_option,
    history_option,
    paths_argument,
    repo_option,
    report_options,
)
from truegreen.cli.output import (
    answer,
    protect_inputs,
    warn_of,
    write,
    write_as,
)
from truegreen.cli.values import Count

if TYPE_CHECKING:
    from truegreen.core.classes import Classification
    from truegreen.history.location import Location
    from truegreen.history.project import Project

_CLASSES: "dict[str, Classification]" = {
    "app": "app_regression",
    "test": "test_problem",
    "environment": "environment",
    "unknown": "unknown",
    "app_regression": "app_regression",
    "test_problem": "test_problem",
}
_DAYS = Count(1, 36_500)


def _opened(repo: str | None, given: str | None, output: str | None = None) -> "tuple[Project, Location]":
    from truegreen.history.project import open_project

    project = open_project(repo)
    location = project.needed_history(given)
    protect_inputs(output, [location.path])
    return project, location


@group("history")
def history_group() -> None:
    """Record runs, and see flaky tests and whether the proposals pay.

    Once runs are recorded, diagnose and repair know the last green commit, and what is flaky.

    Examples:
      truegreen history record
      truegreen history show
    """


@history_group.command()
@paths_argument
@repo_option()
@history_option
@app_repo_option
@click.option(
    "--commit", metavar="REV", help="The commit that was tested.", show_default="the report's, or HEAD"
)
@click.option(
    "--branch",
    metavar="NAME",
    help="The branch that was tested.",
    show_default="the report's, CI's, or the current one",
)
@report_options("text", "json")
def record(
    paths: tuple[str, ...],
    repo: str | None,
    history: str | None,
    app_repo: str | None,
    commit: str | None,
    branch: str | None,
    form: str,
    output: str | None,
) -> None:
    """Store a run, green or red.

    PATH is anything that `diagnose` reads. With no PATH, the project's newest run is used.

    Examples:
      truegreen history record
      truegreen history record artifact.zip --commit 33ab0393 --branch main
    """
    from truegreen.history.recording import record_paths
    from truegreen.history.views import wording

    protect_inputs(output, list(paths))
    project, location = _opened(repo, history, output)
    recorded = record_paths(list(paths), project, location, app_repo, commit, branch)
    answer(recorded, lambda one, _: f"{wording.recorded(one)}\n", form, output)


@history_group.command()
@click.argument("test", required=False)
@repo_option()
@history_option
@click.option(
    "--branch",
    metavar="NAME",
    help="Show only this branch.",
    show_default="main or master for the overview, all for a test",
)
@click.option(
    "--days", type=_DAYS, default=14, metavar="N", help="The days to show, back from the newest run."
)
@click.option("--limit", type=Count(1), default=10, metavar="N", help="The most tests in each list.")
@report_options("text", "json", "html")
def show(
    test: str | None,
    repo: str | None,
    history: str | None,
    branch: str | None,
    days: int,
    limit: int,
    form: str,
    output: str | None,
) -> None:
    """Show the flakiest, longest-red and slowing tests, or one test.

    TEST is a title, or a part of a title, file or project. It gets its timeline.

    Examples:
      truegreen history show "adds tax"
      truegreen history show --days 30 --format html --output history.html
    """
    from truegreen.history import showing
    from truegreen.history.views import text

    shown = showing.show(_opened(repo, history, output)[1], test, branch, days, limit)
    warn_of(shown.warnings)
    if form == "html":
        from truegreen.history.views.html import to_html

        write(to_html(shown), output)
    else:
        write_as(shown, text.shown_to_text, form, output)


@history_group.command()
@repo_option()
@history_option
@click.option(
    "--days", type=_DAYS, default=30, metavar="N", help="The days to count, back from the latest outcome."
)
@report_options("text", "json", "markdown")
def metrics(repo: str | None, history: str | None, days: int, form: str, output: str | None) -> None:
    """Say whether the proposals pay.

    It gives the share merged unedited, the diagnoses found wrong, and the time from red to green. It reads
    the outcomes back from the forge, and stores them with any corrections.

    Examples:
      truegreen history metrics --days 90 --format markdown
    """
    from truegreen.history.metrics import metrics as measure
    from truegreen.history.views import markdown, text

    measured = measure(*_opened(repo, history, output), days)
    answer(measured, text.metrics_to_text, form, output, markdown.metrics_to_markdown)


@history_group.command()
@click.argument("target")
@click.option(
    "--to",
    type=click.Choice(list(_CLASSES)),
    metavar="app|test|environment|unknown",
    help="What it really was.",
)
@click.option("--reason", default="", metavar="TEXT", help="Why. It is cited when the failure returns.")
@click.option(
    "--third-party", default="", metavar="HOST", help="Also add a rule: this host is a third party."
)
@click.option("--own-host", default="", metavar="HOST", help="Also add a rule: this host is the app's own.")
@click.option(
    "--rule", default="", metavar="WORDS", help="Also add a rule: an error with these words has that class."
)
@repo_option()
@history_option
def correct(
    target: str,
    to: str | None,
    reason: str,
    third_party: str,
    own_host: str,
    rule: str,
    repo: str | None,
    history: str | None,
) -> None:
    """Say that a diagnosis was wrong, so that the mistake happens once.

    TARGET is the number or address of truegreen's issue or pull request, or the title of a test whose
    failure is recorded. Rules go into truegreen.toml.

    Examples:
      truegreen history correct 12 --to app --reason "The id must stay"
      truegreen history correct 12 --third-party pay.shop.example
    """
    from truegreen.history import correcting

    to = to or ("environment" if third_party else "app" if own_host else None)
    if to is None:
        raise click.UsageError("Say what it was with --to app, test or environment, or else --to unknown.")
    request = correcting.Request(target.strip(), _CLASSES[to], reason, third_party, own_host, rule)
    write("\n".join(correcting.correct(request, *_opened(repo, history))) + "\n", None)


@history_group.command()
@click.option("--keep-days", type=_DAYS, required=True, metavar="N", help="Keep the runs of this many days.")
@repo_option()
@history_option
def prune(keep_days: int, repo: str | None, history: str | None) -> None:
    """Delete old runs. Proposals and corrections stay.

    Examples:
      truegreen history prune --keep-days 90
    """
    from truegreen.core.text import counted
    from truegreen.core.times import DAY
    from truegreen.history import recording

    gone, left = recording.prune(_opened(repo, history)[1], time.time() - keep_days * DAY)
    write(f"Deleted {counted(gone, 'run')}, and kept {left:,}.\n", None)
