"""Every rule has an entry in the docs, and the entry's example is true."""

import re
from pathlib import Path

import pytest

from tests.guard.suites import SPEC, script, versions
from truegreen.guard.catalogue import RULES

PAGE = (Path(__file__).parents[2] / "docs/guard-rules.md").read_text(encoding="utf-8")
ENTRIES = re.findall(r"(?s)### (GRD-\d+) (\S+)\n.*?```diff\n(.*?)```", PAGE)


def test_the_docs_list_every_rule_in_order():
    assert [entry[:2] for entry in ENTRIES] == [(rule_id, rule.name) for rule_id, rule in RULES.items()]


@pytest.mark.parametrize(("rule_id", "name", "example"), ENTRIES, ids=[name for _, name, _ in ENTRIES])
def test_the_example_shows_its_rule_and_no_other(judge, rule_id, name, example):
    before, after = versions(example)
    suite = {SPEC: script("await expect(page).toHaveTitle('Cart');")}
    report = judge(suite | before, after, tests_only=name == "outside-tests")
    assert [finding.rule_id for finding in report.findings] == [rule_id]
    assert report.verdict == {"error": "block", "warning": "review", "info": "pass"}[RULES[rule_id].severity]
