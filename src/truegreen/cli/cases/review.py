"""`truegreen cases review`."""

import gc
from typing import TYPE_CHECKING, Any

import click

from truegreen.cli.cases.options import project_option, reading_options, skill_option, version_option
from truegreen.cli.help import command
from truegreen.cli.options import (
    agent_option,
    fail_on_option,
    files_argument,
    language_option,
    repo_option,
    report_options,
)
from truegreen.cli.output import (
    exit_code,
    format_for,
    protect_inputs,
    wants_colour,
    warn_of,
    write,
)
from truegreen.cli.values import FILE

if TYPE_CHECKING:
    from truegreen.review.model import Outcome

_FORMATS = ("text", "json", "markdown", "html", "xlsx")


@command()
@files_argument
@reading_options
@project_option
@version_option("Apply this version's layer too.")
@language_option("The language of findings and labels.", "that of the cases")
@agent_option("Who applies the judgement rules")
@click.option(
    "--judged", type=FILE, help="An agent's own answer to the judgement rules, to validate and add."
)
@fail_on_option
@skill_option
@repo_option()
@report_options(*_FORMATS, by_suffix=True)
def review(fail_on: str, repo: str | None, form: str | None, output: str | None, **given: Any) -> int:
    """Say which rules have no case, and which cases prove nothing.

    FILE is an export of a test management tool, a sheet, a mind map, Gherkin, Markdown or Word, or a folder
    of them. It exits with 1 on an error.

    Examples:
      truegreen cases review cases.xlsx --requirements spec.docx
      truegreen cases review features/ -r spec.md --language pl -o review.xlsx
    """
    form = format_for(form, output, _FORMATS)
    if form == "xlsx" and not output:
        raise click.UsageError("A workbook needs a file. Pass --output review.xlsx.")
    if given["agent"] and given["judged"]:
        raise click.UsageError("--agent and --judged both answer the judgement rules. Pass one.")
    protect_inputs(output, [*given["files"], *given["requirements"], *filter(None, [given["judged"]])])
    gc.set_threshold(1_000_000)  # a large suite makes millions of objects and few cycles

    from truegreen.history.project import open_project
    from truegreen.review import engine

    outcome = engine.review(open_project(repo), engine.Request(**given))
    protect_inputs(output, [source.path for source in outcome.review.sources])
    warn_of(outcome.review.warnings)
    write(_rendered(outcome, form, wants_colour(output)), output)
    return exit_code(outcome.review.verdict, fail_on)


def _rendered(outcome: "Outcome", form: str, colour: bool) -> str | bytes:
    if form == "json":
        from truegreen.core.documents import to_json

        return to_json(outcome.review)
    if form == "xlsx":
        from truegreen.review.views.workbook import to_workbook

        return to_workbook(outcome)
    if form == "html":
        from truegreen.review.views.html import to_html

        return to_html(outcome)
    from truegreen.review.views import markdown, text

    return (
        markdown.to_markdown(outcome.review) if form == "markdown" else text.to_text(outcome.review, colour)
    )


COMMANDS = [review]
