import json
import zipfile
from pathlib import Path
from typing import Any

import pytest

from tests.support.case_files import pairs
from truegreen.review.cases.model import Reading
from truegreen.review.cases.reader import read_cases

Topic = dict[str, Any]


def topic(title: str, *children: Topic, priority: int = 0, note: str = "") -> Topic:
    return {
        "title": title,
        "children": {"attached": children},
        "markers": [{"markerId": f"priority-{priority}"}] if priority else [],
        "notes": {"plain": {"content": note}},
    }


def as_xml(one: Topic) -> str:
    markers = "".join(f'<marker-ref marker-id="{marker["markerId"]}"/>' for marker in one["markers"])
    return (
        f"<topic><title>{one['title']}</title><notes><plain>{one['notes']['plain']['content']}</plain></notes>"
        f'<marker-refs>{markers}</marker-refs><children><topics type="attached">'
        f"{''.join(map(as_xml, one['children']['attached']))}</topics></children></topic>"
    )


def read_map(folder: Path, *cases: Topic, part: str = "content.json") -> Reading:
    root = topic("Shop", topic("Login", *cases))
    as_json = json.dumps([{"title": "S", "rootTopic": root}])
    with zipfile.ZipFile(folder / "a.xmind", "w") as archive:
        archive.writestr(part, as_json if "json" in part else f"<map><sheet>{as_xml(root)}</sheet></map>")
    return read_cases([str(folder / "a.xmind")])


@pytest.mark.parametrize("part", ["content.json", "content.xml"])
def test_priority_markers_end_a_title(tmp_path: Path, part: str) -> None:
    valid = topic("valid", topic("Open", topic("A form")), topic("#Old"), priority=1, note="An account")
    reading = read_map(tmp_path, topic("Password", valid), topic("Plain", topic("chain")), part=part)
    assert [(case.title, case.module, case.preconditions, pairs(case)) for case in reading.cases] == [
        ("Password valid", "Login", "An account", [("Open", "A form")]),
        ("Plain chain", "Login", "", []),
    ]
    assert '"#Old" (disabled)' in reading.warnings[0]


@pytest.mark.parametrize(
    "case",
    [
        topic("tc-p1: Valid", topic("pc: Account"), topic("Open", topic("A form"))),
        topic("Valid", topic("前置：Account"), topic("步骤1：Open", topic("预期：A form"))),
        topic("Valid", topic("前置条件：Account", topic("步骤：Open", topic("预期结果：A form")))),
        topic(
            "Valid",
            topic("Preconditions", topic("Account")),
            topic("Steps", topic("Open")),
            topic("Expected", topic("A form")),
        ),
        topic("Valid", topic("Open", topic("A form")), note="Account"),
    ],
)
def test_other_trees(tmp_path: Path, case: Topic) -> None:
    cases = read_map(tmp_path, case).cases
    assert [(one.title, one.preconditions, one.actions, one.results) for one in cases] == [
        ("Valid", "Account", ["Open"], ["A form"])
    ]
