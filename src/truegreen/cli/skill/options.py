"""What several skill commands take, and how they answer."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol, TypeVar

import click

from truegreen.cli.output import wants_colour, warn_of, write

if TYPE_CHECKING:
    from truegreen.skills.clients import Client


class _Document(Protocol):
    warnings: list[str]


Document = TypeVar("Document", bound=_Document)
FAILED = 1

repo_option = click.option("--repo", metavar="DIR", help="The project.  [default: here]")
client_option = click.option(
    "--client", type=click.Choice(["claude", "codex", "both"]), multiple=True, help="[default: both]"
)


def clients_in(given: tuple[str, ...]) -> "list[Client]":
    from truegreen.skills.clients import CLIENTS

    return [one for one in CLIENTS if one in given or "both" in given]


def answer(
    document: Document, to_text: Callable[[Document, bool], str], form: str, output: str | None
) -> None:
    from truegreen.core.documents import to_json

    warn_of(document.warnings)
    write(to_json(document) if form == "json" else to_text(document, wants_colour(output)), output)
