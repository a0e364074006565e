"""The project that a command works on: its repository, its config and its databases."""

import os
import re

import msgspec

from truegreen.core import home
from truegreen.core.config import Config, load_config
from truegreen.core.errors import InputError
from truegreen.core.paths import check_folder, is_within
from truegreen.git.repo import Repo, find_repo
from truegreen.history.location import HISTORY, NONE, Location, OutsideProject, Purpose


class Project(msgspec.Struct, frozen=True):
    folder: str
    repo: Repo | None
    config: Config
    is_confined: bool = False  # databases are only read, and the project's files cannot lead out of it

    @property
    def root(self) -> str:
        return self.repo.root if self.repo else self.folder

    def history(self, given: str | None = None) -> Location | None:
        """None where the user turned it off."""
        return self.database(HISTORY, given, self.config.history.url)

    def database(self, purpose: Purpose, given: str | None, configured: str) -> Location | None:
        named, folder = given or os.environ.get(purpose.variable, "").strip(), "."
        if not named:
            named, folder = configured or f"{home.NAME}/{purpose.file}", self.root
        if named == NONE:
            return None
        if re.match(r"postgres(?:ql)?(?:\+\w+)?://", named):
            return Location(url=named, is_read_only=self.is_confined, purpose=purpose)
        if re.search(r"://|\bpassword=", named.removeprefix("sqlite:///")):
            raise InputError(
                f"The {purpose.noun} must be a file's path, or an address that starts with postgresql://."
            )
        path = os.path.abspath(os.path.join(folder, named.removeprefix("sqlite:///")))
        if self.is_confined and folder == self.root and not is_within(path, self.root):
            raise OutsideProject(
                f"The {purpose.noun} {named} is outside the project. To allow it, start the server with "
                f"its path in {purpose.variable}."
            )
        return Location(path, is_read_only=self.is_confined, purpose=purpose)

    def needed_history(self, given: str | None) -> Location:
        location = self.history(given)
        if location is None:
            raise InputError(f"The history is turned off with “{NONE}”. Name one with --history.")
        return location


def open_project(folder: str | None, is_confined: bool = False) -> Project:
    check_folder("--repo", folder)
    real = os.path.realpath(folder or ".")
    repo = find_repo(real)
    return Project(real, repo, load_config(real, repo.root if repo else None), is_confined)
