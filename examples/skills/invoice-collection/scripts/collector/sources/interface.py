"""What a source is. It can list and read, and has no way to send, mark or delete."""

import datetime
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple, Protocol

from msgspec import Struct


class Item(NamedTuple):
    data: bytes
    name: str = ""  # of a file; a message has none


class Source(Protocol):
    """Each method raises Refusal when the source cannot be reached."""

    def describe(self) -> str:
        """What the probe shows of it."""

    def keys(self, since: datetime.date, until: datetime.date) -> list[str]:
        """What came on those days, oldest first. A key always means the same bytes."""

    def fetch(self, key: str) -> Item | None:
        """None if it has gone since it was listed."""


class SourceSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="kind"):
    name: str

    def open(self, workspace: Path) -> AbstractContextManager[Source]:
        raise NotImplementedError


class Mailbox(SourceSettings, frozen=True, kw_only=True):
    """It has an owner, and so the rules on consent and the dry run apply."""

    owner: str

    def account(self) -> str:
        raise NotImplementedError

    def part(self) -> str:
        """Which of the account's mail is read."""
        raise NotImplementedError

    def reach(self) -> str:
        """What the owner agrees to. If it changes, they are asked again."""
        return f"{self.account()}: {self.part()}"
