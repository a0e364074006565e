"""Which database holds the history, or the case store. It loads no driver: most diagnoses need none."""

import os
import re

import msgspec

from truegreen.core import home
from truegreen.core.config import Config, load_config
from truegreen.core.errors import InputError
from truegreen.core.paths import check_folder, is_within, shown_path
from truegreen.core.secret_variables import HISTORY_URL
from truegreen.git.repo import Repo, find_repo

NONE = "none"


class OutsideProject(InputError):
    pass


class Purpose(msgspec.Struct, frozen=True):
    """What a database is for: how the user names it, and how messages do."""

    noun: str
    option: str
    variable: str
    file: str  # by default, in the project's own folder
    command: str  # that only reads it, but brings it up to date


HISTORY = Purpose("history", "--history", HISTORY_URL, "history.sqlite", "history show")


class Location(msgspec.Struct, frozen=True):
    """Either a SQLite file or a PostgreSQL server."""

    path: str = ""
    url: str = ""
    is_read_only: bool = False  # not even an older schema is brought up to date
    purpose: Purpose = HISTORY

    def __str__(self) -> str:
        """Never with a password."""
        return shown_path(self.path) if self.path else re.sub(r"(?s)(?<=://).*@|\?.*", "", self.url)

    def may_exist(self) -> bool:
        return bool(self.url) or os.path.exists(self.path)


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
    return Project(real, repo, load_config(real, *([repo.root] if repo else [])), is_confined)
