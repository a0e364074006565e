"""`truegreen diagnose`."""

from typing import TYPE_CHECKING

import click

from truegreen.cli.output import protect_inputs, report_options, wants_colour, warn, with_progress, write

if TYPE_CHECKING:
    from truegreen.diagnosis.model import Details, Diagnosis

FORMATS = ("text", "json", "markdown", "html")
_MOST_WARNINGS = 10


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--repo", metavar="DIR", help="The project that holds the tests.  [default: here]")
@click.option("--app-repo", metavar="DIR", help="The app's git checkout, if it is not the tests'.")
@click.option(
    "--base", metavar="REV", help="The last green commit.  [default: the report's, or the merge base]"
)
@report_options(*FORMATS)
def diagnose(
    paths: tuple[str, ...],
    repo: str | None,
    app_repo: str | None,
    base: str | None,
    form: str,
    output: str | None,
) -> None:
    """Say why each test failed: app, test, environment or unknown.

    PATH is a JSON, HTML, blob or JUnit report, a test-results folder, a trace.zip, or a zipped CI artifact
    of any of these. With no PATH, the project's newest run is used.
    """
    from truegreen.diagnosis import engine

    request = engine.Request(list(paths), repo, app_repo, base, with_details=form == "html")
    diagnosis, details = engine.diagnose(request, with_progress)
    protect_inputs(output, [*paths, *diagnosis.inputs])
    show(diagnosis, details, form, output)


def show(diagnosis: "Diagnosis", details: "list[Details | None]", form: str, output: str | None) -> None:
    for warning in diagnosis.warnings[:_MOST_WARNINGS]:
        warn(warning)
    if len(diagnosis.warnings) > _MOST_WARNINGS:
        warn(f"{len(diagnosis.warnings) - _MOST_WARNINGS} more warnings are in --format json.")
    if form == "json":
        from truegreen.core.documents import to_json

        write(to_json(diagnosis), output)
    elif form == "markdown":
        from truegreen.diagnosis.views.markdown import to_markdown

        write(to_markdown(diagnosis), output)
    elif form == "html":
        from truegreen.diagnosis.views.html import to_html

        write(to_html(diagnosis, details), output)
    else:
        from truegreen.diagnosis.views.text import to_text

        write(to_text(diagnosis, wants_colour(output)), output)
