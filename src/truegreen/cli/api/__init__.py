"""`truegreen api`."""

import click

from truegreen.cli.api import check, coverage, generate, look


@click.group(commands=[*look.COMMANDS, *generate.COMMANDS, *check.COMMANDS, *coverage.COMMANDS])
def api() -> None:
    """Read an OpenAPI document, and generate, check and measure API tests."""
