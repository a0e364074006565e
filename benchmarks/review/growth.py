"""Time and peak memory of `cases review` on 50,000 cases against 5,000, with a tenth as many requirements."""

import csv
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from truegreen.review.cases.reader import read_cases
from truegreen.review.requirements.finding import find_requirements

SETS = Path(__file__).parent / "sets"
SIZES, ROUNDS = (5_000, 50_000), 3


def write_suite(folder: Path, size: int, is_crowded: bool) -> None:
    """Each is a labelled suite's case with other numbers. A crowded suite has them all under 10 rules."""
    chance, suites = random.Random(7), sorted(SETS.glob("1/*"))
    cases = read_cases([str(next(one.glob("cases.*"))) for one in suites]).cases
    rules = [
        rule.text for one in suites for rule in find_requirements(str(next(one.glob("requirements.*"))))[0]
    ]

    def varied(text: str) -> str:
        return re.sub(r"\d+", lambda _: str(chance.randint(2, 900)), " ".join(text.split()))

    count = 10 if is_crowded else size // 10
    listed = "".join(f"- BR-{number}: {varied(chance.choice(rules))}\n" for number in range(count))
    (folder / "spec.md").write_text(f"# Requirements\n\n{listed}", encoding="utf-8")
    with (folder / "cases.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["ID", "Title", "Requirement", "Preconditions", "Steps", "Expected result"])
        for number, case in enumerate(chance.choices(cases, k=size)):
            steps = "\n".join(f"{at}. {varied(action)}" for at, action in enumerate(case.actions, 1))
            texts = (varied(case.preconditions), steps, varied(" ".join(case.results)))
            writer.writerow([f"TC-{number}", varied(case.title), f"BR-{chance.randrange(count)}", *texts])


def measured(folder: Path) -> tuple[float, float]:
    """Seconds, and MiB."""
    words = ["cases", "review", "cases.csv", "--requirements=spec.md", "--output=review.json"]
    start = time.perf_counter()
    child = subprocess.Popen([sys.executable, "-m", "truegreen", *words], cwd=folder)
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit("The review failed.")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main() -> None:
    for label, is_crowded in (("spread", False), ("crowded", True)):
        with tempfile.TemporaryDirectory() as scratch:
            folders = [Path(scratch, str(size)) for size in SIZES]
            for folder, size in zip(folders, SIZES, strict=True):
                folder.mkdir()
                write_suite(folder, size, is_crowded)
            runs = [[measured(folder) for folder in folders] for _ in range(ROUNDS)]
        small, large = (min(one) for one in zip(*runs, strict=True))
        for name, unit, at in (("time", "s", 0), ("memory", "MiB", 1)):
            both = f"{small[at]:7.1f} {unit} and {large[at]:7.1f} {unit}"
            print(f"{label:8}{name:7}{both}: {large[at] / small[at]:.1f} times")


if __name__ == "__main__":
    main()
