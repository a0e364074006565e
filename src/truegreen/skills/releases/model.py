"""What release, shadow, promote, rollback and releases report."""

from typing import Literal

import msgspec

from truegreen.skills.document import Document
from truegreen.skills.evaluation.model import Evaluation, Outcome, Result
from truegreen.skills.releases.store import Record


class Difference(msgspec.Struct, frozen=True):
    id: str
    stable: Outcome
    shadow: Outcome
    changes: list[str]
    diff: str  # of a tool's output


class Released(Document):
    skill: str
    skill_version: str
    status: Literal["shadow", "blocked"]
    is_written: bool
    stable: str | None
    blockers: list[str]
    evaluation: Evaluation | None  # None where it was blocked before any case ran
    differences: list[Difference]
    release: Record | None


class Shadowed(Document):
    skill: str
    stable: str
    shadow: str
    compared: int
    not_run: list[str]
    differences: list[Difference]
    failures: list[Result]  # of the shadow


class Switched(Document):
    skill: str
    status: Literal["promoted", "rolled_back", "refused"]
    summary: str
    stable: str | None
    shadow: str | None
    folders: list[str]  # that were written
    kept: list[str]


class Listed(msgspec.Struct, frozen=True):
    state: Literal["stable", "shadow", "earlier", "withdrawn"]
    release: Record


class Releases(Document):
    releases: list[Listed]
