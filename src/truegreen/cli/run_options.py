"""The options that `diagnose` and `repair` share."""

import os
from typing import TYPE_CHECKING

import click

from truegreen.cli.options import (
    agent_option,
    app_repo_option,
    history_option,
    paths_argument,
    repo_option,
    together,
)
from truegreen.cli.output import (
    tell,
)
from truegreen.cli.values import DIR, Amount
from truegreen.core.errors import InputError

if TYPE_CHECKING:
    from truegreen.repair.engine import Options


run_options = together(
    paths_argument,
    repo_option(),
    app_repo_option,
    click.option(
        "--base",
        metavar="REV",
        help="The last green commit.",
        show_default="the history's, the report's, or the merge base",
    ),
    agent_option("Who gets what the rules leave"),
    click.option(
        "--budget",
        type=Amount(0, min_open=True),
        metavar="SECONDS",
        help="The time for all runs of tests.",
        show_default="900",
    ),
    click.option("--keep", type=DIR, help="Keep the reports and traces of those runs in this folder."),
    history_option,
)


def options_from(experiment: bool, agent: str | None, budget: float | None, keep: str | None) -> "Options":
    from truegreen.repair.engine import Options

    if keep:
        try:
            os.makedirs(keep, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot make the folder --keep {keep}: {error.strerror}.") from error
    return Options(experiment, agent, budget, keep, tell)
