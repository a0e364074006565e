"""Our skills, installed as `skill add --all` does it."""

from truegreen.history.project import Project
from truegreen.setup.model import Action, Skill
from truegreen.skills.install.adding import Consent, add
from truegreen.skills.install.site import site_of
from truegreen.skills.install.sources import Source

_ACTIONS: dict[str, Action] = {"installed": "create", "updated": "edit", "unchanged": "unchanged"}


def our_skills(project: Project, dry_run: bool) -> list[Skill]:
    ours = [Source("shipped", "truegreen")]
    changes = add(site_of(project, "project"), ours, (), True, (), Consent(dry_run=dry_run))
    advice = " `truegreen skill add` takes that flag."
    return [
        Skill(one.name, _ACTIONS.get(one.action, "keep"), one.reason + advice * (one.action not in _ACTIONS))
        for one in changes.skills
    ]
