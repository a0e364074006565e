"""What `repair` proposes. Its JSON form is described by schemas/repair.schema.json."""

from typing import Literal

import msgspec

from truegreen.diagnosis.model import Diagnosis


class Patch(msgspec.Struct, frozen=True):
    files: dict[str, bytes | None]
    changes: tuple[str, ...]  # a sentence for each
    justified_by: tuple[str, ...] = ()  # the commits that, by the rules, changed the app on purpose
    author: str = "rules"


class Gate(msgspec.Struct, frozen=True):
    number: int
    name: str
    passed: bool
    detail: str


class Proposal(msgspec.Struct):
    kind: Literal["fix", "bug", "note"]
    group: str
    title: str
    body: str  # Markdown
    branch: str | None = None
    url: str | None = None
    summary: str = ""  # of a fix its changes; else why there is none
    commit: str | None = None
    author: str | None = None  # of the patch: rules, or the agent's name
    diff: str | None = None  # of a fix, or of a patch that failed a gate
    gates: list[Gate] = []
    screenshot: str | None = None


class Repair(Diagnosis):
    proposals: list[Proposal] = msgspec.field(default_factory=list)
