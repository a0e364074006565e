"""`truegreen diagnose`."""

from typing import TYPE_CHECKING

import click

from truegreen.cli.help import command
from truegreen.cli.options import (
    report_options,
)
from truegreen.cli.output import (
    protect_inputs,
    wants_colour,
    warn_of,
    with_progress,
    write,
)
from truegreen.cli.run_options import options_from, run_options

if TYPE_CHECKING:
    from truegreen.diagnosis.model import Details, Diagnosis

FORMATS = ("text", "json", "markdown", "html")


@command()
@run_options
@click.option(
    "--experiment", is_flag=True, help="Settle each cause by running its test again, in a worktree."
)
@report_options(*FORMATS)
def diagnose(
    paths: tuple[str, ...],
    repo: str | None,
    app_repo: str | None,
    base: str | None,
    agent: str | None,
    budget: float | None,
    keep: str | None,
    history: str | None,
    experiment: bool,
    form: str,
    output: str | None,
) -> None:
    """Say why each test failed: app, test, environment or unknown.

    PATH is a JSON, HTML, blob or JUnit report, a test-results folder, a trace.zip, or a zipped CI artifact
    of any of these. With no PATH, the project's newest run is used.

    Examples:
      truegreen diagnose --base main
      truegreen diagnose artifact.zip --format html --output report.html
      truegreen diagnose --base main --experiment
    """
    from truegreen.diagnosis import engine

    request = engine.Request(list(paths), repo, app_repo, base, with_details=form == "html", history=history)
    if (budget or keep) and not experiment:
        raise click.UsageError("--budget and --keep are for --experiment.")
    if experiment or agent:
        from truegreen.repair import engine as in_depth

        protect_inputs(output, list(paths))
        diagnosis, details = in_depth.diagnose(
            request, options_from(experiment, agent, budget, keep), with_progress
        )
    else:
        diagnosis, details = engine.diagnose(request, with_progress)
    protect_inputs(output, [*paths, *diagnosis.inputs])
    show(diagnosis, details, form, output)


def show(diagnosis: "Diagnosis", details: "list[Details | None]", form: str, output: str | None) -> None:
    warn_of(diagnosis.warnings)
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
