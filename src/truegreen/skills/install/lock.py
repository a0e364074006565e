"""The lock file: what was installed, from where, and the hash of each file."""

from typing import Literal

import msgspec

from truegreen.bundle.contents import Hashes
from truegreen.core.documents import to_json
from truegreen.core.paths import is_plain_relative
from truegreen.skills.clients import Client
from truegreen.skills.lint.header import name_problem
from truegreen.skills.stored import read_stored

FILE_NAME = "truegreen-skills.lock"
FORMAT_VERSION = 1

SourceKind = Literal["path", "git", "shipped", "release"]


class Entry(msgspec.Struct, frozen=True, kw_only=True):
    kind: SourceKind
    source: str
    ref: str | None = None  # as the user gave it, and what an update follows
    path: str = "."  # of the skill inside the source
    commit: str | None = None
    version: str | None = None
    hash: str
    clients: list[Client]
    accepted: str | None = None  # why a person took it although the audit blocks it
    abilities: list[str] = []
    files: Hashes

    def __post_init__(self) -> None:
        if self.path != "." and not is_plain_relative(self.path):
            raise ValueError(f"the path {self.path} leaves its source")


class Lock(msgspec.Struct):
    version: int = FORMAT_VERSION
    skills: dict[str, Entry] = {}

    def __post_init__(self) -> None:
        for name in filter(name_problem, self.skills):
            raise ValueError(f"{name} is not a skill's name")

    def to_bytes(self) -> bytes:
        return to_json(Lock(FORMAT_VERSION, dict(sorted(self.skills.items()))))


def read_lock(path: str) -> Lock:
    return read_stored(path, Lock, FORMAT_VERSION) or Lock()
