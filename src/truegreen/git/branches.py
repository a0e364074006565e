"""The one thing that we write to the user's repository: a branch with one commit."""

from contextlib import suppress

import msgspec

from truegreen.core.processes import undisturbed
from truegreen.git.repo import Repo
from truegreen.git.writing import IDENTITY, Files, GitError, Writer

_TRAILER = "Proposed-by: truegreen"


class Placed(msgspec.Struct, frozen=True):
    commit: str
    is_ours: bool  # false where a person has worked on the branch, which then stays as it was
    earlier: str | None = None  # the branch's commit before, if it had one


def place_branch(
    repo: Repo, name: str, parent: str, files: Files, message: str, trailers: list[str]
) -> Placed:
    """A branch of that name is reused if it has this very change, and replaced if only we wrote to it."""
    git = _as_the_user(Writer(repo.root))
    earlier = repo.resolve(f"refs/heads/{name}")
    commit = git.commit_files(parent, files, "\n".join([message, "", *trailers, _TRAILER, ""]))
    if earlier and _content(repo, earlier) == _content(repo, commit):
        return Placed(earlier, True, earlier)
    if earlier and not _is_untouched(repo, name, earlier):
        return Placed(earlier, False, earlier)
    with undisturbed():
        git.run("update-ref", "--create-reflog", "-m", _TRAILER, f"refs/heads/{name}", commit, earlier or "")
    return Placed(commit, True, earlier)


def _as_the_user(git: Writer) -> Writer:
    with suppress(GitError):
        git.run("var", "GIT_AUTHOR_IDENT")
        git.run("var", "GIT_COMMITTER_IDENT")
        return git
    return git.with_env(**IDENTITY)


def _content(repo: Repo, commit: str) -> str:
    return repo.text("log", "-1", "--format=%T %P", commit)


def _is_untouched(repo: Repo, name: str, commit: str) -> bool:
    """An amended commit keeps our trailer, so only the reflog can tell."""
    is_checked_out = f"branch refs/heads/{name}" in repo.text("worktree", "list", "--porcelain").splitlines()
    last_move = repo.text("reflog", "-1", "--format=%H %gs", f"refs/heads/{name}")
    return not is_checked_out and last_move == f"{commit} {_TRAILER}"
