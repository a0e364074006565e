"""A place to install skills: a project, or the user's home."""

import os
import shutil
import tempfile
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

import msgspec

from truegreen.core import home
from truegreen.core.errors import InputError
from truegreen.core.paths import shown_path
from truegreen.history.project import Project
from truegreen.skills.clients import FOLDERS, Client, Scope
from truegreen.skills.install import lock, swap
from truegreen.skills.sight import user_folder

_WAIT_SECONDS = 60


class Site(msgspec.Struct, frozen=True):
    scope: Scope
    root: str

    @property
    def lock_path(self) -> str:
        folder = self.root if self.scope == "project" else os.path.join(self.root, home.NAME)
        return os.path.realpath(os.path.join(folder, lock.FILE_NAME))

    def own(self, *names: str) -> str:
        return os.path.join(self.root, home.NAME, *names)

    def folder(self, client: Client, name: str) -> str:
        top = user_folder(client) if self.scope == "user" else os.path.join(self.root, FOLDERS[client])
        return os.path.join(os.path.realpath(top), name)

    def folders(self, name: str, clients: Iterable[Client]) -> dict[str, list[Client]]:
        """Teams link one client's folder to the other's. Such a pair is one copy."""
        paths = {client: self.folder(client, name) for client in clients}
        copies: dict[str, list[Client]] = {}
        for client, path in paths.items():
            real = os.path.realpath(path)
            copies.setdefault(real if real in paths.values() else path, []).append(client)
        return copies

    @contextmanager
    def held(self, warnings: list[str]) -> Iterator[None]:
        """One command at a time, and none starts on what a killed one left."""
        import filelock

        home.make_folder(self.own())
        try:
            held = filelock.FileLock(self.own("skills.mutex")).acquire(_WAIT_SECONDS)
        except OSError as error:
            reason = (
                "another truegreen command holds it" if isinstance(error, TimeoutError) else error.strerror
            )
            raise InputError(f"Cannot lock {shown_path(self.own())}: {reason}.") from error
        with held:
            if swap.recover(self.journal, self.keep):
                warnings.append("An interrupted change was undone: the earlier version is back.")
            yield

    @property
    def journal(self) -> str:
        return self.own("skills-journal.json")

    def keep(self, path: str, name: str, without: Collection[str] = ()) -> str:
        """Copies what is about to be replaced, and says where to."""
        home.make_folder(self.own("kept"))
        try:
            folder = tempfile.mkdtemp(prefix=time.strftime("%Y%m%d-%H%M%S-"), dir=self.own("kept"))
            copy = os.path.join(folder, name)
            if os.path.isdir(path) and not os.path.islink(path):
                shutil.copytree(path, copy, True, lambda inner, _: without if inner == path else ())
            else:
                shutil.copy2(path, copy, follow_symlinks=False)
        except OSError as error:
            raise InputError(f"Cannot keep a copy of {shown_path(path)} ({error}), so it stays.") from error
        return shown_path(copy)


def site_of(project: Project, scope: Scope) -> Site:
    return Site(scope, project.root if scope == "project" else os.path.realpath(os.path.expanduser("~")))
