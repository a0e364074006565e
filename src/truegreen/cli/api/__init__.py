"""`truegreen api`."""

from truegreen.cli.api import check, coverage, generate, look
from truegreen.cli.help import group


@group(commands=[*look.COMMANDS, *generate.COMMANDS, *check.COMMANDS, *coverage.COMMANDS])
def api() -> None:
    """Read an OpenAPI document; generate, check and measure API tests.

    Examples:
      truegreen api list openapi.yaml
      truegreen api generate openapi.yaml
    """
