"""Which database holds the history, or the case store. It loads no driver: most diagnoses need none."""

import os
import re

import msgspec

from truegreen.core.errors import InputError
from truegreen.core.paths import shown_path
from truegreen.core.secret_variables import HISTORY_URL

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
