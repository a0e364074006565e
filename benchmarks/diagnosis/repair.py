"""Run `truegreen repair` on recorded cases, and check each fix with a test run of our own."""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any

import msgspec
from cases import WORK, App, Case, Recording, app_names, load_app
from record import apply_edit, git, run_tests
from score import Scored, share


class Result(msgspec.Struct):
    recording: Recording
    repairable: bool
    report: dict[str, Any]
    seconds: float
    one_run: float  # of the failed tests, as the user would start it
    is_green: bool | None = None  # of a fix, in a fresh clone
    catches_later_bug: bool | None = None

    @property
    def scored(self) -> Scored:
        return Scored(self.recording, self.report.get("failures", []))

    @property
    def has_fix(self) -> bool:
        return any(one["kind"] == "fix" for one in self.report.get("proposals", []))

    @property
    def is_fixed(self) -> bool:
        return bool(self.is_green) and self.catches_later_bug is not False


def measure(app: App, case: Case, agent: str) -> Result:
    folder = WORK / app.name / case.id
    recording = msgspec.json.decode((folder / "recording.json").read_bytes(), type=Recording)
    project, start = folder / "project", time.perf_counter()
    for branch in git(project, "branch", "--list", "--format=%(refname:short)", "truegreen/*").split():
        git(project, "branch", "-D", branch)
    # The red run's variables, but no service that its command started beside the tests.
    env = dict(re.findall(r"(?:^| )([A-Z]\w+)=([\w-]+)(?= )", case.command or app.command)) | case.env
    command = [sys.executable, "-m", "truegreen", "repair", *recording.reports, "--base", recording.base]
    done = subprocess.run(
        [*command, "--format=json", f"--agent={agent}"],
        cwd=project,
        env=os.environ
        | {"CHROMIUM_PATH": os.environ.get("CHROMIUM_PATH") or shutil.which("chromium") or ""}
        | env,
        capture_output=True,
        text=True,
    )
    seconds = time.perf_counter() - start
    (folder / "repair.log").write_text(done.stderr)
    result = Result(recording, case.repairable, json.loads(done.stdout or "{}"), seconds, 0)
    _check(app, case, project, result)
    return result


def _check(app: App, case: Case, project: Path, result: Result) -> None:
    def passes() -> bool:
        git(clone, "clean", "-fdxq", *(f"--exclude=/{folder}" for folder in app.shared))
        return run_tests(clone, f"{case.command or app.command} {shlex.join(case.select)}", case.env) == 0

    clone = project.parent / "check" / "project"
    shutil.rmtree(clone.parent, ignore_errors=True)
    git(project, "clone", "--quiet", ".", str(clone))
    for folder in app.shared:
        (clone / folder).symlink_to((project / folder).resolve())
    start = time.perf_counter()
    passes()
    result.one_run = time.perf_counter() - start
    if result.has_fix:
        for branch in (one["branch"] for one in result.report["proposals"] if one["branch"]):
            git(clone, "merge", "--quiet", "--no-edit", "-Xtheirs", f"origin/{branch}")
        result.is_green = passes()
        for edit in case.later_bug:
            apply_edit(clone, edit)
        git(clone, "add", "--", *(edit.file for edit in case.later_bug))
        result.catches_later_bug = not passes() if case.later_bug and result.is_green else None
    shutil.rmtree(clone.parent)


def _in_its_own_network(app: App, case: Case, agent: str) -> None:
    """The apps have fixed ports."""
    own = [sys.executable, __file__, app.name, "--case", case.id, "--agent", agent, "--show", "nothing"]
    subprocess.run(["unshare", "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "sh", *own], check=True)


def show(result: Result) -> None:
    recording, scored = result.recording, result.scored
    state = "fixed" if result.is_fixed else "WRONG FIX" if result.has_fix else "no fix"
    wrong = ", WRONG CLASS" * (not scored.right) + ", WRONG COMMIT" * bool(
        recording.culprit and not scored.culprit_first
    )
    print(f"{recording.app}/{recording.case} ({recording.label}): {state}{wrong}, {result.seconds:.0f} s")
    for group, proposal in zip(
        result.report.get("groups", []), result.report.get("proposals", []), strict=True
    ):
        print(
            f"    {group['classification']} {group['cause']}: {group['summary']}\n      {proposal['summary']}"
        )
    for warning in result.report.get("warnings", ["It crashed: see repair.log."]):
        print(f"    warning: {warning}")


def is_a_miss(result: Result) -> bool:
    scored = result.scored
    has_wrong_commit = bool(result.recording.culprit) and not scored.culprit_first
    return not scored.right or has_wrong_commit or (result.repairable or result.has_fix) != result.is_fixed


def row(name: str, results: list[Result]) -> str:
    blamed = [one for one in results if one.recording.culprit]
    repairable = [one for one in results if one.repairable]
    regressions = [one for one in results if one.recording.label == "app_regression"]
    cells = (
        name,
        share(sum(one.scored.right for one in results), len(results)),
        share(sum(one.scored.culprit_first for one in blamed), len(blamed)),
        share(sum(one.is_fixed for one in repairable), len(repairable)),
        str(sum(one.has_fix and not one.is_fixed for one in repairable)),
        str(sum(not one.has_fix for one in repairable)),
        f"{sum(one.has_fix for one in regressions)}/{len(regressions)}",
        f"{median(one.seconds / one.one_run for one in results):.1f}",
    )
    return f"| {' | '.join(cells)} |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", nargs="*", default=app_names())
    parser.add_argument("--case", action="append", help="only this case (repeatable), of any kind")
    parser.add_argument(
        "--all", action="store_true", help="every case, and not only repairable ones and lures"
    )
    parser.add_argument("--agent", default="none", help="also measure this agent, with your own key")
    parser.add_argument("--jobs", type=int, default=1, help="cases at a time, in network namespaces (Linux)")
    parser.add_argument("--missing", action="store_true", help="keep the results that exist")
    parser.add_argument("--show", choices=("nothing", "table", "misses", "all"), default="table")
    options = parser.parse_args()
    chosen = [
        (app, case, WORK / app.name / case.id / f"repair-{options.agent}.json")
        for app in map(load_app, options.apps)
        for case in app.cases
        if (case.id in options.case if options.case else options.all or case.repairable or case.lure)
    ]
    if unrecorded := [path for *_, path in chosen if not path.with_name("recording.json").exists()]:
        parser.error(f"{len(unrecorded)} cases are not recorded. Run record.py --missing first.")
    due = [one for one in chosen if not (options.missing and one[2].exists())]
    if options.jobs > 1:
        with ThreadPoolExecutor(options.jobs) as pool:
            list(pool.map(lambda one: _in_its_own_network(one[0], one[1], options.agent), due))
    for app, case, path in due if options.jobs == 1 else ():
        path.write_bytes(msgspec.json.encode(measure(app, case, options.agent)))
    results = [msgspec.json.decode(path.read_bytes(), type=Result) for *_, path in chosen]
    for result in results:
        if options.show == "all" or (options.show == "misses" and is_a_miss(result)):
            show(result)
    if options.show != "nothing":
        print("| App | Right class | Commit first | Fixed | Wrong | Declined | Regressions fixed | Time |")
        print("|---|---|---|---|---|---|---|---|")
        for name in dict.fromkeys(one.recording.app for one in results):
            print(row(name, [one for one in results if one.recording.app == name]))
        print(row("all", results))
    return 0


if __name__ == "__main__":
    sys.exit(main())
