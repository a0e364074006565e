"""Makes commits from plumbing: no checkout, no index of the user's, and no hook."""

import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from subprocess import PIPE

import msgspec

from truegreen.core.errors import InputError
from truegreen.core.text import decode, one_line
from truegreen.git.program import NO_SIDE_EFFECTS, start

Files = Mapping[str, bytes | None]  # content by path; None deletes
Entries = dict[str, tuple[str, str]]  # mode and blob by path
IDENTITY = {
    f"GIT_{role}_{key}": value
    for role in ("AUTHOR", "COMMITTER")
    for key, value in (("NAME", "truegreen"), ("EMAIL", "truegreen@localhost"))
}
# With a fixed date, the same content is the same commit.
ALWAYS_THEN = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), "2000-01-01T00:00:00Z")
_GONE = "0"


class GitError(InputError):
    """A git command that had to work did not."""


class Writer(msgspec.Struct, frozen=True):
    folder: str
    env: dict[str, str] = {}

    def with_env(self, **more: str) -> "Writer":
        return Writer(self.folder, self.env | more)

    def run(self, *args: str, given: bytes = b"") -> bytes:
        with start(self.folder, (*NO_SIDE_EFFECTS, *args), self.env, PIPE, PIPE) as process:
            try:
                output, errors = process.communicate(given)
            finally:
                process.kill()  # still there only after Ctrl-C
        if process.returncode:
            raise GitError(f"`git {args[0]}` failed: {one_line(decode(errors))[:300]}")
        return output

    def text(self, *args: str, given: bytes = b"") -> str:
        return decode(self.run(*args, given=given)).strip()

    def paths(self, command: str, *args: str) -> list[str]:
        return [os.fsdecode(row) for row in self.run(command, "-z", *args).split(b"\0") if row]

    def changed(self, old: str, new: str) -> list[str]:
        return self.paths("diff-tree", "-r", "--name-only", "--no-renames", old, new)

    def entries(self, commit: str) -> Entries:
        rows = (row.partition("\t") for row in self.paths("ls-tree", "-r", "--full-tree", commit))
        return {path: (facts.split()[0], facts.split()[2]) for facts, _, path in rows}

    def read(self, commit: str, path: str) -> bytes | None:
        try:
            return self.run("cat-file", "blob", f"{commit}:{path}")
        except GitError:
            return None

    @contextmanager
    def indexed(self, commit: str) -> Iterator["Writer"]:
        """A writer whose index is a temporary one, and holds this commit."""
        with tempfile.TemporaryDirectory() as folder:
            writer = self.with_env(GIT_INDEX_FILE=os.path.join(folder, "index"))
            writer.run("read-tree", commit)
            yield writer

    def commit_index(self, parent: str, message: str) -> str:
        """The parent itself if nothing differs."""
        tree = self.text("write-tree")
        if tree == self.text("rev-parse", f"{parent}^{{tree}}"):
            return parent
        return self.text(
            "commit-tree", "--no-gpg-sign", "-p", parent, tree, given=message.encode(errors="replace")
        )

    def commit_entries(self, parent: str, entries: Mapping[str, tuple[str, str] | None], message: str) -> str:
        gone = (_GONE, _GONE * len(parent))
        rows = (f"{' '.join(entry or gone)}\t{path}\0" for path, entry in entries.items())
        with self.indexed(parent) as writer:
            writer.run("update-index", "-z", "--index-info", given=os.fsencode("".join(rows)))
            return writer.commit_index(parent, message)

    def commit_files(self, parent: str, files: Files, message: str) -> str:
        known = self.entries(parent)
        entries = {
            path: None
            if content is None
            else (known.get(path, ("100644",))[0], self.text("hash-object", "-w", "--stdin", given=content))
            for path, content in files.items()
        }
        return self.commit_entries(parent, entries, message)

    def commit_alone(self, name: str, content: bytes) -> str:
        """With this one file, and no parent."""
        blob = self.text("hash-object", "-w", "--stdin", given=content)
        tree = self.text("mktree", given=f"100644 blob {blob}\t{name}\n".encode())
        return self.with_env(**IDENTITY, **ALWAYS_THEN).text("commit-tree", "--no-gpg-sign", "-m", name, tree)
