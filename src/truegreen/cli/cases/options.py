"""What several `cases` commands take."""

import click

from truegreen.cli.options import (
    Decorator,
    encoding_option,
    together,
)
from truegreen.cli.values import DIR, FILE

skill_option = click.option(
    "--skill",
    type=DIR,
    help="The copy of test-case-review to run on.",
    show_default="the project's installed one, or ours",
)


reading_options = together(
    click.option(
        "--requirements",
        "-r",
        type=FILE,
        multiple=True,
        help="A requirements document, or the JSON that `truegreen requirements` made of it.",
    ),
    click.option(
        "--map",
        "mapping",
        metavar="PART=COLUMN",
        multiple=True,
        help="Take this column, by header or letter, for a part of the case, as in expected=F.",
    ),
    click.option("--sheet", "sheets", metavar="NAME", multiple=True, help="Read only this sheet."),
    encoding_option,
)


def version_option(help: str, required: bool = False) -> Decorator:
    return click.option("--version", metavar="NAME", required=required, help=help)


project_option = click.option(
    "--project",
    metavar="ID",
    help="The project whose layers apply.",
    show_default="the configured or the only one",
)
