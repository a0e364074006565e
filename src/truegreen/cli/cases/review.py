"""`truegreen cases review`."""

import gc
from typing import TYPE_CHECKING, Any

import click

from truegreen.cli.cases.options import layer_options, reading_options, skill_option
from truegreen.cli.output import (
    fail_on_option,
    format_for,
    protect_inputs,
    report_options,
    wants_colour,
    warn_of,
    write,
)
from truegreen.cli.skill.options import FAILED, repo_option

if TYPE_CHECKING:
    from truegreen.review.model import Outcome

_FORMATS = ("text", "json", "markdown", "html", "xlsx")


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@reading_options
@layer_options
@click.option(
    "--language",
    "--lang",
    type=click.Choice(["en", "zh", "pl"]),
    help="Of the messages.  [default: that of the cases]",
)
@click.option(
    "--agent", metavar="NAME", help="Apply the judgement rules: claude, codex, or the configured one."
)
@click.option(
    "--judged", metavar="FILE", help="An agent's own answer to the judgement rules, to validate and add."
)
@fail_on_option
@skill_option
@repo_option
@report_options(*_FORMATS, by_suffix=True)
def review(fail_on: str, repo: str | None, form: str | None, output: str | None, **given: Any) -> int:
    """Say which rules have no case, which cases prove nothing, and which values nobody defined.

    \b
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

    from truegreen.history.location import open_project
    from truegreen.review import engine

    outcome = engine.review(open_project(repo), engine.Request(**given))
    protect_inputs(output, [source.path for source in outcome.review.sources])
    warn_of(outcome.review.warnings)
    write(_rendered(outcome, form, wants_colour(output)), output)
    return FAILED if outcome.review.verdict in ("block", fail_on) else 0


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
