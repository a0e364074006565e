"""What several `api` commands take."""

import click

repo_option = click.option(
    "--repo", metavar="DIR", help="The project, whose truegreen.toml has the [api] settings.  [default: here]"
)
allow_remote_option = click.option(
    "--allow-remote",
    metavar="HOST",
    multiple=True,
    help="Follow the document's references to this host, or into this folder outside its repository.",
)
