"""What several `api` commands take."""

import click

from truegreen.cli.values import FILE

document_argument = click.argument("given", type=FILE, metavar="[DOC]", required=False)
allow_remote_option = click.option(
    "--allow-remote",
    metavar="HOST",
    multiple=True,
    help="Follow the document's references to this host, or into this folder outside its repository.",
)
