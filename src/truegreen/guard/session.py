"""What an agent's session found when it began, so that only the agent's own changes are laid at its door."""

import os
import re
import time
from contextlib import suppress
from itertools import pairwise, takewhile

import msgspec

from truegreen.core import config
from truegreen.core.errors import InputError
from truegreen.git import trees
from truegreen.git.repo import Repo
from truegreen.guard.change import Change

_KEPT_SECONDS = 30 * 24 * 3600
# Pulling, merging, rebasing and switching branches bring in other people's work.
_OWN_MOVE = re.compile(r"commit(?! \(merge\))|cherry-pick|revert|reset|am\b")


class Uncommitted(msgspec.Struct, frozen=True):
    blob: str | None  # None for a deleted file
    text: str | None = None  # kept only for the tests' own files


class Session(msgspec.Struct):
    """The user has been told of the `settled` findings, and the agent of the `told` ones."""

    version: int = 1
    has_begun: bool = False
    start: str | None = None
    last_move: str = ""  # of HEAD, as its reflog has it
    uncommitted: dict[str, Uncommitted] = {}
    settled: list[str] = []
    told: list[str] = []

    def tree(self, blobs: trees.Blobs) -> trees.Tree:
        """Today's HEAD, with each file that the session committed or found edited as it was before."""
        moves = _moves(blobs.repo)
        tree = trees.of_commit(blobs, blobs.repo.resolve("HEAD") if moves else self.start)
        since = len(list(takewhile(lambda move: move != self.last_move, moves)))
        for move, earlier in pairwise([*moves, ""][: since + 1]):
            commit, _, reason = move.split(" ", 2)
            if _OWN_MOVE.match(reason):
                before = trees.of_commit(blobs, earlier.partition(" ")[0] or self.start)
                for path in before.differing(trees.of_commit(blobs, commit)):
                    tree.put(path, before.files.get(path))
        for path, found in self.uncommitted.items():
            tree.put(path, found.blob)
            if found.blob:
                tree.contents[found.blob] = None if found.text is None else found.text.encode()
        return tree


def _moves(repo: Repo) -> list[str]:
    """Newest first: a commit, a time and a reason."""
    return repo.text("reflog", "show", "--date=unix", "--format=%H %gd %gs", "HEAD", "--").splitlines()


def begin(repo: Repo) -> Session:
    start = repo.resolve("HEAD")
    with trees.Blobs(repo) as blobs:
        change = Change(trees.of_commit(blobs, start), trees.of_working_tree(blobs))
        own = {*change.code, *change.data, *filter(change.is_setting, change.paths), config.FILE_NAME}
        ids = change.new.tree.blobs_of([path for path in change.paths if path in change.new])
        found = {
            _storable(path): Uncommitted(ids.get(path), change.new.text(path) if path in own else None)
            for path in change.paths
        }
    return Session(1, True, start, next(iter(_moves(repo)), ""), found)


def _storable(path: str) -> str:
    return path.encode(errors="replace").decode()


class Store:
    """One file for each session, in the git folder."""

    def __init__(self, repo: Repo, session_id: str) -> None:
        name = re.sub(r"[^\w-]", "_", session_id)[:100] or "unnamed"
        self.folder = os.path.join(repo.text("rev-parse", "--absolute-git-dir"), "truegreen-sessions")
        self.path = os.path.join(self.folder, f"{name}.json")

    def load(self) -> Session:
        try:
            with open(self.path, "rb") as file:
                return msgspec.json.decode(file.read(), type=Session)
        except (FileNotFoundError, NotADirectoryError):
            return Session()
        except (OSError, msgspec.DecodeError) as error:
            raise InputError(
                f"{self.path}, its note of where this session began, is damaged. Delete it."
            ) from error

    def save(self, session: Session) -> bool:
        with suppress(OSError):
            os.makedirs(self.folder, exist_ok=True)
            with open(self.path, "wb") as file:
                file.write(msgspec.json.encode(session))
            for entry in os.scandir(self.folder):
                if entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    os.remove(entry)
            return True
        return False
