"""Asks the history about a red run. A history that cannot be read costs a warning, never the diagnosis."""

import os
from typing import TYPE_CHECKING

import msgspec

from truegreen.core.errors import InputError
from truegreen.diagnosis.workers import Failed
from truegreen.git.repo import Repo, find_repo
from truegreen.history.model import PastRun, key_of, name_of
from truegreen.history.project import Project
from truegreen.runs.model import Run, TestResult

if TYPE_CHECKING:
    from truegreen.history.recall import Recall

_MOST_ANCESTORS = 20_000


class Memory(msgspec.Struct, frozen=True):
    recall: "Recall"
    now: float
    ancestors: frozenset[str]  # of the red commit, with itself
    base: str | None  # a commit at which, or after which, each red test last passed


def key_for(failed: Failed | None) -> str:
    return key_of(name_of(failed.test if isinstance(failed, TestResult) else None))


def recollect(
    project: Project, given: str | None, run: Run, failed: list[Failed], app_folder: str | None
) -> Memory | None:
    try:
        location = project.history(given)
        if not failed or location is None or not location.may_exist():
            run.warnings += [f"There is no history at {location}."] * bool(failed and location and given)
            return None
        from truegreen.history.database import reading
        from truegreen.history.entry import entry_of
        from truegreen.history.origin import origin_of
        from truegreen.history.recall import recall

        app = find_repo(app_folder) if app_folder and os.path.isdir(app_folder) else None
        repo, is_apart = app or project.repo, app not in (None, project.repo)
        entry = entry_of(run, origin_of(run, project.repo), reads_traces=False)
        ancestors = _ancestors(repo, None if is_apart else entry.origin.commit)

        def commit_of(past: PastRun) -> str:
            return (past.app_commit if is_apart else past.commit) or ""

        with reading(location) as db:
            if db is None:
                return None
            found = recall(db, entry, set(map(key_for, failed)), lambda past: commit_of(past) in ancestors)
    except InputError as error:
        run.warnings.append(f"{error} This diagnosis is made without it.")
        return None
    greens = [past.last_green for past in found.pasts.values() if past.last_green]
    commits = sorted(set(map(commit_of, greens or filter(None, [found.last_green]))))
    base = repo.text("merge-base", "--octopus", *commits) if repo and commits else None
    if not base and found.green_elsewhere and repo and repo.is_shallow():
        run.warnings.append(
            f"The last green commit on record, {commit_of(found.green_elsewhere)[:8]}, is not in this "
            "shallow "
            "clone. Run `git fetch --unshallow`, or check out with fetch-depth: 0."
        )
    return Memory(found, entry.started, ancestors, base or None)


def _ancestors(repo: Repo | None, commit: str | None) -> frozenset[str]:
    """First parents only: a merged branch may have left before the bug came, and been green for that."""
    head = (repo.resolve(commit) if commit else None) or "HEAD" if repo else ""
    return frozenset(
        repo.text("rev-list", "--first-parent", f"-n{_MOST_ANCESTORS}", head).split() if repo else ()
    )
