"""`truegreen skill new`, `list` and `show`."""

from typing import TYPE_CHECKING

import click

from truegreen.cli.help import command
from truegreen.cli.options import (
    repo_option,
    report_options,
)
from truegreen.cli.output import (
    answer,
)
from truegreen.cli.skill.options import client_option, clients_in, name_argument
from truegreen.cli.values import DIR, Count

if TYPE_CHECKING:
    from truegreen.skills.clients import Scope


@command()
@click.argument("path", type=DIR, metavar="NAME")
@click.option("--dir", "parent", type=DIR, default="", help="Make its folder in here.", show_default="here")
@click.option("--description", metavar="TEXT", default="", help="What it does, and when to use it.")
@click.option("--full", is_flag=True, help="With checklist, rubric, SQL, schemas, scripts, evals, changelog.")
@click.option("--manual", is_flag=True, help="Only the user starts it, in both clients.")
@report_options("text", "json")
def new(
    path: str, parent: str, description: str, full: bool, manual: bool, form: str, output: str | None
) -> None:
    """Make the folder of a new skill.

    NAME may be a path, whose last part is then the name.

    Examples:
      truegreen skill new skills/refund-check --full
    """
    import os

    from truegreen.skills.scaffold import create
    from truegreen.skills.views.looks import created_text

    answer(create(os.path.join(parent, path), description, full, manual), created_text, form, output)


@command("list")
@client_option
@click.option(
    "--scope",
    type=click.Choice(["project", "user"]),
    help="Only the project's skills, or those in your home folder.",
    show_default="both",
)
@repo_option()
@report_options("text", "json")
def list_skills(
    client: tuple[str, ...], scope: "Scope | None", repo: str | None, form: str, output: str | None
) -> None:
    """Show what each client sees here, with clashes and token costs.

    Examples:
      truegreen skill list --client codex
    """
    from truegreen.history.project import open_project
    from truegreen.skills.listing import listing
    from truegreen.skills.views.looks import listing_text

    only = clients_in(client)
    answer(
        listing(open_project(repo), only[0] if len(only) == 1 else None, scope), listing_text, form, output
    )


@command()
@name_argument
@click.argument("file", required=False)
@click.option(
    "--level",
    type=Count(1, 3),
    metavar="N",
    help="1: the list entry. 2: the body. 3: the files.",
    show_default="1",
)
@repo_option()
@report_options("text", "json")
def show(
    name: str, file: str | None, level: int | None, repo: str | None, form: str, output: str | None
) -> None:
    """Show one level of a skill, or one FILE of it.

    Examples:
      truegreen skill show e2e-failure-triage --level 2
    """
    from truegreen.history.project import open_project
    from truegreen.skills.levels import look
    from truegreen.skills.listing import find_skill
    from truegreen.skills.views.looks import look_text

    if file and level not in (None, 3):
        raise click.UsageError("A FILE is level 3. Leave out --level.")
    found = find_skill(name, open_project(repo))
    answer(look(found, 3 if file else level or 1, file), look_text, form, output)


COMMANDS = [new, list_skills, show]
