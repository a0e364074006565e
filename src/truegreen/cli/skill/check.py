"""`truegreen skill lint` and `audit`."""

import gc

import click

from truegreen.cli.help import command
from truegreen.cli.options import (
    FINDING_FORMATS,
    fail_on_option,
    ignore_option,
    paths_argument,
    report_options,
)
from truegreen.cli.output import (
    answer,
    exit_code,
    protect_inputs,
    write,
)


@command()
@paths_argument
@click.option("--fix", is_flag=True, help="First make the repairs that cannot change what a skill means.")
@ignore_option
@fail_on_option
@report_options(*FINDING_FORMATS)
def lint(
    paths: tuple[str, ...], fix: bool, ignore: tuple[str, ...], fail_on: str, form: str, output: str | None
) -> int:
    """Check that skills are valid and well written.

    PATH is a skill or a tree of skills, by default this folder.

    Examples:
      truegreen skill lint .claude/skills --fix
    """
    gc.set_threshold(1_000_000)  # a tree makes many objects and few cycles
    from truegreen.core.finding_views import pinned
    from truegreen.skills.lint import engine
    from truegreen.skills.views import checks

    protect_inputs(output, list(paths))
    report = engine.lint(paths or ["."], ignore, fix)
    if form in ("text", "json"):
        answer(report, checks.lint_text, form, output)
    else:
        write(
            checks.lint_markdown(report) if form == "markdown" else pinned(report, form, "skill lint"), output
        )
    return exit_code(report.verdict, fail_on)


@command()
@paths_argument
@fail_on_option
@report_options(*FINDING_FORMATS)
def audit(paths: tuple[str, ...], fail_on: str, form: str, output: str | None) -> int:
    """Say what skills can do, and what in them is suspect.

    PATH is a skill or a tree of skills, by default this folder. It runs nothing in them.

    Examples:
      truegreen skill audit ~/Downloads/deploy-helper
    """
    from truegreen.core.finding_views import pinned
    from truegreen.skills.audit import engine
    from truegreen.skills.views import checks

    protect_inputs(output, list(paths))
    report = engine.audit(paths or ["."])
    if form in ("text", "json"):
        answer(report, checks.audit_text, form, output)
    else:
        report.warnings.append(report.notice)  # SARIF and GitHub's format have no other place for it
        write(
            checks.audit_markdown(report) if form == "markdown" else pinned(report, form, "skill audit"),
            output,
        )
    return exit_code(report.verdict, fail_on)


COMMANDS = [lint, audit]
