"""The commits between the last green one and the red one."""

import re

import msgspec

from truegreen.core import limits
from truegreen.core.text import decode
from truegreen.git.patch import CONTEXT_LINES, Hunk, parse_patch
from truegreen.git.repo import GENERATED, Repo

_DIFF = (
    f"-U{CONTEXT_LINES}",
    "-M",
    "--no-ext-diff",
    "--no-textconv",
    "--no-color",
    "--no-relative",
    "--src-prefix=a/",
    "--dst-prefix=b/",
)
_DEFAULT_BRANCHES = (
    "origin/HEAD",
    "origin/main",
    "origin/master",
    "main",
    "master",
    "origin/develop",
    "develop",
)


class Commit(msgspec.Struct, frozen=True, eq=False):
    """`sha` is empty for changes that are no commit: the working tree, or a report's own diff."""

    sha: str
    message: str
    hunks: tuple[Hunk, ...]

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0]


def commits_between(repo: Repo, selection: list[str]) -> tuple[list[Commit], bool]:
    """Oldest first, and whether that is all of them. A shallow clone's first commit has no diff to give."""
    options = [
        "-p",
        "--min-parents=1",
        "--max-parents=1",
        "--full-history",
        f"--max-count={limits.COMMITS + 1}",
    ]
    output = (
        repo.run("log", *options, "--format=%x00%H%x00%B%x00", *_DIFF, *selection, "--", *GENERATED) or b""
    )
    # Not a plain split: git takes a file whose first NUL comes late for text, and prints that NUL.
    fields = re.split(r"\x00([0-9a-f]{40,64})\x00([^\x00]*)\x00", decode(output))[1:]
    commits = [
        Commit(sha, message.strip(), tuple(parse_patch(patch)))
        for sha, message, patch in zip(fields[::3], fields[1::3], fields[2::3], strict=False)
    ]
    whole = len(commits) <= limits.COMMITS and len(output) < limits.DIFF_BYTES
    return commits[: limits.COMMITS][::-1], whole


def uncommitted(repo: Repo) -> list[Commit]:
    hunks = parse_patch(decode(repo.run("diff", *_DIFF, "HEAD", "--", *GENERATED) or b""))
    return [Commit("", "", tuple(hunks))] if hunks else []


def merge_base(repo: Repo, head: str) -> tuple[str, str] | None:
    """Where `head` left the default branch, and that branch's name."""
    refs = repo.text("for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes/origin").split()
    names = {ref.removeprefix("refs/heads/").removeprefix("refs/remotes/") for ref in refs}
    for branch in _DEFAULT_BRANCHES:
        if branch in names and (base := repo.text("merge-base", branch, head)):
            return base, branch
    return None
