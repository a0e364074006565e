"""`truegreen api coverage`."""

from typing import TYPE_CHECKING

import click

from truegreen.cli.api.options import allow_remote_option
from truegreen.cli.help import Command as Documented
from truegreen.cli.options import (
    repo_option,
    report_options,
)
from truegreen.cli.output import (
    format_for,
    protect_inputs,
    styled,
    tell,
    warn,
    warn_of,
    write,
    write_as,
)
from truegreen.cli.values import FILE, Amount, Count

if TYPE_CHECKING:
    from truegreen.api.coverage.model import Coverage

_FORMATS = ("text", "json", "html")
_COMMAND = "truegreen.command"
_VARIABLE = "API_BASE_URL"


class _WithCommand(Documented):
    """click would join what follows `--` to the paths before it."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if "--" in args:
            at = args.index("--")
            args, ctx.meta[_COMMAND] = args[:at], args[at + 1 :]
        return super().parse_args(ctx, args)


@click.command(cls=_WithCommand)
@click.argument("paths", type=FILE, metavar="[DOC] [RUN...] [-- COMMAND...]", nargs=-1)
@click.option(
    "--base-url",
    "base_urls",
    metavar="URL",
    multiple=True,
    help="Where the API is.",
    show_default="found in the run",
)
@click.option(
    "--variable",
    metavar="NAME",
    default=_VARIABLE,
    help="The variable in which COMMAND reads that address.",
)
@click.option("--timeout", type=Count(1), metavar="SECONDS", default=3600, help="The time for COMMAND.")
@click.option(
    "--fail-under",
    type=Amount(0, 100),
    metavar="PERCENT",
    default=0,
    help="Exit 1 if fewer operations are tested.",
)
@click.option("--fail-on-departure", is_flag=True, help="Exit 1 if the API departs from its document.")
@click.option("--all", "everything", is_flag=True, help="Leave nothing out of the text.")
@repo_option()
@allow_remote_option
@report_options(*_FORMATS, by_suffix=True)
@click.pass_context
def coverage(
    context: click.Context,
    /,
    paths: tuple[str, ...],
    base_urls: tuple[str, ...],
    variable: str,
    timeout: int,
    fail_under: float,
    fail_on_departure: bool,
    everything: bool,
    repo: str | None,
    allow_remote: tuple[str, ...],
    form: str | None,
    output: str | None,
) -> int:
    """Say what a run exercised, and where the API departs from its document.

    RUN is a Playwright run with traces, a HAR file, or a generated suite's log, which is the default. Any
    other suite can be given as a COMMAND: it runs behind a recording proxy, whose address it must take from
    API_BASE_URL. DOC is by default `api.document` of truegreen.toml.

    Examples:
      truegreen api coverage openapi.yaml test-results -o coverage.html
      truegreen api coverage http://localhost:8000/openapi.json -- pytest tests/api
    """
    from truegreen.api.coverage.engine import measure
    from truegreen.api.coverage.traffic.gathering import gather, is_run
    from truegreen.api.coverage.traffic.model import Credentials
    from truegreen.api.document.loading import open_document
    from truegreen.api.project import open_project

    form, words = format_for(form, output, _FORMATS), context.meta.get(_COMMAND)
    given, runs = (paths[0], paths[1:]) if paths and not is_run(paths[0]) else (None, paths)
    _check(runs, words, base_urls, variable)
    project = open_project(repo)
    document = open_document(project, given, allow_remote)
    protect_inputs(output, [*document.files, *runs])
    if words:
        from truegreen.api.coverage.traffic.recording import Command, record, target_of

        target = target_of(document, project, next(iter(base_urls), None), variable)
        command = Command(words, variable, timeout)
        traffic, base_urls = record(command, target, project, Credentials(document), tell), (target,)
    else:
        traffic = gather(runs, project, Credentials(document))
    protect_inputs(output, traffic.files)
    result = measure(document, project.settings, traffic, base_urls)
    warn_of(result.warnings)
    _print(result, form, output, everything)
    return _exit_code(result, fail_under, fail_on_departure)


def _check(runs: tuple[str, ...], words: list[str] | None, base_urls: tuple[str, ...], variable: str) -> None:
    from truegreen.core.addresses import is_url, origin

    if words == []:
        raise click.UsageError("Give the command after --, as in: -- pytest tests/api")
    if words and runs:
        raise click.UsageError("Give a run or a command, not both.")
    if words and len(base_urls) > 1:
        raise click.UsageError("A command runs against one --base-url.")
    if not all(is_url(one) and origin(one)[1] for one in base_urls):
        raise click.UsageError("--base-url takes an address, such as http://localhost:8000/api.")
    if not variable or "=" in variable:
        raise click.UsageError(f"--variable takes a name alone, such as {_VARIABLE}.")


def _print(result: "Coverage", form: str, output: str | None, everything: bool) -> None:
    from truegreen.api.coverage.views import text, wording

    if form == "html":
        from truegreen.api.coverage.views.html import to_html

        write(to_html(result), output)
    else:
        write_as(result, styled(lambda one: text.to_text(one, everything)), form, output)
    if output not in (None, "-"):
        tell(f"{wording.headline(result)}. Wrote {output}.")


def _exit_code(result: "Coverage", fail_under: float, fail_on_departure: bool) -> int:
    """A measured suite that is red stays red."""
    is_under = 100 * result.totals.operations_tested < fail_under * result.document.operations
    if is_under:
        warn(f"Fewer than {fail_under:g}% of the operations are tested.", "error")
    return int(is_under or bool(result.command_exit_code) or (fail_on_departure and bool(result.departures)))


COMMANDS = [coverage]
