"""`truegreen skill release`, `shadow`, `promote`, `rollback` and `releases`."""

from typing import TYPE_CHECKING, Any

import click

from truegreen.cli.help import command
from truegreen.cli.options import (
    dry_run_option,
    repo_option,
    report_options,
)
from truegreen.cli.output import (
    FAILED,
    answer,
    protect_inputs,
)
from truegreen.cli.skill.evaluate import means_for, running_options
from truegreen.cli.skill.options import client_option, clients_in, force_option, name_argument
from truegreen.cli.values import DIR, FILE

if TYPE_CHECKING:
    from truegreen.bundle.folder import Bundle
    from truegreen.history.project import Project
    from truegreen.skills.install.site import Site
    from truegreen.skills.releases.store import Store


@command()
@click.argument("path", type=DIR, default=".")
@running_options
@click.option("--without-agent", is_flag=True, help="Release on the tool cases, and record what never ran.")
@click.option("--retire", metavar="ID", multiple=True, help="Give up this gold case, on the record.")
@dry_run_option("Check everything, and store nothing.")
@repo_option()
@report_options("text", "json")
def release(
    path: str,
    without_agent: bool,
    retire: tuple[str, ...],
    dry_run: bool,
    repo: str | None,
    form: str,
    output: str | None,
    **running: Any,
) -> int:
    """Check a version against the stable one, and put it in shadow.

    PATH is the skill's folder, by default this one.

    Examples:
      truegreen skill release skills/refund-check --agent claude
    """
    from truegreen.history.project import open_project
    from truegreen.skills.listing import find_skill
    from truegreen.skills.releases import gate
    from truegreen.skills.releases.store import store_of
    from truegreen.skills.views.releases import released_text

    if without_agent and running["agent"] not in (None, "none"):
        raise click.UsageError("--agent and --without-agent contradict each other. Pass one.")
    project = open_project(repo)
    bundle, request = find_skill(path, project), gate.Request(without_agent, retire, dry_run)
    result = gate.release(
        bundle, store_of(project, bundle.name), _site(project), means_for(project, **running), request
    )
    answer(result, released_text, form, output)
    return FAILED if result.status == "blocked" else 0


@command()
@name_argument
@click.option("--cases", type=FILE, help="Your own inputs, as JSON lines.", show_default="the evals of both")
@running_options
@repo_option()
@report_options("text", "json")
def shadow(
    name: str, cases: str | None, repo: str | None, form: str, output: str | None, **running: Any
) -> int:
    """Show where the release in shadow differs from the stable one.

    Examples:
      truegreen skill shadow refund-check --cases last-week.jsonl
    """
    from truegreen.skills.releases import shadow as comparing
    from truegreen.skills.views.releases import shadowed_text

    protect_inputs(output, [cases] if cases else [])
    project, store, _ = _opened(name, repo)
    result = comparing.shadow(store, cases, means_for(project, **running))
    answer(result, shadowed_text, form, output)
    return 0 if result.compared else FAILED


@command()
@name_argument
@client_option
@force_option
@repo_option()
@report_options("text", "json")
def promote(
    name: str, client: tuple[str, ...], force: bool, repo: str | None, form: str, output: str | None
) -> int:
    """Make the release in shadow stable, and install it.

    Examples:
      truegreen skill promote refund-check
    """
    from truegreen.skills.releases import switching
    from truegreen.skills.views.releases import switched_text

    project, store, _ = _opened(name, repo)
    result = switching.promote(store, _site(project), clients_in(client), force)
    answer(result, switched_text, form, output)
    return FAILED if result.status == "refused" else 0


@command()
@name_argument
@click.option(
    "--to", "version", metavar="VERSION", help="Make this release stable.", show_default="one step back"
)
@repo_option()
@report_options("text", "json")
def rollback(name: str, version: str | None, repo: str | None, form: str, output: str | None) -> int:
    """Go back one step, with the whole set of a skill's files.

    With a NAME, it withdraws the release in shadow, or else restores the last stable one. With a PATH, it
    first undoes unreleased edits in that folder. A copy is kept of whatever no release holds.

    Examples:
      truegreen skill rollback refund-check --to 1.2.0
    """
    from truegreen.skills.releases import switching
    from truegreen.skills.views.releases import switched_text

    project, store, source = _opened(name, repo)
    result = switching.rollback(store, _site(project), source, version)
    answer(result, switched_text, form, output)
    return FAILED if result.status == "refused" else 0


@command()
@click.argument("name", type=DIR, metavar="[NAME|PATH]", required=False)
@repo_option()
@report_options("text", "json")
def releases(name: str | None, repo: str | None, form: str, output: str | None) -> None:
    """List the releases, and which is stable or in shadow.

    Examples:
      truegreen skill releases refund-check --format json
    """
    from truegreen.history.project import open_project
    from truegreen.skills.releases.overview import overview
    from truegreen.skills.views.releases import releases_text

    answer(
        overview(open_project(repo), _opened(name, repo)[1] if name else None), releases_text, form, output
    )


def _opened(name: str, repo: str | None) -> "tuple[Project, Store, Bundle | None]":
    from truegreen.history.project import open_project
    from truegreen.skills.releases.store import store_named

    project = open_project(repo)
    return project, *store_named(project, name)


def _site(project: "Project") -> "Site":
    from truegreen.skills.install.site import site_of

    return site_of(project, "project")


COMMANDS = [release, shadow, promote, rollback, releases]
