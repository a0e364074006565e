"""`truegreen init`."""

from typing import Literal

import click

from truegreen.cli.help import command
from truegreen.cli.options import dry_run_option, repo_option, report_options
from truegreen.cli.output import confirm, has_person, wants_colour, warn_of, write, write_as
from truegreen.cli.values import FILE, Count


@command()
@repo_option("The suite's folder, where the repository has several.")
@click.option(
    "--ci",
    type=click.Choice(["github", "gitlab"]),
    help="The CI to write a workflow for.",
    show_default="as the remote or the files show",
)
@click.option(
    "--shards", type=Count(1, 200), default=1, metavar="N", help="Split a Playwright Test suite over N jobs."
)
@click.option(
    "--agent",
    type=click.Choice(["claude", "codex"]),
    help="Let the diagnosing job install this agent, pinned, and ask it.",
)
@click.option("--config", type=FILE, help="The Playwright config, if it has an unusual name.")
@click.option("--hooks", is_flag=True, help="Add the guard as a pre-commit hook and a Claude Code hook.")
@click.option("--skills", is_flag=True, help="Install our skills for Claude Code and Codex.")
@click.option(
    "--source",
    metavar="URL@COMMIT",
    help="Where CI gets truegreen.",
    show_default="the git address and commit that this one came from",
)
@click.option("--apply-edits", is_flag=True, help="Make the edits that it offers for existing files.")
@dry_run_option("Show all that would be written, and write nothing.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask on a terminal.")
@report_options("text", "json")
def init(
    repo: str | None,
    ci: Literal["github", "gitlab"] | None,
    shards: int,
    agent: str | None,
    config: str | None,
    hooks: bool,
    skills: bool,
    source: str | None,
    apply_edits: bool,
    dry_run: bool,
    yes: bool,
    form: str,
    output: str | None,
) -> None:
    """Set up GitHub Actions or GitLab CI for a project.

    The workflow runs the tests, records each run, diagnoses and publishes after red, and guards pull
    requests. init creates new files, and only offers edits to existing ones. On a terminal it asks first.

    Examples:
      truegreen init --dry-run
      truegreen init --ci github --apply-edits --hooks --skills
    """
    from truegreen.history.project import open_project
    from truegreen.setup import engine, views

    project = open_project(repo)
    request = engine.Request(ci, shards, agent, hooks, source, apply_edits, config, skills)
    outcome = engine.plan(project, request)
    warn_of(outcome.warnings)
    if outcome.has_work() and form == "text" and has_person() and not (dry_run or yes):
        write(views.to_text(outcome, wants_colour(), in_full=True), None)
        if not confirm("Write these files?", default=True):
            return
    if not dry_run:
        engine.carry_out(project, outcome)
    write_as(outcome, lambda one, colour: views.to_text(one, colour, dry_run), form, output)
