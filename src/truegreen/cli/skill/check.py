"""`truegreen skill lint` and `audit`."""

import gc

import click

from truegreen.cli.output import fail_on_option, protect_inputs, report_options, write
from truegreen.cli.skill.options import FAILED, answer

_paths = click.argument("paths", metavar="[PATH]...", nargs=-1)
_formats = report_options("text", "json", "markdown", "sarif", "github")


@click.command()
@_paths
@click.option("--fix", is_flag=True, help="First make the repairs that cannot change what a skill means.")
@click.option("--ignore", metavar="RULE", multiple=True, help="Leave out a rule, by id or name.")
@fail_on_option
@_formats
def lint(
    paths: tuple[str, ...], fix: bool, ignore: tuple[str, ...], fail_on: str, form: str, output: str | None
) -> int:
    """Check that skills are valid and well written.

    PATH is a skill or a tree of skills, by default this folder.

    \b
    Example:
      truegreen skill lint .claude/skills --fix
    """
    gc.set_threshold(1_000_000)  # a tree makes many objects and few cycles
    from truegreen.core.finding_views import pinned
    from truegreen.skills.lint import engine
    from truegreen.skills.views import checks

    protect_inputs(output, list(paths))
    report = engine.lint(paths or ["."], [one for many in ignore for one in many.split(",")], fix)
    if form in ("text", "json"):
        answer(report, checks.lint_text, form, output)
    else:
        write(
            checks.lint_markdown(report) if form == "markdown" else pinned(report, form, "skill lint"), output
        )
    return FAILED if report.verdict in ("block", fail_on) else 0


@click.command()
@_paths
@fail_on_option
@_formats
def audit(paths: tuple[str, ...], fail_on: str, form: str, output: str | None) -> int:
    """Say what skills can do, and what in them is suspect. It runs nothing.

    PATH is a skill or a tree of skills, by default this folder.

    \b
    Example:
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
    return FAILED if report.verdict in ("block", fail_on) else 0


COMMANDS = [lint, audit]
