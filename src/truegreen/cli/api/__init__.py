"""`truegreen api`."""

import click


@click.group(commands=[])
def api() -> None:
    """Read an OpenAPI document, and generate, check and measure API tests."""
