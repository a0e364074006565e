"""`truegreen skill add`, `update`, `verify` and `remove`."""

from typing import TYPE_CHECKING, Any

import click

from truegreen.cli.help import command
from truegreen.cli.options import (
    accept_option,
    dry_run_option,
    repo_option,
    report_options,
    together,
)
from truegreen.cli.output import FAILED, answer, confirm, has_person, wants_colour, write
from truegreen.cli.skill.options import client_option, clients_in, force_option
from truegreen.cli.values import DIR

if TYPE_CHECKING:
    from truegreen.skills.clients import Scope
    from truegreen.skills.install.adding import Consent
    from truegreen.skills.install.model import Change, Changes
    from truegreen.skills.install.site import Site

_scope = click.option(
    "--scope",
    type=click.Choice(["project", "user"]),
    default="project",
    help="The project's skills, or those in your home folder.",
)


_consent_options = together(
    click.option("--yes", "-y", is_flag=True, help="Agree to new abilities and to the audit's warnings."),
    accept_option("install what the audit blocks"),
    force_option,
    dry_run_option("Show the audit and the diff, and write nothing."),
)


@command()
@click.argument("sources", type=DIR, metavar="[SOURCE]...", nargs=-1)
@click.option("--skill", "wanted", metavar="NAME", multiple=True, help="Which of a source's skills.")
@click.option("--all", "every", is_flag=True, help="All of a source's skills. With no SOURCE, all of ours.")
@click.option("--locked", is_flag=True, help="Install exactly what the lock file holds.")
@client_option
@_scope
@repo_option()
@_consent_options
@report_options("text", "json")
def add(
    sources: tuple[str, ...],
    wanted: tuple[str, ...],
    every: bool,
    locked: bool,
    client: tuple[str, ...],
    scope: "Scope",
    repo: str | None,
    form: str,
    output: str | None,
    **given: Any,
) -> int:
    """Audit skills, install them, and record them in a lock file.

    SOURCE is one of our names, a path, or a git URL with an optional #branch, #tag or #commit.

    Examples:
      truegreen skill add --all
      truegreen skill add e2e-failure-triage --client claude
      truegreen skill add https://example.com/team/skills.git#v2 --skill deploy
    """
    from truegreen.bundle.finding import shipped_skills
    from truegreen.skills.install import adding
    from truegreen.skills.install.sources import Source, source_of

    site, consent = _site(repo, scope), _consent(form, output, **given)
    if locked:
        return _told(_update(repo, scope, (*sources, *wanted), consent, is_locked=True), form, output)
    if not (sources or every or wanted):
        raise click.UsageError(f"Name a SOURCE, or pass --all for ours: {', '.join(shipped_skills())}.")
    found = [source_of(one) for one in sources] or [Source("shipped", "truegreen")]
    return _told(adding.add(site, found, wanted, every, clients_in(client), consent), form, output)


@command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@_scope
@repo_option()
@_consent_options
@report_options("text", "json")
def update(
    names: tuple[str, ...], scope: "Scope", repo: str | None, form: str, output: str | None, **given: Any
) -> int:
    """Update installed skills, showing the diff and any new ability.

    Examples:
      truegreen skill update --dry-run
    """
    return _told(_update(repo, scope, names, _consent(form, output, **given)), form, output)


@command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@_scope
@repo_option()
@report_options("text", "json")
def verify(names: tuple[str, ...], scope: "Scope", repo: str | None, form: str, output: str | None) -> int:
    """Check that installed skills are what the lock file says.

    Examples:
      truegreen skill verify --scope user
    """
    from truegreen.skills.install import verifying
    from truegreen.skills.views.installs import verified_text

    verified = verifying.verify(_site(repo, scope), names)
    answer(verified, verified_text, form, output)
    return 0 if verified.is_intact else FAILED


@command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@client_option
@_scope
@repo_option()
@force_option
@report_options("text", "json")
def remove(
    names: tuple[str, ...],
    client: tuple[str, ...],
    scope: "Scope",
    repo: str | None,
    force: bool,
    form: str,
    output: str | None,
) -> int:
    """Remove the files that truegreen installed, and no others.

    Examples:
      truegreen skill remove deploy --client codex
    """
    from truegreen.skills.install import removing

    return _told(removing.remove(_site(repo, scope), names, clients_in(client), force), form, output)


def _site(repo: str | None, scope: "Scope") -> "Site":
    from truegreen.history.project import open_project
    from truegreen.skills.install.site import site_of

    return site_of(open_project(repo), scope)


def _update(
    repo: str | None, scope: "Scope", names: tuple[str, ...], consent: "Consent", is_locked: bool = False
) -> "Changes":
    from truegreen.history.project import open_project
    from truegreen.skills.install import adding
    from truegreen.skills.install.site import site_of
    from truegreen.skills.releases.store import store_of

    project = open_project(repo)
    return adding.update(
        site_of(project, scope),
        names,
        consent,
        lambda name, version: store_of(project, name).unpacked(version),
        is_locked,
    )


def _consent(
    form: str, output: str | None, yes: bool, accept: str | None, force: bool, dry_run: bool
) -> "Consent":
    from truegreen.skills.install.adding import Consent

    if accept is not None and not accept.strip():
        raise click.UsageError("--accept needs a reason.")
    may_ask = form == "text" and not output and has_person()
    return Consent(yes, accept, force, dry_run, _ask if may_ask else None)


def _ask(change: "Change") -> bool:
    from truegreen.core.style import joined
    from truegreen.skills.views.installs import change_lines

    write(joined(change_lines(change, is_written=False), wants_colour()), None)
    return confirm(f"Install {change.name}?")


def _told(changes: "Changes", form: str, output: str | None) -> int:
    from truegreen.skills.views.installs import changes_text

    answer(changes, changes_text, form, output)
    return FAILED if changes.has_halted() else 0


COMMANDS = [add, update, verify, remove]
