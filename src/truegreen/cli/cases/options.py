"""What several `cases` commands take."""

import click

from truegreen.cli.output import Command

skill_option = click.option(
    "--skill",
    metavar="DIR",
    help="The copy of test-case-review to run on.  [default: the project's installed one, or ours]",
)


def reading_options(command: Command) -> Command:
    options = (
        click.option(
            "--requirements",
            "-r",
            metavar="FILE",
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
        click.option("--encoding", metavar="NAME", help="Of text files, such as gbk.  [default: detected]"),
    )
    for option in reversed(options):
        command = option(command)
    return command


def layer_options(command: Command) -> Command:
    command = click.option("--version", metavar="NAME", help="Add this version's layer.")(command)
    return click.option(
        "--project", metavar="ID", help="Whose layer applies.  [default: the configured or the only one]"
    )(command)
