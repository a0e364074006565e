"""Where filed invoices go. An archive can add and rename, and never overwrites or deletes."""

import hashlib
import json
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Protocol

from msgspec import Struct

from collector.errors import Refusal
from collector.files import configured_path, write_whole

_MISSING = (3, 4)  # rclone's exit codes for no such folder or file
_SECONDS = 600


class Archive(Protocol):
    """A place is a relative path that filing.py made. Calls may be repeated after an interruption."""

    def probe(self) -> str:
        """Proves that it can be written."""

    def places(self) -> set[str]:
        """Of all its files."""

    def put(self, file: Path, place: str) -> None:
        """Does nothing if this very file is there, and raises Refusal if another is."""

    def rename(self, old: str, new: str) -> None:
        """To a place that is free."""


class ArchiveSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="kind"):
    def open(self, workspace: Path) -> Archive:
        raise NotImplementedError


class FolderArchive(ArchiveSettings, frozen=True, kw_only=True, tag="folder"):
    path: str

    def open(self, workspace: Path) -> Archive:
        return _Folder(configured_path(workspace, self.path))


class RcloneArchive(ArchiveSettings, frozen=True, kw_only=True, tag="rclone"):
    remote: str
    program: str = "rclone"

    def open(self, workspace: Path) -> Archive:
        return _Remote(self, workspace)


AnyArchive = FolderArchive | RcloneArchive


def _taken(place: str) -> Refusal:
    return Refusal("no_access", f"The archive has another file at {place}. Move that away, and run again.")


class _Folder:
    def __init__(self, root: Path) -> None:
        self.root = root

    def probe(self) -> str:
        self.root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=self.root).close()
        return f"can write to {self.root}"

    def put(self, file: Path, place: str) -> None:
        target, data = self.root / place, file.read_bytes()
        if not target.exists():
            write_whole(target, data)
        elif target.read_bytes() != data:
            raise _taken(place)

    def places(self) -> set[str]:
        return {one.relative_to(self.root).as_posix() for one in self.root.rglob("*") if one.is_file()}

    def rename(self, old: str, new: str) -> None:
        (self.root / new).parent.mkdir(parents=True, exist_ok=True)
        (self.root / old).rename(self.root / new)


class _Remote:
    def __init__(self, settings: RcloneArchive, workspace: Path) -> None:
        self.settings, self.workspace = settings, workspace

    def _at(self, place: str) -> str:
        remote = self.settings.remote
        return remote + ("" if remote.endswith((":", "/")) else "/") + place

    def _run(self, verb: str, flags: list[str], *paths: str) -> str | None:
        """None if what it names is not there."""
        command = [self.settings.program, verb, "--ask-password=false", *flags, "--", *paths]
        try:
            done = subprocess.run(
                command, cwd=self.workspace, stdin=subprocess.DEVNULL, capture_output=True, timeout=_SECONDS
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise Refusal("no_access", f"rclone did not run: {error}. Is it installed?") from error
        if done.returncode in _MISSING and verb == "lsjson":
            return None
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise Refusal("no_access", f"rclone {verb} failed: {re.sub(r'^[0-9/: ]+', '', said)}")
        return done.stdout.decode(errors="replace")

    def _stat(self, place: str) -> tuple[int, str] | None:
        """Its size, and its MD5 where the remote keeps one. On a bucket, any unused name is a folder."""
        found = json.loads(self._run("lsjson", ["--stat", "--hash-type=md5"], self._at(place)) or "null")
        is_file = found and not found["IsDir"]
        return (found["Size"], (found.get("Hashes") or {}).get("md5", "")) if is_file else None

    def probe(self) -> str:
        # Only writing proves that a remote can be written, and nothing is ever deleted.
        self._run("touch", [], self._at(".probe"))
        return f"can write to {self.settings.remote}"

    def put(self, file: Path, place: str) -> None:
        data = file.read_bytes()
        if not (there := self._stat(place)):
            self._run("copyto", ["--ignore-existing"], str(file.resolve()), self._at(place))
        elif there not in (
            (len(data), ""),
            (len(data), hashlib.md5(data, usedforsecurity=False).hexdigest()),
        ):
            raise _taken(place)

    def places(self) -> set[str]:
        listing = self._run("lsjson", ["--recursive", "--files-only", "--no-modtime"], self.settings.remote)
        return {one["Path"] for one in json.loads(listing or "[]")}

    def rename(self, old: str, new: str) -> None:
        self._run("moveto", ["--ignore-existing"], self._at(old), self._at(new))
