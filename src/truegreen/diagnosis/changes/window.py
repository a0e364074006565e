"""Chooses the commits that may explain a red run, and says how it chose."""

import os
import re

import msgspec

from truegreen.core import limits
from truegreen.core.errors import InputError
from truegreen.core.text import path_parts, same_file
from truegreen.diagnosis.changes.changeset import ChangeSet
from truegreen.diagnosis.model import Comparison, Source
from truegreen.git.log import Commit, commits_between, merge_base, uncommitted
from truegreen.git.patch import parse_patch
from truegreen.git.repo import DEEPEN, Repo, find_repo
from truegreen.runs.model import GitInfo, Run

RECENT_COMMITS = 10
_REPORT_DIFF_LIMIT = 100_000  # Playwright cuts its diff here, with no marker


class Window(msgspec.Struct):
    changes: ChangeSet
    comparison: Comparison
    warnings: list[str] = []
    remedy: str = ""  # what would supply the diff, or a sure one
    is_base_red: bool = False  # --base names the branch that the run was on, so it vouches for nothing


def open_window(
    run: Run, tests_repo: Repo | None, app_folder: str | None, base: str | None, last_green: str | None = None
) -> Window:
    repo = find_repo(app_folder) if app_folder else tests_repo
    if app_folder and repo is None:
        raise InputError(
            f"--app-repo {app_folder} is not a git repository. Pass the folder of the app's checkout."
        )
    apart = repo != tests_repo
    # A report's git metadata is that of the repository that holds the tests.
    info = GitInfo() if apart else run.git
    checked_out = repo.resolve("HEAD") if repo else None
    if repo is None or checked_out is None:
        return _without_git(info, "Run inside the app's git checkout, or pass --repo or --app-repo", base)
    warnings: list[str] = []
    head = _reported(repo, info.commit) or checked_out
    if info.commit and not head.startswith(info.commit):
        warnings.append(
            f"The run's commit {info.commit[:10]} is not in this repository, so HEAD stands in for it."
        )
    chosen = _given_base(repo, base, warnings) if base else _found_base(repo, info, head, last_green)
    is_base_red = bool(base and chosen and chosen[0] == head and _is_branch(repo, base))
    if is_base_red and last_green:
        warnings.append(f"--base {base} is the commit of this run, so the history's last green one is used.")
        chosen, is_base_red = (last_green, "history"), False
    start, source = chosen or (None, "recent-commits")
    selection = [f"{start}..{head}"] if start else [f"--max-count={RECENT_COMMITS}", head]
    commits, whole = commits_between(repo, selection)
    if not whole:
        warnings.append(f"Only the newest commits were read (at most {limits.COMMITS}). Pass a later --base.")
    local = uncommitted(repo) if head == checked_out else []
    if not start and not commits:
        shallow = repo.is_shallow()
        if not local or info.diff:
            return _without_git(
                info, f"{DEEPEN} and pass --base" if shallow else "Pass --base", None, warnings
            )
    test_commits = _test_commits(tests_repo, repo, start) if apart and tests_repo else []
    test_paths = _test_paths(run, commits + local)
    changes = ChangeSet(commits + local, test_paths, repo, None if local else head, test_commits)
    comparison = Comparison(source, start, head, len(commits), bool(local))
    remedy = "" if start else "Pass --base with the last green commit"
    return Window(changes, comparison, warnings, remedy, is_base_red)


def _without_git(info: GitInfo, remedy: str, base: str | None, warnings: list[str] | None = None) -> Window:
    warnings = warnings or []
    if base:
        warnings.append(f"--base {base} is unused: there is no git history here.")
    if not info.diff:
        return Window(ChangeSet(), Comparison("none"), warnings, remedy)
    if len(info.diff) >= _REPORT_DIFF_LIMIT:
        warnings.append("The diff in the report is cut off, as Playwright keeps only its start.")
    changes = ChangeSet([Commit("", "", tuple(parse_patch(info.diff)))])
    return Window(changes, Comparison("report-diff"), warnings, remedy)


def _reported(repo: Repo, sha: str | None) -> str | None:
    return repo.resolve(sha) if sha and re.fullmatch(r"[0-9a-f]{7,64}", sha) else None


def _given_base(repo: Repo, base: str, warnings: list[str]) -> tuple[str, Source] | None:
    if sha := repo.given_commit(base, "--base"):
        return sha, "option"
    warnings.append(f"--base {base} is not in this shallow clone. {DEEPEN}.")
    return None


def _is_branch(repo: Repo, name: str) -> bool:
    return any(
        repo.resolve(f"refs/{place}/{name}")
        for place in ("heads", "remotes", "remotes/origin")
        if name != "HEAD"
    )


def _found_base(repo: Repo, info: GitInfo, head: str, last_green: str | None) -> tuple[str, Source] | None:
    if last_green:
        return last_green, "history"
    if sha := _reported(repo, info.pull_request_base):
        return sha, "report"
    fork = merge_base(repo, head)
    # On the default branch itself the merge base is the red commit, which tells nothing.
    return (fork[0], "merge-base") if fork and fork[0] != head else None


def _test_commits(tests: Repo, app: Repo, app_base: str | None) -> list[Commit]:
    """Two histories share only the clock."""
    since = app.text("show", "-s", "--format=%cI", app_base) if app_base else ""
    commits, _ = commits_between(
        tests, [f"--since={since}" if since else f"--max-count={RECENT_COMMITS}", "HEAD"]
    )
    return commits + uncommitted(tests)


def _test_paths(run: Run, commits: list[Commit]) -> frozenset[str]:
    """The changed files that are test code: the run's specs, and whatever its errors passed through."""
    named = {result.test.file for result in run.results}
    errors = [error for result in run.results for attempt in result.attempts for error in attempt.errors]
    # Python's tracebacks also pass through the app, when a fixture imports it.
    named |= {frame.file for error in errors for frame in error.stack if not frame.file.endswith(".py")}
    by_name: dict[str, list[list[str]]] = {}
    for parts in filter(None, map(path_parts, named)):
        by_name.setdefault(parts[-1], []).append(parts)
    changed = {hunk.path for commit in commits for hunk in commit.hunks}
    return frozenset(
        path
        for path in changed
        if any(same_file(path, "/".join(parts)) for parts in by_name.get(os.path.basename(path), ()))
    )
