"""`truegreen requirements`."""

import click

from truegreen.cli.output import format_for, protect_inputs, report_options, wants_colour, warn_of, write

_FORMATS = ("text", "json", "markdown")


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--encoding", metavar="NAME", help="Of text files, such as gbk.  [default: detected]")
@click.option(
    "--language",
    "--lang",
    type=click.Choice(["en", "zh", "pl"]),
    help="Of the labels.  [default: that of the document]",
)
@report_options(*_FORMATS, by_suffix=True)
def requirements(
    files: tuple[str, ...], encoding: str | None, language: str | None, form: str | None, output: str | None
) -> None:
    """List the rules in a requirements document, word for word.

    Reads Markdown, text, Word, PDF and spreadsheets. It marks limits that have no value, and rules that
    conflict. `cases review --requirements` takes the JSON as it is.

    \b
    Example:
      truegreen requirements spec.docx --format json --output rules.json
    """
    from typing import cast

    from truegreen.core.documents import to_json
    from truegreen.review.language.words import language_of
    from truegreen.review.model import Language
    from truegreen.review.requirements.engine import list_requirements

    form = format_for(form, output, _FORMATS)
    protect_inputs(output, list(files))
    document = list_requirements(files, encoding)
    warn_of(document.warnings)
    if form == "json":
        write(to_json(document), output)
        return
    from truegreen.review.views.requirements import to_markdown, to_text

    spoken = cast(Language, language or language_of(" ".join(one.text for one in document.requirements)))
    write(
        to_markdown(document, spoken)
        if form == "markdown"
        else to_text(document, spoken, wants_colour(output)),
        output,
    )
