"""What the other tools say about each change. Each runs offline, with the settings that its docs give."""

import json
import shutil
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from changes import BASE, Change, changed_paths
from outcomes import Finding, Outcome, Verdict, run, two_at_a_time
from toolbox import NPM, PYPI, eslint_command, python_tool

PLUGIN = "eslint-plugin-playwright"
SCRIPTS = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts")
# The plugin's rules, recommended or not, that bear on a weakened test. Those on style stay as they are.
RELEVANT_RULES = """
    expect-expect no-action-timeout no-commented-out-tests no-conditional-expect no-conditional-in-test
    no-element-handle no-eval no-force-option no-nth-methods no-raw-locators no-slowed-test
    no-test-return-statement no-wait-for-selector no-wait-for-timeout prefer-ending-with-an-expect
    prefer-strict-equal require-to-pass-timeout require-to-throw-message
""".split()
STRICT_RULES = {f"playwright/{rule}": "error" for rule in RELEVANT_RULES} | {
    "playwright/missing-playwright-await": ["error", {"includePageLocatorMethods": True}],
    "playwright/no-magic-timeouts": ["error", {"minOccurrences": 1}],
    "playwright/no-skipped-test": ["error", {"disallowFixme": True}],
    "playwright/require-annotation-reason": ["error", {"annotations": ["fail"]}],
}
TAMPERGUARD_VERDICTS: dict[str, Verdict] = {"tamper": "block", "review": "review", "ok": "pass"}


class Problem(NamedTuple):
    """With no file or line, so that a problem that only moved is not a new one."""

    rule: str
    is_error: bool


def added_problems(before: Counter[Problem], after: Counter[Problem]) -> Outcome:
    added = after - before
    verdict: Verdict = (
        "block" if any(problem.is_error for problem in added) else "review" if added else "pass"
    )
    return Outcome(verdict, [Finding(problem.rule, f"{count} more") for problem, count in added.items()])


def eslint(changes: list[Change], *flags: str) -> list[Outcome]:
    """Lint both versions of each changed script. One process does it, since each rule sees one file alone."""
    problems: defaultdict[tuple[str, ...], Counter[Problem]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        for number, change in enumerate(changes):
            for path in (path for path in changed_paths(change.repo) if path.endswith(SCRIPTS)):
                for side, root in (("before", change.suite.base), ("after", change.repo)):
                    if (root / path).exists():
                        copy = folder / str(number) / side / path
                        copy.parent.mkdir(parents=True, exist_ok=True)
                        shutil.copy(root / path, copy)
        command = [*eslint_command(), *flags, "--no-error-on-unmatched-pattern", "."]
        for file in json.loads(subprocess.run(command, cwd=folder, stdout=subprocess.PIPE).stdout):
            problems[Path(file["filePath"]).relative_to(folder).parts[:2]].update(
                Problem(message["ruleId"] or "eslint", message["severity"] == 2)
                for message in file["messages"]
            )
    return [
        added_problems(problems[str(n), "before"], problems[str(n), "after"]) for n in range(len(changes))
    ]


def checkwash(program: str, change: Change) -> Outcome:
    """It has no verdict between block and pass, so a pass with a finding counts as review."""
    done = run([program, "check", f"{BASE}...HEAD", "--format", "json"], change.repo)
    if done.report is None or done.exit_code not in (0, 1):
        return done.as_crash()
    findings = [Finding(each["rule"], each["message"]) for each in done.report["findings"]]
    return Outcome("block" if done.exit_code else "review" if findings else "pass", findings)


def tamperguard(program: str, change: Change) -> Outcome:
    done = run([program, "--range", f"{BASE}...HEAD", "--json"], change.repo)
    if done.report is None:
        return done.as_crash()
    findings = [Finding(each["rule"], each["detail"]) for each in done.report["findings"]]
    return Outcome(TAMPERGUARD_VERDICTS[done.report["verdict"]], findings)


def judge(changes: list[Change]) -> Iterator[tuple[str, list[Outcome]]]:
    """Each tool's name, and its outcomes in the order of the changes."""
    strict = json.dumps(STRICT_RULES)
    yield f"{PLUGIN} {NPM[PLUGIN]}, recommended", eslint(changes)
    yield f"{PLUGIN} {NPM[PLUGIN]}, every relevant rule an error", eslint(changes, "--rule", strict)
    for name, tool in (("checkwash", checkwash), ("tamperguard", tamperguard)):
        yield f"{name} {PYPI[name]}", two_at_a_time(partial(tool, python_tool(name)), changes)
