"""Reads a repository."""

import os
import subprocess

import msgspec

from truegreen.core import limits
from truegreen.core.errors import InputError
from truegreen.core.text import decode
from truegreen.git import program

DEEPEN = "Fetch the history (git fetch --unshallow, or fetch-depth: 0 in actions/checkout)"


class Repo(msgspec.Struct, frozen=True):
    root: str

    def start(
        self, *args: str, stdin: int = subprocess.DEVNULL, own_index: bool = False
    ) -> subprocess.Popen[bytes]:
        """`own_index` keeps the temporary index that `git commit -a` gives to its hooks."""
        index = os.environ.get("GIT_INDEX_FILE") if own_index else None
        env = {} if index is None else {"GIT_INDEX_FILE": index}
        return program.start(self.root, args, env, stdin, subprocess.DEVNULL)

    def run(self, *args: str, at_most: int = limits.DIFF_BYTES, own_index: bool = False) -> bytes | None:
        """The output, cut at `at_most` bytes; None if git fails or is not installed."""
        try:
            with self.start(*args, own_index=own_index) as process:
                output = process.stdout.read(at_most) if process.stdout else b""
                if len(output) == at_most:
                    process.kill()
                    return output
                return output if process.wait() == 0 else None
        except (OSError, ValueError):
            return None

    def text(self, *args: str) -> str:
        return decode(self.run(*args) or b"").strip()

    def resolve(self, revision: str) -> str | None:
        return (
            self.text("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
            or None
        )

    def given_commit(self, revision: str, flag: str) -> str | None:
        """What the user named with `flag`. None where a shallow clone may only lack it."""
        # A CI checkout has other branches only as remote ones.
        sha = self.resolve(revision) or self.resolve(f"origin/{revision}")
        if sha is None and not self.is_shallow():
            raise InputError(f"{flag} {revision} is no commit in {self.root}. Check the name, or fetch it.")
        return sha

    def is_ancestor(self, commit: str, of: str) -> bool:
        return self.run("merge-base", "--is-ancestor", commit, of) is not None

    def is_shallow(self) -> bool:
        return self.text("rev-parse", "--is-shallow-repository") == "true"

    def file(self, revision: str, path: str) -> str | None:
        content = self.run("cat-file", "blob", f"{revision}:{path}", at_most=limits.SOURCE_BYTES)
        return None if content is None else decode(content)

    def files(self, revision: str) -> list[str]:
        return decode(self.run("ls-tree", "-r", "-z", "--name-only", revision) or b"").split("\0")[:-1]

    def grep(
        self, revision: str | None, needles: list[str], context: int = 0, words: bool = False
    ) -> list["Line"]:
        """Lines with any of the needles, at a revision or else in the working tree."""
        if not needles:
            return []
        patterns = [word for needle in needles for word in ("-e", needle)]
        options = ["--no-color", "-I", "-n", "-z", "-F", f"-C{context}", *(["-w"] if words else [])]
        where = [*([revision] if revision else []), "--", *GENERATED]
        output = self.run("grep", *options, *patterns, *where, at_most=8 * limits.MIB) or b""
        rows = (row.split("\0", 2) for row in decode(output).split("\n"))
        prefix = f"{revision}:" if revision else ""
        return [
            Line(r[0].removeprefix(prefix), int(r[1]), r[2].removesuffix("\r"))
            for r in rows
            if len(r) == 3 and r[1].isdigit()
        ]


class Line(msgspec.Struct, frozen=True):
    path: str
    number: int
    text: str


GENERATED = [
    f":(exclude,glob)**/{pattern}"
    for pattern in ("*.map", "*.lock", "package-lock.json", "pnpm-lock.yaml", "go.sum", "node_modules/**")
]


def find_repo(folder: str) -> Repo | None:
    root = Repo(folder).text("rev-parse", "--show-toplevel")
    return Repo(os.path.realpath(root)) if root else None
