"""What `api generate` reports."""

from typing import Literal

import msgspec

FileState = Literal["added", "updated", "unchanged", "kept", "removed", "left_out"]


class PlannedTest(msgspec.Struct, frozen=True):
    kind: str  # success, bad_input, no_auth, other_user, not_found, repeated or rate_limit
    statuses: list[int]
    title: str


class Planned(msgspec.Struct, frozen=True):
    operation: str
    client: str
    spec: str | None
    tests: list[PlannedTest]
    unreachable: str | None = None  # why it has no test
    gaps: list[str] = []  # why it lacks some
    differences: list[str] = []  # between the settings and the document


class File(msgspec.Struct, frozen=True):
    """`kept` has edits, or is somebody else's. `left_out` is a spec that somebody deleted."""

    path: str
    state: FileState
    is_behind: bool = False  # of a kept one: what would be generated has changed since


class AuthSummary(msgspec.Struct, frozen=True):
    scheme: str | None
    sign_up: str | None
    log_in: str | None
    remove: str | None
    accounts: dict[str, str]  # that come from the environment, each with its variables' prefix


class Generated(msgspec.Struct, frozen=True):
    schema_version: int
    versions: dict[str, str]
    warnings: list[str]
    document: str
    framework: str
    root: str
    base_url: str
    is_dry_run: bool
    auth: AuthSummary
    operations: list[Planned]
    files: list[File]
    next_commands: list[str]
