"""Time `truegreen skill lint` against agnix on a folder of skills, and count its crashes. Needs Unix."""

import argparse
import compileall
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from truegreen.bundle.finding import skills_in
from truegreen.bundle.folder import MAIN
from truegreen.skills.lint.engine import lint

AGNIX = "agnix==0.59.3"
TRUEGREEN = str(Path(sys.executable).with_name("truegreen"))


def install_agnix(folder: str) -> str:
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    pip = [f"{folder}/bin/pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, AGNIX], stdout=sys.stderr, check=True)
    return f"{folder}/bin/agnix"


def crashes(skills: list[str]) -> int:
    """Each skill alone, so that one crash hides no other."""
    count = 0
    for skill in skills:
        try:
            lint([skill])
        except Exception as error:
            print(f"{skill}: {error!r}", file=sys.stderr)
            count += 1
    return count


def timed(command: list[str], home: str) -> tuple[float, float]:
    """Seconds on the clock, and on all cores. A run that gives no report would make no fair race."""
    before, start = os.times(), time.perf_counter()
    done = subprocess.run(command, env={"HOME": home, "DO_NOT_TRACK": "1"}, capture_output=True)
    clock, after = time.perf_counter() - start, os.times()
    if done.returncode not in (0, 1) or not json.loads(done.stdout or "{}"):
        sys.exit(f"{command[0]} gave no report: {done.stderr.decode(errors='replace')[-500:]}")
    return clock, after.children_user + after.children_system - before.children_user - before.children_system


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", help="a tree of skills, such as clones of public repositories")
    parser.add_argument("--rounds", type=int, default=7, help="timed runs of each tool (default: 7)")
    options = parser.parse_args()
    compileall.compile_dir(Path(__file__).resolve().parents[2] / "src", quiet=1)
    os.chdir(options.folder)
    skills = skills_in(".")
    crashed = crashes(skills)
    print(f"{len(skills):,} skills, {crashed} crashes.\n")
    mains = [path for skill in skills if os.path.isfile(path := os.path.join(skill, MAIN))]
    with tempfile.TemporaryDirectory() as home:
        agnix = [install_agnix(f"{home}/agnix"), "--format", "json"]
        commands = {
            "truegreen skill lint FOLDER": [TRUEGREEN, "skill", "lint", ".", "--format", "json"],
            "agnix FOLDER": [*agnix, "."],
            # This spares agnix the references, which we read, and other agent files, which we do not.
            f"agnix, given only each {MAIN}": [*agnix, *mains],
        }
        # In turns, so that a busy moment hits all alike. The first round only warms the caches.
        rounds = [[timed(one, home) for one in commands.values()] for _ in range(options.rounds + 1)][1:]
    medians = [
        [statistics.median(column) for column in zip(*runs, strict=True)]
        for runs in zip(*rounds, strict=True)
    ]
    print("| Command | Clock | CPU | Ours to it, clock | Ours to it, CPU |\n|---|---|---|---|---|")
    for name, (clock, cpu) in zip(commands, medians, strict=True):
        ratios = f"{medians[0][0] / clock:.2f} | {medians[0][1] / max(cpu, 0.01):.2f}"
        print(f"| {name} | {clock:.2f} s | {cpu:.2f} s | {ratios} |")
    return 1 if crashed else 0


if __name__ == "__main__":
    sys.exit(main())
