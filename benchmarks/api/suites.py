"""Generates a suite for each API, runs it twice against the real server, and counts what passes."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from servers import SERVERS, Server

_HERE = Path(__file__).resolve().parent
_MODULES = _HERE.parents[1] / "tests/api/runner/node_modules"
_MOST_CONFIG_LINES = 30


class Outcome(NamedTuple):
    operation: str
    kind: str
    title: str
    failure: str  # empty if it passed


class Suite:
    def __init__(self, name: str, server: Server, framework: str, folder: Path) -> None:
        self.framework, self.folder, self.config_lines = framework, folder, 0
        if (config := _HERE / "configs" / f"{name}.toml").exists():
            self.config_lines = sum(
                bool(re.match(r"\s*[^#\s]", one)) for one in config.read_text().splitlines()
            )
            shutil.copy(config, folder / "truegreen.toml")
        if self.config_lines > _MOST_CONFIG_LINES:
            raise SystemExit(f"{config.name} has more than {_MOST_CONFIG_LINES} lines of settings.")
        words = ["api", "generate", server.document_url, f"--framework={framework}", "--format=json"]
        done = subprocess.run(
            [sys.executable, "-m", "truegreen", *words], cwd=folder, stdout=subprocess.PIPE, check=True
        )
        self.operations: list[dict[str, Any]] = json.loads(done.stdout)["operations"]
        if framework == "playwright":
            (folder / "node_modules").symlink_to(_MODULES)

    def run(self, server: Server, *more: str) -> list[Outcome]:
        account = {"USERNAME": server.username, "PASSWORD": server.password, "TOKEN": server.token}
        env = os.environ | {
            f"{who}_{key}": one for who in ("API", "API_ADMIN") for key, one in account.items()
        }
        report = self.folder / "junit.xml"
        env |= {"API_BASE_URL": server.base_url, "PLAYWRIGHT_JUNIT_OUTPUT_FILE": str(report)}
        command = {
            "playwright": [str(_MODULES / ".bin/playwright"), "test", "--reporter=junit", "--trace=off"],
            "pytest": [sys.executable, "-m", "pytest", "-q", "--tb=line", f"--junitxml={report}"],
        }[self.framework]
        report.unlink(missing_ok=True)
        subprocess.run([*command, *more], cwd=self.folder, env=env, capture_output=True, check=False)
        by_file: dict[str, list[str]] = {}
        for case in ElementTree.parse(report).iter("testcase"):
            bad = [one for one in case if one.tag in ("failure", "error", "skipped")]
            said = (bad[0].text if self.framework == "playwright" else bad[0].get("message")) if bad else ""
            file = case.get("classname", "").removeprefix("tests.api.").partition(".")[0]
            by_file.setdefault(file, []).append((said or bad[0].tag) if bad else "")
        return [
            Outcome(operation["operation"], test["kind"], test["title"], failure)
            for operation in self.operations
            if operation["spec"]
            for test, failure in zip(
                operation["tests"], by_file[Path(operation["spec"]).name.partition(".")[0]], strict=True
            )
        ]

    def lint(self) -> bool:
        tools = [[str(_MODULES / ".bin/tsc")], [str(_MODULES / ".bin/eslint")]]
        commands = (
            tools if self.framework == "playwright" else [[sys.executable, "-m", "ruff", "check", "--quiet"]]
        )
        commands.append(
            [sys.executable, "-m", "truegreen", "api", "check", "--fail-on=review", "-o", "check.txt"]
        )
        codes = [subprocess.run(one, cwd=self.folder, check=False).returncode for one in commands]
        return not any(codes)


def measure(name: str, framework: str, folder: Path, times: int, shows: bool) -> None:
    with SERVERS[name]() as server:
        suite, start = Suite(name, server, framework, folder), time.monotonic()
        runs = [suite.run(server) for _ in range(times)]
        seconds = (time.monotonic() - start) / times
    outcomes = [max(tries, key=lambda one: bool(one.failure)) for tries in zip(*runs, strict=True)]
    passed = [one for one in outcomes if not one.failure]
    reached = sum(one.kind == "success" for one in passed)
    print(
        f"{name}, {framework}: {len(passed)} of {len(outcomes)} tests pass "
        f"({len(passed) / len(outcomes):.1%}); "
        f"{reached} of {len(suite.operations)} operations have a passing success test "
        f"({reached / len(suite.operations):.1%}); {suite.config_lines} lines of config; "
        f"{seconds:.0f} s a run; lint {'passes' if suite.lint() else 'FAILS'}"
    )
    kinds, good = Counter(one.kind for one in outcomes), Counter(one.kind for one in passed)
    print("  " + ", ".join(f"{kind} {good[kind]}/{count}" for kind, count in sorted(kinds.items())))
    for one in outcomes if shows else ():
        if one.failure:
            print(f"  {one.operation} [{one.kind}] {' '.join(one.failure.split())[:400]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(SERVERS), help=", ".join(SERVERS))
    parser.add_argument("--framework", choices=("playwright", "pytest"), action="append")
    parser.add_argument("--runs", type=int, default=2, help="in each of which a test must pass")
    parser.add_argument("--show", action="store_true", help="list the tests that fail")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the suites here")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.names:
            for framework in options.framework or ("playwright", "pytest"):
                folder = (options.keep or Path(scratch)).resolve() / f"{name}-{framework}"
                folder.mkdir(parents=True)
                measure(name, framework, folder, options.runs, options.show)


if __name__ == "__main__":
    main()
