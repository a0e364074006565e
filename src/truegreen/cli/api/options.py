"""What several `api` commands take, and how they print."""

from collections.abc import Callable
from typing import TypeVar

import click

from truegreen.cli.output import wants_colour, write

Result = TypeVar("Result")

repo_option = click.option(
    "--repo", metavar="DIR", help="The project, whose truegreen.toml has the [api] settings.  [default: here]"
)
allow_remote_option = click.option(
    "--allow-remote",
    metavar="HOST",
    multiple=True,
    help="Follow the document's references to this host, or into this folder outside its repository.",
)


def print_result(result: Result, to_text: Callable[[Result], str], form: str, output: str | None) -> None:
    from truegreen.core.documents import to_json

    if form == "json":
        write(to_json(result), output)
    else:
        write(to_text(result) if wants_colour(output) else click.unstyle(to_text(result)), output)
