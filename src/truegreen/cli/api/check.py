"""`truegreen api check`."""

import gc

import click

from truegreen.cli.api.options import allow_remote_option
from truegreen.cli.help import command
from truegreen.cli.options import (
    FINDING_FORMATS,
    fail_on_option,
    ignore_option,
    paths_argument,
    repo_option,
    report_options,
)
from truegreen.cli.output import (
    exit_code,
    protect_inputs,
    wants_colour,
    warn_of,
    write,
)
from truegreen.cli.values import FILE


@command()
@paths_argument
@click.option(
    "--document",
    type=FILE,
    metavar="FILE|URL",
    help="Compare the expected statuses with this OpenAPI document.",
    show_default="`document` under [api]",
)
@ignore_option
@allow_remote_option
@repo_option()
@fail_on_option
@report_options(*FINDING_FORMATS)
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

    PATH is a file or folder of Playwright or pytest tests, by default the project's folder of specs. The
    clients and helpers that they import are checked too. [api] in truegreen.toml sets the conventions.

    Examples:
      truegreen api check tests/api --document openapi.yaml
    """
    from truegreen.core.addresses import is_url

    if any(map(is_url, paths)):
        raise click.UsageError(
            "PATH is a file or folder of tests. Give the OpenAPI document with --document."
        )
    gc.set_threshold(100_000)  # following tests makes many objects and few cycles
    from truegreen.api.checking import engine
    from truegreen.core import finding_views as views
    from truegreen.core.documents import to_json
    from truegreen.core.style import joined, marked

    protect_inputs(output, [*paths, *filter(None, [document])])
    report = engine.check(engine.Request(paths, repo, document, allow_remote, ignore))
    warn_of(report.warnings)
    if form == "text":
        lines = [marked(report.verdict, views.headline(report)), *views.finding_lines(report)]
        write(joined(lines, wants_colour(output)), output)
    elif form == "markdown":
        write("\n\n".join(views.markdown_parts(report, "api check")) + "\n", output)
    else:
        write(to_json(report) if form == "json" else views.pinned(report, form, "api check"), output)
    return exit_code(report.verdict, fail_on)


COMMANDS = [check]
