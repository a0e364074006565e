"""The files of a commit, of the index or of the working tree, read without a checkout."""

import os
import subprocess
from types import TracebackType

from truegreen.core import limits
from truegreen.core.errors import InputError
from truegreen.git.repo import Repo

_SUBMODULE = b"160000"
_PER_COMMAND = 100
_ON_DISK = "on disk"


class Blobs:
    """One git process answers every read."""

    def __init__(self, repo: Repo) -> None:
        self.repo = repo
        self._processes: dict[int, subprocess.Popen[bytes]] = {}  # a forked worker needs its own

    def __enter__(self) -> "Blobs":
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        for process in self._processes.values():
            process.kill()
            process.communicate()

    def read(self, blob: str) -> bytes | None:
        """None for one that is too large."""
        if os.getpid() not in self._processes:
            self._processes[os.getpid()] = self.repo.start("cat-file", "--batch", stdin=subprocess.PIPE)
        process = self._processes[os.getpid()]
        assert process.stdin and process.stdout
        process.stdin.write(f"{blob}\n".encode())
        process.stdin.flush()
        header = process.stdout.readline().split()
        if len(header) != 3:
            raise InputError(
                f"git lacks the object {blob[:12]}. In a partial clone, run: git fetch --refetch"
            )
        size = int(header[2])
        if size <= limits.TEST_FILE_BYTES:
            return process.stdout.read(size + 1)[:-1]
        for left in range(size + 1, 0, -limits.MIB):
            process.stdout.read(min(left, limits.MIB))
        return None


class Tree:
    """`files` maps each path to its blob's id."""

    def __init__(self, blobs: Blobs, files: dict[str, str]) -> None:
        self.blobs = blobs
        self.files = files
        self.contents: dict[str, bytes | None] = {}  # of blobs that git does not have

    def put(self, path: str, blob: str | None) -> None:
        self.files.pop(path, None)
        self.files |= {path: blob} if blob else {}

    def read(self, path: str) -> bytes | None:
        """None for a file that is too large."""
        if self.files[path] in self.contents:
            return self.contents[self.files[path]]
        if self.files[path] != _ON_DISK:
            return self.blobs.read(self.files[path])
        place = os.path.join(self.blobs.repo.root, path)
        try:
            if os.path.islink(place):
                return os.fsencode(os.readlink(place))
            with open(place, "rb") as file:
                content = file.read(limits.TEST_FILE_BYTES + 1)
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from error
        return content if len(content) <= limits.TEST_FILE_BYTES else None

    def key(self, path: str) -> str:
        """Equal for the same content, without reading it."""
        blob = self.files[path]
        return f"{blob} {path}" if blob == _ON_DISK or blob in self.contents else blob

    def blob(self, path: str) -> str:
        return self.blobs_of([path])[path]

    def blobs_of(self, paths: list[str]) -> dict[str, str]:
        found = {path: self.files[path] for path in paths}
        on_disk = [
            path
            for path in paths
            if found[path] == _ON_DISK and os.path.isfile(os.path.join(self.blobs.repo.root, path))
        ]
        for start in range(0, len(on_disk), _PER_COMMAND):
            some = on_disk[start : start + _PER_COMMAND]
            found |= zip(some, self.blobs.repo.text("hash-object", "--", *some).split(), strict=False)
        return {path: "unreadable" if blob == _ON_DISK else blob for path, blob in found.items()}

    def differing(self, other: "Tree") -> list[str]:
        return sorted({path for path, _ in self.files.items() ^ other.files.items()})


def _rows(repo: Repo, *arguments: str, own_index: bool = False) -> list[bytes]:
    output = repo.run(*arguments, at_most=256 * limits.MIB, own_index=own_index)
    if output is None:
        raise InputError(f"`git {' '.join(arguments)}` failed in {repo.root}. Run it there to see why.")
    return output.split(b"\0")[:-1]


def _files(rows: list[bytes], column: int) -> dict[str, str]:
    entries = (row.partition(b"\t") for row in rows if not row.startswith(_SUBMODULE))
    files = {os.fsdecode(path): facts.split()[column].decode() for facts, _, path in entries}
    return {path: blob for path, blob in files.items() if "node_modules/" not in path}


def of_commit(blobs: Blobs, commit: str | None) -> Tree:
    """With no commit, the empty tree."""
    return Tree(
        blobs, _files(_rows(blobs.repo, "ls-tree", "-r", "-z", "--full-tree", commit), 2) if commit else {}
    )


def of_index(blobs: Blobs) -> Tree:
    return Tree(blobs, _files(_rows(blobs.repo, "ls-files", "--stage", "-z", own_index=True), 1))


def of_working_tree(blobs: Blobs) -> Tree:
    """Untracked files too, unless git ignores them."""
    repo = blobs.repo
    files = _files(_rows(repo, "ls-files", "--stage", "-z"), 1)
    flagged = [row for row in _rows(repo, "ls-files", "-v", "-z") if row[:1] != b"H"]
    touched = _rows(repo, "ls-files", "--modified", "--others", "--exclude-standard", "-z")
    # git does not look at a file that is marked assume-unchanged or skip-worktree, or in conflict.
    for path in map(os.fsdecode, touched + [row[2:] for row in flagged]):
        place = os.path.join(repo.root, path)
        if "node_modules/" not in path and (os.path.isfile(place) or os.path.islink(place)):
            files[path] = _ON_DISK
        elif b"S " + os.fsencode(path) not in flagged:
            files.pop(path, None)
    return Tree(blobs, files)
