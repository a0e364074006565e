"""`truegreen skill add`, `update`, `verify` and `remove`."""

import sys
from typing import TYPE_CHECKING, Any

import click

from truegreen.cli.output import Command, report_options, wants_colour, write
from truegreen.cli.skill.options import FAILED, answer, client_option, clients_in, repo_option

if TYPE_CHECKING:
    from truegreen.skills.clients import Scope
    from truegreen.skills.install.adding import Consent
    from truegreen.skills.install.model import Change, Changes
    from truegreen.skills.install.site import Site

_scope = click.option("--scope", type=click.Choice(["project", "user"]), default="project", show_default=True)
_formats = report_options("text", "json")


def _consent_options(command: Command) -> Command:
    for option in (
        click.option("--dry-run", is_flag=True, help="Show the audit and the diff, and write nothing."),
        click.option("--force", is_flag=True, help="Replace local changes, after keeping a copy of them."),
        click.option("--accept", metavar="REASON", help="For a person: install what the audit blocks."),
        click.option("--yes", "-y", is_flag=True, help="Agree to new abilities and to the audit's warnings."),
    ):
        command = option(command)
    return command


@click.command()
@click.argument("sources", metavar="[SOURCE]...", nargs=-1)
@click.option("--skill", "wanted", metavar="NAME", multiple=True, help="Which of a source's skills.")
@click.option("--all", "every", is_flag=True, help="All of a source's skills. With no SOURCE, all of ours.")
@click.option("--locked", is_flag=True, help="Install exactly what the lock file holds.")
@client_option
@_scope
@repo_option
@_consent_options
@_formats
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

    \b
    Examples:
      truegreen skill add e2e-failure-triage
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


@click.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@_scope
@repo_option
@_consent_options
@_formats
def update(
    names: tuple[str, ...], scope: "Scope", repo: str | None, form: str, output: str | None, **given: Any
) -> int:
    """Update installed skills, showing the diff and any new ability.

    \b
    Example:
      truegreen skill update --dry-run
    """
    return _told(_update(repo, scope, names, _consent(form, output, **given)), form, output)


@click.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@_scope
@repo_option
@_formats
def verify(names: tuple[str, ...], scope: "Scope", repo: str | None, form: str, output: str | None) -> int:
    """Check that installed skills are what the lock file says.

    \b
    Example:
      truegreen skill verify --scope user
    """
    from truegreen.skills.install import verifying
    from truegreen.skills.views.installs import verified_text

    verified = verifying.verify(_site(repo, scope), names)
    answer(verified, verified_text, form, output)
    return 0 if verified.is_intact else FAILED


@click.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@client_option
@_scope
@repo_option
@click.option("--force", is_flag=True, help="Remove edited files too, after keeping a copy of them.")
@_formats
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

    \b
    Example:
      truegreen skill remove deploy --client codex
    """
    from truegreen.skills.install import removing

    return _told(removing.remove(_site(repo, scope), names, clients_in(client), force), form, output)


def _site(repo: str | None, scope: "Scope") -> "Site":
    from truegreen.history.location import open_project
    from truegreen.skills.install.site import site_of

    return site_of(open_project(repo), scope)


def _update(
    repo: str | None, scope: "Scope", names: tuple[str, ...], consent: "Consent", is_locked: bool = False
) -> "Changes":
    from truegreen.history.location import open_project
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
    has_person = form == "text" and not output and sys.stdin.isatty() and sys.stdout.isatty()
    return Consent(yes, accept, force, dry_run, _ask if has_person else None)


def _ask(change: "Change") -> bool:
    from truegreen.core.style import joined
    from truegreen.skills.views.installs import change_lines

    write(joined(change_lines(change, is_written=False), wants_colour()), None)
    return click.confirm(f"\nInstall {change.name}?")


def _told(changes: "Changes", form: str, output: str | None) -> int:
    from truegreen.skills.views.installs import changes_text

    answer(changes, changes_text, form, output)
    return FAILED if changes.has_halted() else 0


COMMANDS = [add, update, verify, remove]
