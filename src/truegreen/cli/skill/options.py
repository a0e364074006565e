"""What several `skill` commands take."""

from typing import TYPE_CHECKING

import click

from truegreen.cli.values import DIR

if TYPE_CHECKING:
    from truegreen.skills.clients import Client

client_option = click.option(
    "--client",
    type=click.Choice(["claude", "codex", "both"]),
    multiple=True,
    help="Only for this client.",
    show_default="both",
)
force_option = click.option(
    "--force", is_flag=True, help="Go on despite local changes, after keeping a copy of them."
)
name_argument = click.argument("name", type=DIR, metavar="NAME|PATH")


def clients_in(given: tuple[str, ...]) -> "list[Client]":
    from truegreen.skills.clients import CLIENTS

    return [one for one in CLIENTS if one in given or "both" in given]
