"""Diagnose every recorded case through the command line, and compare with how it was made."""

import argparse
import json
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from cases import WORK, Recording, app_names, load_app

HIDES_A_BUG = ("test_problem", "environment")


class Scored(NamedTuple):
    recording: Recording
    failures: list[dict[str, Any]]

    @property
    def right(self) -> bool:
        """Every failure of the case must have the right class."""
        return {failure["classification"] for failure in self.failures} == {self.recording.label}

    @property
    def hides_a_bug(self) -> bool:
        is_regression = self.recording.label == "app_regression"
        return is_regression and any(failure["classification"] in HIDES_A_BUG for failure in self.failures)

    @property
    def culprit_first(self) -> bool:
        return {next(iter(f["suspect_commits"]), None) for f in self.failures} == {self.recording.culprit}


def diagnose(folder: Path) -> Scored:
    recording = msgspec.json.decode((folder / "recording.json").read_bytes(), type=Recording)
    command = [sys.executable, "-m", "truegreen", "diagnose", *recording.reports, "--base", recording.base]
    done = subprocess.run(
        [*command, "--format", "json"], cwd=folder / "project", capture_output=True, text=True, timeout=60
    )
    if done.returncode:
        print(f"{recording.app}: exit {done.returncode}: {done.stderr.strip()}", file=sys.stderr)
    return Scored(recording, json.loads(done.stdout)["failures"] if done.returncode == 0 else [])


def share(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / whole:.1%})" if whole else "-"


def row(name: str, cases: list[Scored]) -> str:
    regressions = [case for case in cases if case.recording.label == "app_regression"]
    with_culprit = [case for case in cases if case.recording.culprit]
    cells = (
        name,
        str(sum(len(case.failures) for case in cases)),
        share(sum(case.right for case in cases), len(cases)),
        share(sum(case.hides_a_bug for case in regressions), len(regressions)),
        share(sum(case.culprit_first for case in with_culprit), len(with_culprit)),
    )
    return f"| {' | '.join(cells)} |"


def show(case: Scored) -> None:
    verdict = "ok" if case.right else "HIDES A BUG" if case.hides_a_bug else "WRONG"
    commit = "" if case.culprit_first or not case.recording.culprit else ", WRONG COMMIT"
    print(f"{case.recording.app}/{case.recording.case} ({case.recording.label}): {verdict}{commit}")
    for summary, failure in {failure["summary"]: failure for failure in case.failures}.items():
        print(f"    {failure['classification']} {failure['cause']} {failure['confidence']}: {summary}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", nargs="*", default=app_names())
    parser.add_argument(
        "--show", choices=("none", "misses", "all"), default="none", help="which cases to print"
    )
    options = parser.parse_args()
    folders = [
        WORK / name / case.id
        for name in options.apps
        for case in load_app(name).cases
        if not (case.repairable or case.lure)  # repair.py scores those, with experiments
    ]
    if unrecorded := [folder for folder in folders if not (folder / "recording.json").exists()]:
        print(f"{len(unrecorded)} cases are not recorded. Run record.py --missing first.", file=sys.stderr)
    with ThreadPoolExecutor(2) as pool:
        cases = list(pool.map(diagnose, [folder for folder in folders if folder not in unrecorded]))
    for case in cases:
        missed = not case.right or (case.recording.culprit and not case.culprit_first)
        if options.show == "all" or (options.show == "misses" and missed):
            show(case)
    print("| App | Failures | Right class | Regressions called test or environment | Causing commit first |")
    print("|---|---|---|---|---|")
    for name in options.apps:
        print(row(name, [case for case in cases if case.recording.app == name]))
    print(row("all", cases))
    said = Counter(
        (f["confidence"], f["classification"] == c.recording.label)
        for c in cases
        for f in c.failures
        if f["classification"] != "unknown"
    )
    levels = (
        f"{level} {share(said[level, True], said[level, True] + said[level, False])}"
        for level in ("high", "medium", "low")
    )
    print(f"\nFailures given the right class, by confidence: {', '.join(levels)}")
    return 1 if unrecorded else 0


if __name__ == "__main__":
    sys.exit(main())
