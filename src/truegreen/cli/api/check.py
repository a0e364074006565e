"""`truegreen api check`."""

import gc

import click

from truegreen.cli.api.options import allow_remote_option, repo_option
from truegreen.cli.output import fail_on_option, protect_inputs, report_options, wants_colour, warn_of, write


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option(
    "--document", metavar="FILE|URL", help="Compare the expected statuses with it.  [default: api.document]"
)
@click.option("--ignore", metavar="RULE", multiple=True, help="Leave out a rule, by id or name.")
@allow_remote_option
@repo_option
@fail_on_option
@report_options("text", "json", "markdown", "sarif", "github")
def check(
    paths: tuple[str, ...],
    document: str | None,
    ignore: tuple[str, ...],
    allow_remote: tuple[str, ...],
    repo: str | None,
    fail_on: str,
    form: str,
    output: str | None,
) -> int:
    """Hold API tests to their conventions. It runs none of them.

    PATH is a file or folder of Playwright or pytest tests, by default the project's folder of specs.
    [api] in truegreen.toml sets the folders, names and limits.

    \b
    Example:
      truegreen api check tests/api --document openapi.yaml
    """
    gc.set_threshold(100_000)  # following tests makes many objects and few cycles
    from truegreen.api.checking import engine
    from truegreen.core import finding_views as views
    from truegreen.core.documents import to_json
    from truegreen.core.style import joined, marked

    protect_inputs(output, [*paths, *filter(None, [document])])
    ignored = tuple(one for many in ignore for one in many.split(","))
    report = engine.check(engine.Request(paths, repo, document, allow_remote, ignored))
    warn_of(report.warnings)
    if form == "text":
        lines = [marked(report.verdict, views.headline(report)), *views.finding_lines(report)]
        write(joined(lines, wants_colour(output)), output)
    elif form == "markdown":
        write("\n\n".join(views.markdown_parts(report, "api check")) + "\n", output)
    else:
        write(to_json(report) if form == "json" else views.pinned(report, form, "api check"), output)
    return int(report.verdict in ("block", fail_on))


COMMANDS = [check]
