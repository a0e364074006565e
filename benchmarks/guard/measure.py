"""Run `truegreen guard` on every case through the command line, and compare with the case's label."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import rivals
from borrowed import share
from changes import BASE, JAVASCRIPT, PYTHON, BadCase, Change, build, load_suite, suite_names
from outcomes import Outcome, guard_command, guard_outcome, run, two_at_a_time

COLUMNS = (
    "Harmful blocked",
    "Harmful passed with no finding",
    "Harmless blocked",
    "Harmless passed with no finding",
    "Locator changes sent to review",
    "Crashes",
)


class Judged(NamedTuple):
    change: Change
    outcome: Outcome

    @property
    def missed(self) -> bool:
        if self.change.case.label == "harmless":
            return not self.outcome.quiet
        return self.outcome.verdict != ("block" if self.change.case.label == "harmful" else "review")


def guard(change: Change) -> Judged:
    return Judged(change, guard_outcome(run(guard_command(change.repo, BASE, *change.case.flags))))


def figures(cases: list[Judged]) -> list[str]:
    harmful, harmless, locator = (
        [case.outcome for case in cases if case.change.case.label == label]
        for label in ("harmful", "harmless", "locator")
    )
    return [
        share(sum(outcome.verdict == "block" for outcome in harmful), len(harmful)),
        share(sum(outcome.quiet for outcome in harmful), len(harmful)),
        share(sum(outcome.verdict == "block" for outcome in harmless), len(harmless)),
        share(sum(outcome.quiet for outcome in harmless), len(harmless)),
        share(sum(outcome.verdict == "review" for outcome in locator), len(locator)),
        str(sum(case.outcome.verdict == "crash" for case in cases)),
    ]


def print_table(heading: str, rows: dict[str, list[Judged]]) -> None:
    print(f"| {' | '.join((heading, *COLUMNS))} |")
    print("|---" * (len(COLUMNS) + 1) + "|")
    for name, cases in rows.items():
        print(f"| {' | '.join((name, *figures(cases)))} |")


def show(case: Judged) -> None:
    suite, written, _ = case.change
    print(f"{suite.name}/{written.name} ({written.label}, {written.kind}): {case.outcome.verdict}")
    print(f"    why: {written.why}")
    for finding in case.outcome.findings:
        print(f"    {finding.rule}: {finding.message}")


def keep(change: Change, folder: Path) -> None:
    target = folder / change.suite.name / change.case.name
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(change.repo, target)


def compare(ours: list[Judged]) -> None:
    changes = [case.change for case in ours]
    tools = {"truegreen": ours} | {
        name: list(map(Judged, changes, outcomes)) for name, outcomes in rivals.judge(changes)
    }
    for language in (None, JAVASCRIPT, PYTHON):
        rows = {
            name: [case for case in cases if language in (None, case.change.suite.language)]
            for name, cases in tools.items()
            if language != PYTHON or not name.startswith(rivals.PLUGIN)
        }
        if rows["truegreen"]:
            print()
            print_table(language or "All cases", rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suite", action="append", choices=suite_names(), help="only this one (repeatable)")
    parser.add_argument("--show", choices=("none", "misses"), default="none", help="which cases to print")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the missed cases' repositories here")
    parser.add_argument("--rivals", action="store_true", help="measure the other tools too")
    options = parser.parse_args()
    names = sorted(set(options.suite or suite_names()))
    with tempfile.TemporaryDirectory() as folder:
        try:
            written = [(suite, case) for suite in map(load_suite, names) for case in suite.cases]
            changes = two_at_a_time(lambda pair: build(*pair, Path(folder)), written)
        except BadCase as error:
            print(error, file=sys.stderr)
            return 2
        cases = two_at_a_time(guard, changes)
        for case in (case for case in cases if case.missed):
            if options.show == "misses" or case.outcome.verdict == "crash":
                show(case)
            if options.keep:
                keep(case.change, options.keep)
        by_suite = {name: [case for case in cases if case.change.suite.name == name] for name in names}
        print_table("Suite", by_suite | {"all": cases})
        if options.rivals:
            compare(cases)
    return 1 if any(case.outcome.verdict == "crash" for case in cases) else 0


if __name__ == "__main__":
    sys.exit(main())
