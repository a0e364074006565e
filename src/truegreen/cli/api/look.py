"""`truegreen api list` and `api show`."""

from typing import TYPE_CHECKING

import click

from truegreen.cli.api.options import allow_remote_option, document_argument
from truegreen.cli.help import command
from truegreen.cli.options import (
    repo_option,
    report_options,
)
from truegreen.cli.output import (
    protect_inputs,
    styled,
    warn_of,
    write_as,
)
from truegreen.cli.values import FILE, Count

if TYPE_CHECKING:
    from truegreen.api.document.model import Document


@command("list")
@document_argument
@click.option("--tag", "tags", metavar="NAME", multiple=True, help="Only operations with this tag.")
@click.option("--method", "methods", metavar="NAME", multiple=True, help="Only this method, such as POST.")
@click.option(
    "--search",
    "-s",
    "words",
    metavar="WORDS",
    multiple=True,
    help="Only operations with all these words in their path, id, summary or tags.",
)
@click.option("--limit", type=Count(1), metavar="N", default=60, help="Operations on a page.")
@click.option("--page", type=Count(1), metavar="N", default=1, help="The page to show.")
@repo_option()
@allow_remote_option
@report_options("text", "json")
def list_command(
    given: str | None,
    tags: tuple[str, ...],
    methods: tuple[str, ...],
    words: tuple[str, ...],
    limit: int,
    page: int,
    repo: str | None,
    allow_remote: tuple[str, ...],
    form: str,
    output: str | None,
) -> None:
    """List an OpenAPI document's operations, one a line.

    DOC is a file or an address, and by default `api.document` of truegreen.toml. Where fetching it needs a
    token, put that in the variable TRUEGREEN_DOCUMENT_TOKEN.

    Examples:
      truegreen api list openapi.yaml --search order --method POST
    """
    from truegreen.api.browsing.listing import list_operations
    from truegreen.api.browsing.text import listing_to_text

    document = _opened(given, repo, allow_remote, output)
    write_as(
        list_operations(document, tags, methods, " ".join(words), limit, page),
        styled(listing_to_text),
        form,
        output,
    )


@command()
@click.argument("words", type=FILE, metavar="[DOC] OPERATION", nargs=-1, required=True)
@click.option(
    "--depth",
    type=Count(0, 50),
    metavar="N",
    help="Levels of fields to show.",
    show_default="3, or fewer where that would be long",
)
@click.option("--field", metavar="PLACE", help="Show only this part, such as body, query.sort or 200.owner.")
@click.option("--full", is_flag=True, help="Shorten no description, example or list of choices.")
@repo_option()
@allow_remote_option
@report_options("text", "json")
def show(
    words: tuple[str, ...],
    depth: int | None,
    field: str | None,
    full: bool,
    repo: str | None,
    allow_remote: tuple[str, ...],
    form: str,
    output: str | None,
) -> None:
    """Show one operation: its parameters, body, answers and auth.

    OPERATION is a method and a path, a real path that fits one, or an operationId. DOC is a file or an
    address, and by default `api.document` of truegreen.toml.

    Examples:
      truegreen api show openapi.yaml POST /orders
    """
    from truegreen.api.browsing.detail import describe
    from truegreen.api.browsing.text import detail_to_text
    from truegreen.api.document.finding import operation_named

    given, wanted = _document_and_operation(words)
    document = _opened(given, repo, allow_remote, output)
    write_as(
        describe(document, operation_named(document, wanted), depth, field, full),
        styled(detail_to_text),
        form,
        output,
    )


def _document_and_operation(words: tuple[str, ...]) -> tuple[str | None, str]:
    import os

    from truegreen.api.document.model import METHODS
    from truegreen.core.addresses import is_url

    if len(words) == 1 and (os.path.isfile(words[0]) or is_url(words[0])):
        raise click.UsageError("Name the operation after the document, as in GET /pets/{id}.")
    if len(words) == 1 or (len(words) == 2 and words[0].upper() in METHODS):
        return None, " ".join(words)
    return words[0], " ".join(words[1:])


def _opened(
    given: str | None, repo: str | None, allow_remote: tuple[str, ...], output: str | None
) -> "Document":
    from truegreen.api.document.loading import open_document
    from truegreen.api.project import open_project

    document = open_document(open_project(repo), given, allow_remote)
    protect_inputs(output, list(document.files))
    warn_of(document.warnings)
    return document


COMMANDS = [list_command, show]
