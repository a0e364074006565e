"""`truegreen skill`."""

import click

from truegreen.cli.skill import check, evaluate, install, release, write


class _InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=_InOrder,
    commands=[*write.COMMANDS, *check.COMMANDS, *install.COMMANDS, *evaluate.COMMANDS, *release.COMMANDS],
)
def skill() -> None:
    """Write, check, install, evaluate and release agent skills."""
