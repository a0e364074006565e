"""The manual's rules and example are the product's."""

import re

from tests.review.reviewing import reviewed, shop
from tests.support.example_shop import ROOT


def test_each_rule_has_its_row(tmp_path):
    rows = re.findall(r"(?m)^\| (TCR-\d+) \| `(.+?)` \| (\w+) ", (ROOT / "docs/case-review.md").read_text())
    rules = reviewed(shop(tmp_path))["rules"]
    assert rows == [(name, rule["name"], rule["severity"]) for name, rule in rules.items()]


def test_the_example_layer_runs(tmp_path):
    layer = re.search(r"(?s)```yaml\n(.*?)```", (ROOT / "docs/case-layers.md").read_text())[1]
    review = reviewed(shop(tmp_path, files={"truegreen-review/shop/rules.yaml": layer}))
    assert [rule["method"] for rule in review["rules"].values() if rule["layer"] == "project"] == [
        "words",
        "pattern",
        "sql",
        "judgement",
    ]
    assert [one["message"] for one in review["findings"] if one["rule_id"] == "TCR-101"] == [
        "It has no priority."
    ] * 3
