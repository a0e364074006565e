"""`truegreen cases correct` and `cases promote`."""

from typing import Any, Literal

import click

from truegreen.cli.cases.options import project_option, reading_options, skill_option, version_option
from truegreen.cli.help import command
from truegreen.cli.options import (
    dry_run_option,
    files_argument,
    repo_option,
    report_options,
)
from truegreen.cli.output import (
    answer,
)


@command()
@files_argument
@click.option("--rule", required=True, metavar="NAME", help="The rule's name or id.")
@click.option(
    "--case", "--subject", "subject", required=True, metavar="ID", help="The case, or the requirement."
)
@click.option(
    "--as",
    "verdict",
    required=True,
    type=click.Choice(["wrong", "missed", "right"]),
    help="The finding is wrong, it was missed, or it is right.",
)
@click.option("--row", type=int, metavar="N", help="Its row, where several cases have that id.")
@click.option("--reason", required=True, metavar="TEXT", help="Why. Later reviews show it.")
@click.option(
    "--words", metavar="TEXT", multiple=True, help="Apply the lesson to every case with these words."
)
@click.option("--pattern", metavar="REGEX", help="With --as missed: to every case that matches this.")
@click.option("--by", default="", metavar="NAME", help="Who says so.")
@click.option("--temporary", is_flag=True, help="It holds for this version alone, and is never promoted.")
@reading_options
@project_option
@version_option("Apply this version's layer too.")
@skill_option
@repo_option()
@report_options("text", "json")
def correct(
    rule: str,
    subject: str,
    verdict: Literal["wrong", "missed", "right"],
    row: int | None,
    reason: str,
    words: tuple[str, ...],
    pattern: str | None,
    by: str,
    temporary: bool,
    repo: str | None,
    form: str,
    output: str | None,
    **given: Any,
) -> None:
    """Say that a finding is wrong, right or was missed.

    That changes the next review, and becomes an eval case. Give the files as for the review. With
    --version it goes into that version's layer.

    Examples:
      truegreen cases correct cases.xlsx -r spec.md --case TC-12 \\
        --rule vague-expected-result --as wrong --reason "Normal is a status"
    """
    if temporary and not given["version"]:
        raise click.UsageError("--temporary needs the --version that it ends with.")
    from truegreen.history.project import open_project
    from truegreen.review.engine import Request
    from truegreen.review.layers import correcting
    from truegreen.review.views.learning import corrected_text

    opinion = correcting.Opinion(rule, subject, verdict, reason, by, words, pattern, temporary, row)
    answer(correcting.correct(open_project(repo), Request(**given), opinion), corrected_text, form, output)


@command()
@version_option("The version that has ended.", required=True)
@project_option
@dry_run_option("Say what would move, and move nothing.")
@skill_option
@repo_option()
@report_options("text", "json")
def promote(
    version: str,
    project: str | None,
    dry_run: bool,
    skill: str | None,
    repo: str | None,
    form: str,
    output: str | None,
) -> None:
    """Move what proved right in a version up to the project's layer.

    It says why the rest stays.

    Examples:
      truegreen cases promote --version 2.4 --dry-run
    """
    from truegreen.history.project import open_project
    from truegreen.review.layers import promoting
    from truegreen.review.views.learning import promoted_text

    answer(
        promoting.promote(open_project(repo), project, version, skill, dry_run), promoted_text, form, output
    )


COMMANDS = [correct, promote]
