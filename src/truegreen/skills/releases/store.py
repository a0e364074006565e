"""The releases of one skill. Each is a folder that is written once: a record, and the files in a zip."""

import io
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from truegreen.bundle import changelog
from truegreen.bundle.contents import Content, Contents, Hashes, digest_of, hashes_of, write_contents
from truegreen.bundle.finding import has_main
from truegreen.bundle.folder import Bundle, is_main
from truegreen.core import home, limits
from truegreen.core.documents import to_json
from truegreen.core.errors import InputError
from truegreen.core.paths import is_plain_relative, shown_path
from truegreen.history.project import Project
from truegreen.skills.install.swap import Replacements
from truegreen.skills.lint.header import name_problem
from truegreen.skills.stored import read_stored

FORMAT_VERSION = 1
NOT_SHARED = (
    "Releases stay on the machine that made them, unless `skills.releases` in truegreen.toml names a folder "
    "to commit."
)
_RECORD, _FILES, _STATE = "release.json", "skill.zip", "state.json"


class Record(msgspec.Struct, frozen=True, kw_only=True):
    version: int = FORMAT_VERSION
    name: str
    skill_version: str
    created: str
    folder: str | None  # the author's, from the project's root
    hash: str
    versions: dict[str, str]  # of its parts, and of the tools and the agent that it was tried with
    requires: list[str]
    compared_with: str | None
    passed: list[str]  # ids of cases
    failed: list[str]
    never_ran: list[str]
    retired: list[str]
    breaking: list[str]
    accepted: str | None
    files: Hashes


class State(msgspec.Struct, frozen=True):
    version: int = FORMAT_VERSION
    stable: str | None = None
    shadow: str | None = None
    earlier: list[str] = []  # that were stable, oldest first


class Store(msgspec.Struct, frozen=True):
    name: str
    folder: str

    def state(self) -> State:
        return read_stored(os.path.join(self.folder, _STATE), State, FORMAT_VERSION) or State()

    def versions(self) -> list[str]:
        """Oldest first."""
        names = os.listdir(self.folder) if os.path.isdir(self.folder) else []
        return sorted(filter(changelog.is_semantic, names), key=changelog.order)

    def check_exists(self) -> None:
        if not self.versions():
            raise InputError(
                f"{self.name} has no release in {shown_path(os.path.dirname(self.folder))}. "
                "`truegreen skill release PATH` makes one. "
                "For a skill from git, `skill add URL#COMMIT` goes back."
            )

    def record(self, version: str) -> Record:
        path = os.path.join(self.folder, version, _RECORD)
        record = read_stored(path, Record, FORMAT_VERSION) if version in self.versions() else None
        if record is None:
            known = f"It has {', '.join(self.versions())}." if self.versions() else NOT_SHARED
            raise InputError(f"{self.name} has no release {version} here. {known}")
        return record

    def contents(self, version: str) -> Contents:
        record, path = self.record(version), os.path.join(self.folder, version, _FILES)
        try:
            with zipfile.ZipFile(path) as archive:
                members = archive.infolist()
                if sum(one.file_size for one in members) > limits.SKILL_BYTES:
                    raise ValueError("it is over the size limit")
                contents = {
                    one.filename: Content(archive.read(one), bool(one.external_attr >> 16 & 0o100))
                    for one in members
                }
            if digest_of(hashes_of(contents)) != record.hash or not all(map(is_plain_relative, contents)):
                raise ValueError("it is not what was released")
        except (OSError, ValueError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise InputError(
                f"{shown_path(path)} cannot be used: {error}. Restore it from a copy."
            ) from error
        return contents

    @contextmanager
    def unpacked(self, version: str) -> Iterator[Bundle]:
        contents = self.contents(version)
        with tempfile.TemporaryDirectory(prefix="truegreen-") as scratch:
            write_contents(contents, folder := os.path.join(scratch, self.name))
            yield Bundle(folder)

    def with_state(self, state: State) -> Replacements:
        home.make_folder(self.folder)
        return {os.path.join(self.folder, _STATE): to_json(state)}

    def with_release(self, record: Record, contents: Contents) -> Replacements:
        """In a zip, so that no client or linter takes an old release for a skill."""
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for path, content in contents.items():
                member = zipfile.ZipInfo(path)
                member.external_attr = (0o100755 if content.is_executable else 0o100644) << 16
                archive.writestr(member, content.data, zipfile.ZIP_DEFLATED)
        files = {_RECORD: Content(to_json(record)), _FILES: Content(packed.getvalue())}
        return {os.path.join(self.folder, record.skill_version): files}


def releases_folder(project: Project) -> str:
    return os.path.realpath(
        os.path.join(project.root, project.config.skills.releases or f"{home.NAME}/releases")
    )


def store_of(project: Project, name: str) -> Store:
    if problem := name_problem(name):
        raise InputError(f"{name} is no skill's folder, and a skill's name {problem}.")
    return Store(name, os.path.join(releases_folder(project), name))


def store_named(project: Project, given: str) -> tuple[Store, Bundle | None]:
    """With the author's folder, if `given` is a path. The edit to undo may have broken its very name."""
    folder = os.path.dirname(given) or "." if is_main(os.path.basename(given)) else given
    if not (has_main(folder) or (os.path.isdir(folder) and name_problem(given))):
        return store_of(project, given), None
    source = Bundle(folder)
    names = (one for one in (source.name, source.folder_name) if not name_problem(one))
    return store_of(
        project, next((one for one in names if store_of(project, one).versions()), source.name)
    ), source
