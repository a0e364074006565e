"""`truegreen skill`."""

from truegreen.cli.help import group
from truegreen.cli.skill import check, evaluate, install, release, write


@group(
    commands=[*write.COMMANDS, *check.COMMANDS, *install.COMMANDS, *evaluate.COMMANDS, *release.COMMANDS],
)
def skill() -> None:
    """Write, check, install, evaluate and release agent skills.

    Examples:
      truegreen skill add --all                  # ours, for Claude Code and Codex
      truegreen skill audit ~/Downloads/helper   # a stranger's
      truegreen skill new skills/refunds --full  # your own
    """
