"""The options that commands of several groups share, so that a flag is spelled and explained once."""

from collections.abc import Callable, Iterable
from typing import Any

import click

from truegreen.cli.values import AGENT, DIR, FILE

Function = Callable[..., Any]
Decorator = Callable[[Function], Function]

FINDING_FORMATS = ("text", "json", "markdown", "sarif", "github")


def together(*options: Decorator) -> Decorator:
    def decorate(function: Function) -> Function:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def report_options(*formats: str, by_suffix: bool = False) -> Decorator:
    return together(
        click.option(
            "--format",
            "form",
            type=click.Choice(formats),
            default=None if by_suffix else "text",
            show_default="by --output's suffix, or text" if by_suffix else None,
            help="The form of the result."
            + " github prints annotations for Actions." * ("github" in formats),
        ),
        click.option("--output", "-o", type=FILE, help="Write the result to this file, and not to stdout."),
    )


def repo_option(help: str = "The project's folder.", default: str = "here") -> Decorator:
    return click.option("--repo", type=DIR, help=help, show_default=default)


def agent_option(purpose: str) -> Decorator:
    return click.option(
        "--agent", type=AGENT, help=f"{purpose}: claude, codex, the configured agent, or none."
    )


def dry_run_option(help: str) -> Decorator:
    return click.option("--dry-run", is_flag=True, help=help)


def accept_option(effect: str) -> Decorator:
    return click.option("--accept", metavar="REASON", help=f"For a person who means it: {effect}.")


def language_option(help: str, default: str) -> Decorator:
    choices = click.Choice(["en", "zh", "pl"])
    return click.option("--language", "--lang", type=choices, help=help, show_default=default)


def _comma_separated(
    context: click.Context, option: click.Parameter, given: Iterable[str]
) -> tuple[str, ...]:
    return tuple(one for many in given for one in many.split(","))


paths_argument = click.argument("paths", type=FILE, nargs=-1, metavar="[PATH]...")
files_argument = click.argument("files", type=FILE, nargs=-1, metavar="FILE...", required=True)
app_repo_option = click.option(
    "--app-repo", type=DIR, help="The app's git checkout, if it is not the tests'."
)
history_option = click.option(
    "--history",
    type=FILE,
    metavar="URL|FILE",
    help="The history: a PostgreSQL address, a SQLite file, or none.",
    show_default=".truegreen/history.sqlite",
)
fail_on_option = click.option(
    "--fail-on",
    type=click.Choice(["block", "review"]),
    default="block",
    help="The verdict from which the exit code is 1.",
)
ignore_option = click.option(
    "--ignore",
    metavar="RULE",
    multiple=True,
    callback=_comma_separated,
    help="Leave out a rule, by id or name. Commas part several.",
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="The encoding of text files, such as gbk.", show_default="detected"
)
