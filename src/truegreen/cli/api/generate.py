"""`truegreen api generate`."""

from typing import TYPE_CHECKING

import click

from truegreen.cli.api.options import allow_remote_option, print_result, repo_option
from truegreen.cli.output import protect_inputs, report_options, warn_of

if TYPE_CHECKING:
    from truegreen.core.api_settings import Framework


@click.command()
@click.argument("source", metavar="[DOC]", required=False)
@click.option(
    "--framework", type=click.Choice(["playwright", "pytest"]), help="[default: that of the project]"
)
@click.option("--out", metavar="DIR", help="The suite's root, above http/ and tests/api/.  [default: here]")
@click.option(
    "--base-url", metavar="URL", help="Unless API_BASE_URL is set.  [default: the document's server]"
)
@click.option(
    "--only",
    metavar="WHAT",
    multiple=True,
    help='Only this tag, operationId or pattern, such as "GET /orders*".',
)
@click.option("--dry-run", is_flag=True, help="Tell what would be written, and write nothing.")
@allow_remote_option
@repo_option
@report_options("text", "json")
def generate(
    source: str | None,
    framework: "Framework | None",
    out: str | None,
    base_url: str | None,
    only: tuple[str, ...],
    dry_run: bool,
    allow_remote: tuple[str, ...],
    repo: str | None,
    form: str,
    output: str | None,
) -> None:
    """Write clients and tests for an OpenAPI document, a file or a URL.

    It calls no operation. Run it again to add new ones: a file that was edited is never overwritten. What the
    document cannot tell goes under [api] in truegreen.toml.

    \b
    Example:
      truegreen api generate http://localhost:8000/openapi.json --framework pytest
    """
    from msgspec.structs import replace

    from truegreen.api.document.loading import open_document
    from truegreen.api.generation import engine, view
    from truegreen.api.project import layout_of, open_project

    project = open_project(repo)
    document = open_document(project, source, allow_remote)
    protect_inputs(output, list(document.files))
    settings = replace(project.settings, base_url=base_url or project.settings.base_url)
    layout = layout_of(project, framework, out)
    report = engine.generate(document, settings, layout, only, dry_run)
    warn_of(report.warnings)
    print_result(report, view.to_text, form, output)


COMMANDS = [generate]
