"""`truegreen mcp`."""

import click


@click.command()
def mcp() -> None:
    """Serve the read-only tools and the skills over stdio."""
