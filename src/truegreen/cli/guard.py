"""`truegreen guard`."""

import gc
import sys
from typing import TYPE_CHECKING

import click

from truegreen.cli.help import command
from truegreen.cli.options import (
    FINDING_FORMATS,
    accept_option,
    fail_on_option,
    repo_option,
    report_options,
)
from truegreen.cli.output import (
    exit_code,
    wants_colour,
    warn_of,
    write,
)
from truegreen.core.errors import InputError

if TYPE_CHECKING:
    from truegreen.guard.model import Report

TELL_THE_AGENT = 2


@command()
@repo_option("The git repository. With --head it may be bare.")
@click.option(
    "--base",
    metavar="REV",
    help="Compare with the commit where the change left REV.",
    show_default="the pull request's target in CI, or the default branch",
)
@click.option(
    "--head", metavar="REV", help="Check this commit, with no checkout.", show_default="the working tree"
)
@click.option("--staged", is_flag=True, help="Check what is about to be committed, against HEAD.")
@click.option("--tests-only", is_flag=True, help="Block any change outside the test folders.")
@click.option(
    "--justified-by", metavar="REV", multiple=True, help="The app commit behind a changed expectation."
)
@accept_option("every block drops to review")
@fail_on_option
@click.option(
    "--hook", type=click.Choice(["claude"]), help="Answer a SessionStart or Stop hook, read from stdin."
)
@report_options(*FINDING_FORMATS)
def guard(
    repo: str | None,
    base: str | None,
    head: str | None,
    staged: bool,
    tests_only: bool,
    justified_by: tuple[str, ...],
    accept: str | None,
    fail_on: str,
    hook: str | None,
    form: str,
    output: str | None,
) -> int:
    """Say whether a change weakens the tests.

    It compares what each Playwright or API test does before and after, through helpers, fixtures, data and
    config. It runs none of them, and exits with 1 on a block.

    Examples:
      truegreen guard
      truegreen guard --base main --head my-branch --format markdown
      truegreen guard --justified-by 33ab0393
    """
    if head and staged:
        raise click.UsageError("--head and --staged name two different versions. Pass one.")
    if accept is not None and (hook or not accept.strip()):
        raise click.UsageError("--accept needs a reason, and is for a person: it does not go with --hook.")
    gc.set_threshold(1_000_000)  # following tests makes millions of objects and few cycles
    if hook:
        return _as_hook(repo, base, tests_only)
    from truegreen.guard import engine

    report = engine.guard(engine.Request(repo, base, head, staged, tests_only, justified_by, accept))
    warn_of(report.warnings)
    write(_rendered(report, form, wants_colour(output)), output)
    return exit_code(report.verdict, fail_on)


def _rendered(report: "Report", form: str, colour: bool) -> str | bytes:
    from truegreen.core.annotations import to_github, to_sarif
    from truegreen.core.documents import to_json
    from truegreen.guard.views import markdown, text, wording

    if form in ("json", "sarif"):
        return to_json(report if form == "json" else to_sarif(report, "truegreen guard"))
    if form == "github":
        return to_github(report, f"{wording.headline(report)} {wording.scope(report)}")
    return markdown.to_markdown(report) if form == "markdown" else text.to_text(report, colour)


def _as_hook(repo: str | None, base: str | None, tests_only: bool) -> int:
    import json

    data = sys.stdin.buffer.read()
    try:
        from truegreen.guard import claude_hook, engine

        answer = claude_hook.answer(
            claude_hook.read_event(data), engine.Request(repo, base, tests_only=tests_only)
        )
        for_agent, for_user = answer.for_agent, answer.for_user
    except Exception as error:
        for_agent, for_user = _after_error(data, error)
    if for_user:
        write(json.dumps({"systemMessage": for_user}) + "\n", None)
    if for_agent:
        click.echo(for_agent.encode(errors="replace"), err=True)
    return TELL_THE_AGENT if for_agent else 0


def _after_error(event: bytes, error: Exception) -> tuple[str, str]:
    """Any other exit code would let the agent stop unseen, and blocking for ever would trap it."""
    import re

    from truegreen.core.crash_log import log_crash

    cause = str(error) if isinstance(error, InputError) else f"it met a bug of its own. {log_crash(error)}"
    text = f"truegreen guard could not check whether the tests were weakened: {cause}"
    if re.search(rb'"stop_hook_active":\s*true|"hook_event_name":\s*"SessionStart"', event):
        return "", text
    return f"{text}\nTell the user so, and name each test file that you changed.", ""
