"""What `init` would write, and what it did. schemas/init.schema.json describes the JSON."""

from typing import Literal

import msgspec

Action = Literal["create", "edit", "offer", "keep", "unchanged"]


class Change(msgspec.Struct):
    """`offer` is an edit that was not asked for, and `keep` a file of ours that differs from what we would
    write."""

    path: str  # from the root of the repository
    action: Action
    reason: str
    content: str  # the whole file as it would be
    diff: str = ""


class Skill(msgspec.Struct):
    name: str
    action: Action
    reason: str


class Outcome(msgspec.Struct):
    schema_version: int
    versions: dict[str, str]
    warnings: list[str]
    found: str
    changes: list[Change]
    next_steps: list[str]
    is_written: bool = False
    skills: list[Skill] = []

    def has_work(self) -> bool:
        actions = {one.action for one in self.changes} | {one.action for one in self.skills}
        return bool(actions & {"create", "edit"})
