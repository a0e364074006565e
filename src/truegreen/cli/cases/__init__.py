"""`truegreen cases`."""

from truegreen.cli.cases import learn, review, store
from truegreen.cli.help import group


@group(commands=[*review.COMMANDS, *learn.COMMANDS, *store.COMMANDS])
def cases() -> None:
    """Review manual test cases, and keep them in a store.

    Examples:
      truegreen cases review cases.xlsx --requirements spec.docx
      truegreen cases import cases.xlsx --project shop --version 2.4
    """
