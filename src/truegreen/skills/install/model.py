"""What add, update, remove and verify report."""

from typing import Literal

import msgspec

from truegreen.skills.audit.engine import Report
from truegreen.skills.clients import Client, Scope
from truegreen.skills.document import Document
from truegreen.skills.install.drift import Drift

# Blocked: by the audit. Waiting: for a person's yes. Refused: something would be lost or mixed up.
Action = Literal["installed", "updated", "unchanged", "removed", "blocked", "waiting", "refused"]
HALTS: tuple[Action, ...] = ("blocked", "waiting", "refused")


class Change(msgspec.Struct):
    name: str
    action: Action
    reason: str = ""
    source: str = ""
    commit: str | None = None
    version: str | None = None
    previous_version: str | None = None
    hash: str | None = None
    folders: list[str] = []
    kept: list[str] = []  # copies of what was replaced
    new_abilities: list[str] = []
    diff: str = ""
    audit: Report | None = None


class Changes(Document):
    scope: Scope
    lock: str
    is_written: bool
    skills: list[Change]

    def has_halted(self) -> bool:
        return any(one.action in HALTS for one in self.skills)


class Copy(msgspec.Struct, frozen=True):
    name: str
    version: str | None
    clients: list[Client]
    path: str
    state: Literal["intact", "changed", "missing"]
    drift: Drift


class Verified(Document):
    scope: Scope
    lock: str
    is_intact: bool
    copies: list[Copy]
    unlocked: list[str]  # skills beside them that the lock does not hold
