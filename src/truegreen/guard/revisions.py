"""Which two versions are compared."""

import os
import shutil

import msgspec

from truegreen.core.errors import InputError
from truegreen.core.paths import check_folder
from truegreen.git.log import merge_base
from truegreen.git.repo import DEEPEN, Repo, find_repo


class Revisions(msgspec.Struct, frozen=True):
    repo: Repo
    base: str | None  # None before the first commit
    tip: str | None  # the newest commit of the change
    target: str | None = None  # the branch that the change is for
    warning: str = ""


def open_repo(folder: str | None) -> Repo:
    if shutil.which("git") is None:
        raise InputError("git is not installed, or not on PATH. The guard needs it to find the old version.")
    folder = folder or "."
    check_folder("--repo", folder)
    bare = Repo(os.path.realpath(folder))
    if repo := find_repo(folder) or (
        bare if bare.text("rev-parse", "--is-bare-repository") == "true" else None
    ):
        return repo
    raise InputError(
        f"{os.path.abspath(folder)} is not in a git repository. Run it in a checkout, or pass --repo."
    )


def commit_named(repo: Repo, revision: str, flag: str) -> str:
    if sha := repo.given_commit(revision, flag):
        return sha
    raise InputError(f"{flag} {revision} is not in this shallow clone. {DEEPEN}.")


def choose(repo: Repo, base: str | None, head: str | None, from_tip: bool) -> Revisions:
    """`from_tip` makes HEAD the default base, in place of the merge base."""
    tip = commit_named(repo, head, "--head") if head else repo.resolve("HEAD")
    if base:
        target = commit_named(repo, base, "--base")
        fork = repo.text("merge-base", target, tip) if tip else target
        # A commit that is named by its hash needs no history. CI often fetches just that one.
        if not fork and repo.is_shallow() and not target.startswith(base):
            raise InputError(f"This shallow clone lacks the commit where the change left {base}. {DEEPEN}.")
        return Revisions(repo, fork or target, tip, target)
    if from_tip or tip is None:
        return Revisions(repo, tip, tip)
    proposed_for = os.environ.get("GITHUB_BASE_REF") or os.environ.get("CI_MERGE_REQUEST_TARGET_BRANCH_NAME")
    if proposed_for and repo.resolve(f"origin/{proposed_for}"):
        return choose(repo, f"origin/{proposed_for}", head, from_tip)
    if found := merge_base(repo, tip):
        return Revisions(repo, found[0], tip, repo.resolve(found[1]))
    if repo.is_shallow():
        raise InputError(f"This shallow clone lacks the merge base. {DEEPEN}, or pass --base.")
    warning = "There is no main or master branch to compare with, so commits were not checked. Pass --base."
    return Revisions(repo, tip, tip, warning=warning)


def refuse_if_blind(revisions: Revisions) -> None:
    """In a clone of one commit, no change to be seen does not mean that there was none."""
    repo = revisions.repo
    if revisions.base == revisions.tip and repo.is_shallow() and not repo.resolve(f"{revisions.tip}^"):
        raise InputError(
            f"This shallow clone has one commit, and nothing to compare it with. {DEEPEN}, then pass --base."
        )
