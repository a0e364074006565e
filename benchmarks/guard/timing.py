"""Time `truegreen guard` on ten-file changes to 2,000 tests, against ESLint on those ten files."""

import argparse
import compileall
import shutil
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from borrowed import medians
from changes import BASE, Edit, changed_paths, commit_change
from large_suite import AREAS, page_path, spec_path, write_suite
from outcomes import Run, guard_command, guard_outcome, run
from toolbox import eslint_command

NEW_TEST = """\
const REGION = 'north';

test('exports the list', async ({ page }) => {
  await page.getByRole('link', { name: 'Export' }).click();
  await expect(page.getByRole('heading')).toHaveText('Your export is ready');
});
"""
NEW_METHOD = """\
  async clearSearch() {
    await this.search('');
  }

  async search("""


class Scenario(NamedTuple):
    name: str
    weakening: Edit
    harmless: list[Edit]


def everyday_edits(files: int) -> list[Edit]:
    """A harmless edit to each of so many spec files, all in different areas."""
    hidden = "    await expect(row).toBeHidden();\n"
    replacements = (
        ("const REGION = 'north';\n", NEW_TEST),
        (hidden, f"{hidden}    await expect(page.getByRole('button', {{ name: 'Undo' }})).toBeEnabled();\n"),
        ("'needs a name'", "'refuses an empty name'"),
        ("answer", "response"),
    )
    return [
        Edit(spec_path(area, "north"), *replacements[number % len(replacements)], all=True)
        for number, area in enumerate(AREAS[:files])
    ]


SCENARIOS = (
    Scenario(
        "ten-specs",
        Edit(spec_path("ticket", "north"), "toBe(204)", "toBe(500)", all=True),
        everyday_edits(9),
    ),
    Scenario(
        "eight-specs-two-page-objects",
        Edit(page_path("ticket"), "toHaveText(owner)", "toBeVisible()"),
        [*everyday_edits(8), Edit(page_path("order"), "  async search(", NEW_METHOD)],
    ),
    Scenario(
        "nine-specs-base-page",
        Edit(page_path("base"), "timeout: 5_000", "timeout: 25_000"),
        everyday_edits(9),
    ),
)


def blocks(done: Run, path: str) -> bool:
    """Whether the guard blocked, with a failed rule that cites this file."""
    if guard_outcome(done).verdict != "block":
        return False
    in_file = {each["id"] for each in done.report["evidence"] if each.get("path") == path}
    return any(
        each["status"] == "fail" and in_file & set(each["evidence_ids"]) for each in done.report["findings"]
    )


def time_scenario(scenario: Scenario, repo: Path, rounds: int) -> bool:
    shutil.rmtree(repo, ignore_errors=True)
    write_suite(repo)
    commit_change(repo, [scenario.weakening, *scenario.harmless])
    paths = changed_paths(repo)
    guard, eslint = guard_command(repo, BASE), [*eslint_command(), *paths]
    linted = run(eslint, repo)
    if linted.report is None or [file["fatalErrorCount"] for file in linted.report] != [0] * 10:
        sys.exit(f"ESLint did not lint ten files: {linted.stderr}")
    done = run(guard)
    outcome, found = guard_outcome(done), blocks(done, scenario.weakening.path)
    if outcome.verdict == "crash":
        print(outcome.findings[0].message, file=sys.stderr)
    ours, theirs = medians([[guard], [eslint]], repo, rounds, check=False)
    times = f"{ours * 1000:.0f} ms | {theirs * 1000:.0f} ms | {theirs / ours:.1f}"
    print(f"| {scenario.name} | {times} | {'yes' if found else 'NO'} | {len(outcome.findings)} |", flush=True)
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the repositories here")
    parser.add_argument("--rounds", type=int, default=7, help="timed runs of each tool (default: 7)")
    options = parser.parse_args()
    compileall.compile_dir(Path(__file__).parents[2] / "src", quiet=1)
    eslint_command()  # so that installing does not print into the table
    print("| Change | truegreen | ESLint | Times as long | Weakening found | Findings |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as temporary:
        folder = (options.keep or Path(temporary)).resolve()
        found = [time_scenario(each, folder / each.name, options.rounds) for each in SCENARIOS]
    return 0 if all(found) else 1


if __name__ == "__main__":
    sys.exit(main())
