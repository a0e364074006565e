"""`truegreen api generate`."""

import os
from typing import TYPE_CHECKING

import click

from truegreen.cli.api.options import allow_remote_option, document_argument
from truegreen.cli.help import command
from truegreen.cli.options import (
    dry_run_option,
    repo_option,
    report_options,
)
from truegreen.cli.output import (
    answer,
    protect_inputs,
    styled,
    warn,
)
from truegreen.cli.values import DIR

if TYPE_CHECKING:
    from truegreen.core.api_settings import Framework


@command()
@document_argument
@click.option(
    "--framework",
    type=click.Choice(["playwright", "pytest"]),
    help="What the suite is written for.",
    show_default="that of the project",
)
@click.option("--out", type=DIR, help="The suite's root, above http/ and tests/api/.", show_default="here")
@click.option(
    "--base-url",
    metavar="URL",
    help="Where the API is, unless API_BASE_URL is set.",
    show_default="the document's server",
)
@click.option(
    "--only",
    metavar="WHAT",
    multiple=True,
    help='Only this tag, operationId or pattern, such as "GET /orders*".',
)
@dry_run_option("Say what would be written, and write nothing.")
@allow_remote_option
@repo_option()
@report_options("text", "json")
def generate(
    given: str | None,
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
    """Write clients and tests for an OpenAPI document.

    DOC is a file or an address, and by default `api.document` of truegreen.toml.

    It calls no operation. Run it again to add new ones: a file that was edited is never overwritten. What the
    document cannot tell goes under [api] in truegreen.toml.

    Examples:
      truegreen api generate openapi.yaml --dry-run
      truegreen api generate http://localhost:8000/openapi.json --framework pytest
    """
    from msgspec.structs import replace

    from truegreen.api.document.loading import open_document
    from truegreen.api.generation import engine, view
    from truegreen.api.project import layout_of, open_project

    if output not in (None, "-") and not out and not os.path.splitext(output or "")[1]:
        warn(f"--output {output} is the file for this command's report. The suite's folder is --out.")
    project = open_project(repo)
    document = open_document(project, given, allow_remote)
    protect_inputs(output, list(document.files))
    settings = replace(project.settings, base_url=base_url or project.settings.base_url)
    layout = layout_of(project, framework, out)
    report = engine.generate(document, settings, layout, only, dry_run)
    answer(report, styled(view.to_text), form, output)


COMMANDS = [generate]
