"""`truegreen requirements`."""

from truegreen.cli.help import command
from truegreen.cli.options import encoding_option, files_argument, language_option, report_options
from truegreen.cli.output import format_for, protect_inputs, wants_colour, warn_of, write

_FORMATS = ("text", "json", "markdown")


@command()
@files_argument
@encoding_option
@language_option("The language of the labels.", "that of the document")
@report_options(*_FORMATS, by_suffix=True)
def requirements(
    files: tuple[str, ...], encoding: str | None, language: str | None, form: str | None, output: str | None
) -> None:
    """List the rules in a requirements document, word for word.

    It reads Markdown, text, Word, PDF and spreadsheets. It marks limits that have no value, and rules
    that conflict. `cases review --requirements` takes the JSON as it is.

    Examples:
      truegreen requirements spec.docx
      truegreen requirements spec.docx --output rules.json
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
