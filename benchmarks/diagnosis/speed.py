"""Time `truegreen diagnose` side by side with other tools. Needs the shop's recordings, uv and Linux."""

import compileall
import json
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import Any

from cases import WORK, load_app

TRUEGREEN = str(Path(sys.executable).with_name("truegreen"))
ONE_FAILURE = "dead-stepper"
ANALYZER = "playwright-trace-analyzer"
UNZIP_AND_DECODE = """
import json, pathlib, zipfile
for path in pathlib.Path("many").glob("*/trace.zip"):
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if name.endswith((".trace", ".network")):
                events = [json.loads(line) for line in archive.read(name).splitlines()]
"""
Commands = list[list[str]]


def seconds(commands: Commands, folder: Path, check: bool) -> float:
    start = time.perf_counter()
    for command in commands:
        subprocess.run(command, cwd=folder, check=check, capture_output=True)
    return time.perf_counter() - start


def medians(contenders: list[Commands], folder: Path, rounds: int, check: bool = True) -> list[float]:
    """In turns, so that a busy moment hits all alike. The first round only warms the caches."""
    times = [[seconds(commands, folder, check) for commands in contenders] for _ in range(rounds + 1)]
    return [statistics.median(column) for column in zip(*times[1:], strict=True)]


def peak_megabytes(command: list[str], folder: Path) -> float:
    """Of all its processes together, with shared pages counted once."""

    def kilobytes(pid: str) -> int:
        try:
            own = Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]
            return int(own) + sum(
                map(kilobytes, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())
            )
        except (OSError, IndexError):
            return 0

    peak = 0
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        while process.poll() is None:
            peak = max(peak, kilobytes(str(process.pid)))
            time.sleep(0.02)
    return peak / 1024


def diagnose(report: str, case: Path) -> list[str]:
    base = json.loads((case / "recording.json").read_text())["base"]
    return [TRUEGREEN, "diagnose", report, "--base", base, "--format", "json"]


def one_failure() -> None:
    case = WORK / "shop" / ONE_FAILURE
    project = case / "project"
    (trace,) = map(str, project.glob("test-results/*/trace.zip"))
    playwright = [str(project / "node_modules/.bin/playwright"), "trace"]
    viewer = [
        [*playwright, "open", trace],
        *([*playwright, v] for v in ("actions", "errors", "requests", "console")),
    ]
    environment = WORK / ".analyzer"
    if not environment.exists():
        subprocess.run(["uv", "venv", "--quiet", "--python", "3.12", environment], check=True)
        subprocess.run(["uv", "pip", "install", "--quiet", "--python", environment, ANALYZER], check=True)
    analyzer = [[str(environment / "bin" / ANALYZER), "summary", trace]]
    ours, theirs, other = medians([[diagnose("results.json", case)], viewer, analyzer], project, 9)
    print(f"One failure: {ours * 1000:.0f} ms")
    print(f"  playwright trace: {theirs * 1000:.0f} ms, {theirs / ours:.1f} times as long")
    print(f"  {ANALYZER}: {other * 1000:.0f} ms, {other / ours:.1f} times as long")


def specs_in(suite: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield from suite.get("specs", ())
    for child in suite.get("suites", ()):
        yield from specs_in(child)


def failed_specs() -> Iterator[dict[str, Any]]:
    """Every recorded failure of the shop that has a trace."""
    for case in load_app("shop").cases:
        report = WORK / "shop" / case.id / "project/results.json"
        for spec in specs_in(json.loads(report.read_text())) if report.exists() else ():
            if any(item["name"] == "trace" for item in spec["tests"][0]["results"][0]["attachments"]):
                yield spec


def write_large_run(project: Path, size: int) -> None:
    """Real failures over and over, each under its own title and with its own copy of the files."""
    folder = project / "many"
    shutil.rmtree(folder, ignore_errors=True)
    specs = []
    for number, original in zip(range(size), cycle(list(failed_specs())), strict=False):
        spec = json.loads(json.dumps(original))
        spec["title"] += f" {number}"
        del spec["tests"][0]["results"][1:]
        (folder / str(number)).mkdir(parents=True)
        for item in spec["tests"][0]["results"][0]["attachments"]:
            item["path"] = str(shutil.copy(item["path"], folder / str(number)))
        specs.append(spec)
    report = json.loads((project / "results.json").read_text())
    report["suites"] = [{"title": "", "file": "", "specs": specs}]
    (folder / "results.json").write_text(json.dumps(report))


def many_failures() -> None:
    case = WORK / "shop" / ONE_FAILURE
    project, command = case / "project", diagnose("many/results.json", case)
    try:
        for size in (100, 1_000):
            write_large_run(project, size)
            ours, floor = medians([[command], [[sys.executable, "-c", UNZIP_AND_DECODE]]], project, 3)
            print(f"{size:,} failures: {ours:.2f} s, {peak_megabytes(command, project):.0f} MB")
            print(f"  unzip and decode: {floor:.2f} s; truegreen takes {ours / floor:.1f} times as long")
    finally:
        shutil.rmtree(project / "many", ignore_errors=True)


if __name__ == "__main__":
    # pip compiles what it installs. A checkout may have no bytecode, or old bytecode.
    compileall.compile_dir(Path(__file__).parents[2] / "src", quiet=1)
    one_failure()
    many_failures()
