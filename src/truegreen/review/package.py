"""The copy of a skill that a command runs on, and the versions of its files."""

import os
import re
from collections.abc import Iterable

from truegreen import __version__
from truegreen.bundle.contents import hash_of
from truegreen.bundle.data import DataError
from truegreen.bundle.finding import shipped_skills
from truegreen.bundle.folder import Bundle
from truegreen.bundle.schemas import mismatch, validator_of
from truegreen.core.errors import InputError
from truegreen.core.paths import shown_path
from truegreen.history.project import Project
from truegreen.review.masking import mask

NAME = "test-case-review"
_INSTALLED = (".claude/skills", ".agents/skills")
_STATED = re.compile(r"""(?m)^(?:version:|-- version:| {0,4}"\$comment": "version) *["']?(\d[\w.+-]*)""")


class Misfit(InputError):
    """A value that one of the skill's schemas rejects."""


def open_skill(project: Project, given: str | None = None) -> Bundle:
    """The named one, else the project's installed copy, so that a release or a rollback reaches the tool."""
    configured = project.config.review.skill
    named = given or (configured and os.path.join(project.root, configured))
    if named and not os.path.isdir(named):
        raise InputError(f"The skill {given or configured} is not a folder. Name a copy of {NAME}.")
    installed = (os.path.join(project.root, folder, NAME) for folder in _INSTALLED)
    return Bundle(named or next(filter(os.path.isdir, installed), None) or shipped_skills()[NAME]).whole()


def asset_text(skill: Bundle, path: str) -> str:
    """Only the skill's own files are known to it, so no path or link leads out."""
    if path not in skill.files:
        raise InputError(
            f"{path} is not a file inside the skill {shown_path(skill.root)}. Paths resolve only there."
        )
    return skill.text(path)


def check_against(skill: Bundle, schema: str, values: Iterable[object], what: str) -> None:
    asset_text(skill, schema)
    try:
        validator = validator_of(skill, schema, "the value")  # which may be sensitive
    except DataError as error:
        raise InputError(f"{schema} of the skill {shown_path(skill.root)} {error}.") from error
    for value in values:
        try:
            validator.validate(value)
        except ValueError as error:
            raise Misfit(f"{what} does not fit {schema}: {mask(mismatch(error))}.") from None


def version_of(text: str) -> str:
    """What it states, with a hash: an edit shows even where nobody raised the number."""
    stated = _STATED.search(text)
    return f"{stated[1] if stated else '0'}+{hash_of(text.encode(errors='replace'))[:8]}"


def versions_of(skill: Bundle, *paths: str) -> dict[str, str]:
    assets = {path: version_of(asset_text(skill, path)) for path in paths}
    return {"truegreen": __version__, "skill": skill.front.version or "0", **assets}
