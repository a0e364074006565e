"""`truegreen init`."""

import sys
from typing import Literal

import click

from truegreen.cli.output import report_options, wants_colour, warn_of, write


@click.command()
@click.option("--repo", metavar="DIR", help="The project that holds the tests.  [default: here]")
@click.option(
    "--ci", type=click.Choice(["github", "gitlab"]), help="[default: as the remote or the files show]"
)
@click.option(
    "--shards", type=click.IntRange(1, 200), default=1, metavar="N", help="Split the tests over N jobs."
)
@click.option(
    "--agent", type=click.Choice(["claude", "codex"]), help="Let the diagnosing job ask this agent."
)
@click.option("--config", metavar="FILE", help="The Playwright config, if it has an unusual name.")
@click.option("--hooks", is_flag=True, help="Add the guard as a pre-commit hook and a Claude Code hook.")
@click.option("--skills", is_flag=True, help="Install our skills for Claude Code and Codex.")
@click.option(
    "--source", metavar="URL@COMMIT", help="Where CI gets truegreen.  [default: where this one came from]"
)
@click.option("--apply-edits", is_flag=True, help="Make the edits that it offers for existing files.")
@click.option("--dry-run", is_flag=True, help="Show all that it would write, and write nothing.")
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
    """Set up CI: run the tests, record each run, diagnose and publish after red, and guard pull requests.

    It creates new files, and only offers edits to existing ones. On a terminal it shows them and asks first.
    """
    from truegreen.core.documents import to_json
    from truegreen.history.location import open_project
    from truegreen.setup import engine, views

    project = open_project(repo)
    request = engine.Request(ci, shards, agent, hooks, source, apply_edits, config, skills)
    outcome = engine.plan(project, request)
    warn_of(outcome.warnings)
    has_person = form == "text" and sys.stdin.isatty() and sys.stdout.isatty()
    if outcome.has_work() and has_person and not (dry_run or yes):
        write(views.to_text(outcome, wants_colour(), in_full=True), None)
        if not click.confirm("\nWrite these files?", default=True):
            return
    if not dry_run:
        engine.carry_out(project, outcome)
    write(
        to_json(outcome) if form == "json" else views.to_text(outcome, wants_colour(output), dry_run), output
    )
