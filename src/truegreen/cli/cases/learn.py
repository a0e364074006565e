"""`truegreen cases correct` and `cases promote`."""

from typing import Any, Literal

import click

from truegreen.cli.cases.options import layer_options, reading_options, skill_option
from truegreen.cli.output import report_options
from truegreen.cli.skill.options import answer, repo_option


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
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
@click.option("--row", type=int, metavar="N", help="Where several cases have that id.")
@click.option("--reason", required=True, metavar="TEXT", help="Why. Later reviews show it.")
@click.option(
    "--words", metavar="TEXT", multiple=True, help="Apply the lesson to every case with these words."
)
@click.option("--pattern", metavar="REGEX", help="With --as missed: to every case that matches this.")
@click.option("--by", default="", metavar="NAME", help="Who says so.")
@click.option("--temporary", is_flag=True, help="It holds for this version alone, and is never promoted.")
@reading_options
@layer_options
@skill_option
@repo_option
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
    """Record an expert's word on a finding. It changes the next review, and becomes an eval case.

    Give the files as for the review. With --version it goes into that version's layer.

    \b
    Example:
      truegreen cases correct cases.xlsx -r spec.md --case TC-12 --rule vague-expected-result \\
        --as wrong --reason "Normal is the name of a status" --words "status is normal"
    """
    if temporary and not given["version"]:
        raise click.UsageError("--temporary needs the --version that it ends with.")
    from truegreen.history.location import open_project
    from truegreen.review.engine import Request
    from truegreen.review.layers import correcting
    from truegreen.review.views.learning import corrected_text

    opinion = correcting.Opinion(rule, subject, verdict, reason, by, words, pattern, temporary, row)
    answer(correcting.correct(open_project(repo), Request(**given), opinion), corrected_text, form, output)


@click.command()
@click.option("--version", required=True, metavar="NAME", help="The version that has ended.")
@click.option("--project", metavar="ID", help="[default: the configured or the only one]")
@click.option("--dry-run", is_flag=True, help="Only say what would move.")
@skill_option
@repo_option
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
    """Move what proved right in a version up to the project's layer, and say why the rest stays.

    \b
    Example:
      truegreen cases promote --version 2.4 --dry-run
    """
    from truegreen.history.location import open_project
    from truegreen.review.layers import promoting
    from truegreen.review.views.learning import promoted_text

    answer(
        promoting.promote(open_project(repo), project, version, skill, dry_run), promoted_text, form, output
    )


COMMANDS = [correct, promote]
