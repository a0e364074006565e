"""Runs the files in changes/: small diffs, each with exactly the findings that it must give."""

from pathlib import Path

import pytest

from tests.guard.suites import cases, found

FILES = sorted((Path(__file__).parent / "changes").glob("*.txt"))
CASES = [
    pytest.param(path.stem.startswith("python"), diff, rules, id=f"{path.stem}: {name}")
    for path in FILES
    for name, diff, rules in cases(path.read_text(encoding="utf-8"))
]


@pytest.mark.parametrize(("is_python", "diff", "rules"), CASES)
def test_change(judge, is_python, diff, rules):
    report = judge.python(diff) if is_python else judge.diff(diff)
    assert found(report) == rules, [finding.message for finding in report.findings]
    assert report.compared.changed_files
