"""`truegreen repair`."""

import click

from truegreen.cli.help import command
from truegreen.cli.options import (
    dry_run_option,
    report_options,
)
from truegreen.cli.output import (
    answer,
    protect_inputs,
    with_progress,
)
from truegreen.cli.publish import fail_if_unfinished
from truegreen.cli.run_options import options_from, run_options
from truegreen.cli.values import DIR


@command()
@run_options
@click.option("--publish", is_flag=True, help="Open or update a pull request, issue or comment for each.")
@dry_run_option("With --publish: show what would be sent, and send nothing.")
@click.option("--handover", type=DIR, help="Leave the proposals here, for `publish` in another job.")
@report_options("text", "json", "markdown")
def repair(
    paths: tuple[str, ...],
    repo: str | None,
    app_repo: str | None,
    base: str | None,
    agent: str | None,
    budget: float | None,
    keep: str | None,
    history: str | None,
    publish: bool,
    dry_run: bool,
    handover: str | None,
    form: str,
    output: str | None,
) -> None:
    """Propose a proven fix, a bug report or a note for each cause.

    It diagnoses the run in PATH as `diagnose --experiment` does. Tests run in a throwaway worktree, and a fix
    gets a branch of its own: your files and your branch stay as they are.

    Examples:
      truegreen repair --base main
      truegreen repair --base main --agent claude --publish
    """
    from truegreen.diagnosis.engine import Request
    from truegreen.repair import engine, views

    if dry_run and not publish:
        raise click.UsageError("--dry-run is for --publish.")
    protect_inputs(output, list(paths))
    request = Request(list(paths), repo, app_repo, base, history=history)
    options = options_from(True, agent, budget, keep)
    result = engine.repair(request, options, with_progress, engine.Sending(publish, dry_run, handover))
    protect_inputs(output, result.inputs)
    answer(result, views.to_text, form, output, views.to_markdown)
    fail_if_unfinished(result.publication)
