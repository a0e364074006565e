"""`truegreen skill new`, `list` and `show`."""

from typing import TYPE_CHECKING

import click

from truegreen.cli.output import report_options
from truegreen.cli.skill.options import answer, repo_option

if TYPE_CHECKING:
    from truegreen.skills.clients import Client, Scope


@click.command()
@click.argument("path", metavar="NAME")
@click.option("--dir", "parent", metavar="DIR", default="", help="Make its folder in here.  [default: here]")
@click.option("--description", metavar="TEXT", default="", help="What it does, and when to use it.")
@click.option("--full", is_flag=True, help="With checklist, rubric, SQL, schemas, scripts, evals, changelog.")
@click.option("--manual", is_flag=True, help="Only the user starts it, in both clients.")
@report_options("text", "json")
def new(
    path: str, parent: str, description: str, full: bool, manual: bool, form: str, output: str | None
) -> None:
    """Make the folder of a new skill.

    \b
    Example:
      truegreen skill new skills/refund-check --full
    """
    import os

    from truegreen.skills.scaffold import create
    from truegreen.skills.views.looks import created_text

    answer(create(os.path.join(parent, path), description, full, manual), created_text, form, output)


@click.command("list")
@click.option("--client", type=click.Choice(["claude", "codex"]), help="[default: both]")
@click.option("--scope", type=click.Choice(["project", "user"]), help="[default: both]")
@repo_option
@report_options("text", "json")
def list_skills(
    client: "Client | None", scope: "Scope | None", repo: str | None, form: str, output: str | None
) -> None:
    """Show what each client sees here, with clashes and token costs.

    \b
    Example:
      truegreen skill list --client codex
    """
    from truegreen.history.location import open_project
    from truegreen.skills.listing import listing
    from truegreen.skills.views.looks import listing_text

    answer(listing(open_project(repo), client, scope), listing_text, form, output)


@click.command()
@click.argument("name", metavar="NAME|PATH")
@click.argument("file", required=False)
@click.option(
    "--level", type=click.IntRange(1, 3), help="1: the list entry. 2: the body. 3: the files.  [default: 1]"
)
@repo_option
@report_options("text", "json")
def show(
    name: str, file: str | None, level: int | None, repo: str | None, form: str, output: str | None
) -> None:
    """Show one level of a skill, or one FILE of it.

    \b
    Example:
      truegreen skill show e2e-failure-triage --level 2
    """
    from truegreen.history.location import open_project
    from truegreen.skills.levels import look
    from truegreen.skills.listing import find_skill
    from truegreen.skills.views.looks import look_text

    if file and level not in (None, 3):
        raise click.UsageError("A FILE is level 3. Leave out --level.")
    found = find_skill(name, open_project(repo))
    answer(look(found, 3 if file else level or 1, file), look_text, form, output)


COMMANDS = [new, list_skills, show]
