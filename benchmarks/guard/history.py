"""Run `truegreen guard` on each recent commit of a local repository, to read what it says about real work."""

import argparse
import json
import os
import subprocess
import sys
import time
from collections import Counter
from functools import partial
from pathlib import Path
from typing import NamedTuple

from borrowed import WORK, git, share
from outcomes import Run, guard_command, guard_outcome, run, two_at_a_time


class Checked(NamedTuple):
    sha: str
    subject: str
    seconds: float
    run: Run

    def as_json(self) -> str:
        commit = {"sha": self.sha, "subject": self.subject, "seconds": round(self.seconds, 3)}
        code, report, stderr = self.run
        return json.dumps(commit | {"exit_code": code, "guard": report, "stderr": stderr})


def recent_commits(repo: Path, count: int, paths: list[str]) -> list[str]:
    """A line for each: its sha and subject. A first commit has nothing to be compared with."""
    log = git(repo, "log", "--no-merges", "--min-parents=1", f"-n{count}", "--format=%H %s", "--", *paths)
    return log.split("\n") if log else []


def check(repo: Path, commit: str) -> Checked:
    sha, _, subject = commit.partition(" ")
    start = time.perf_counter()
    done = run(guard_command(repo, f"{sha}^", "--head", sha))
    return Checked(sha, subject, time.perf_counter() - start, done)


def print_counts(commits: list[Checked]) -> None:
    outcomes = [guard_outcome(commit.run) for commit in commits]
    print("| Verdict | Commits |\n|---|---|")
    for verdict in ("block", "review", "pass", "crash"):
        print(f"| {verdict} | {share(sum(each.verdict == verdict for each in outcomes), len(outcomes))} |")
    rules = [[finding.rule for finding in each.findings] for each in outcomes if each.verdict != "crash"]
    print("\n| Rule | Commits | Findings |\n|---|---|---|")
    for rule, count in Counter(rule for names in rules for rule in names).most_common():
        print(f"| {rule} | {sum(rule in names for names in rules)} | {count} |")
    slowest = max(commits, key=lambda commit: commit.seconds)
    print(f"\nSlowest: {slowest.sha[:10]}, {slowest.seconds:.2f} s")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repo", type=Path, help="a git repository, which may be bare")
    parser.add_argument("--commits", type=int, default=50, metavar="N", help="how many (default: 50)")
    parser.add_argument("--paths", nargs="+", default=[], metavar="PATHSPEC", help="that a commit must touch")
    parser.add_argument(
        "--out",
        type=Path,
        default=WORK / "guard-history.jsonl",
        metavar="FILE",
        help="a JSON line per commit",
    )
    options = parser.parse_args()
    os.environ["GIT_ALLOW_PROTOCOL"] = ""  # or a partial clone would fetch what it lacks
    try:
        lines = recent_commits(options.repo, options.commits, options.paths)
    except (OSError, subprocess.CalledProcessError):
        parser.error(f"git cannot read the history of {options.repo}")
    if not lines:
        parser.error("no commit with one parent touches these paths")
    options.out.parent.mkdir(parents=True, exist_ok=True)
    commits = two_at_a_time(partial(check, options.repo), lines)
    options.out.write_text("".join(f"{commit.as_json()}\n" for commit in commits))
    print_counts(commits)
    print(f"Each commit's findings: {options.out}")
    return 1 if any(guard_outcome(commit.run).verdict == "crash" for commit in commits) else 0


if __name__ == "__main__":
    sys.exit(main())
