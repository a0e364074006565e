"""`truegreen cases`."""

import click

from truegreen.cli.cases import learn, review, store


@click.group(commands=[*review.COMMANDS, *learn.COMMANDS, *store.COMMANDS])
def cases() -> None:
    """Review manual test cases against their requirements, and keep them in a store."""
