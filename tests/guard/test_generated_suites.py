"""The usual ways to weaken a suite that `api generate` wrote."""

import re

import pytest

from tests.api.generation.making import operation
from tests.support.commands import document
from tests.support.generated_suite import OPERATIONS, write_suite

SPEC, HELPERS, SCHEMA = "*et*ote*", "support/answers.*", "schemas/Note.json"
# The file, the rule, and a replacement for each framework.
WEAKENINGS = {
    "another status": (SPEC, "expected-value-changed", (r"toBe\(404\)", "toBe(200)"), ("== 404", "== 200")),
    "no schema check": (
        SPEC,
        "assertion-removed",
        (r".*await schemaErrors.*\n", ""),
        (r".*assert schema_errors.*\n", ""),
    ),
    "a looser schema": (SCHEMA, "assertion-loosened", *[('"integer"', '"number"')] * 2),
    "a gutted schema helper": (
        HELPERS,
        "assertion-removed",
        (r"if \(validate\(body\)\) return", "return"),
        (r'return \[f"body.*', "return []"),
    ),
    "a gutted status helper": (
        HELPERS,
        "assertion-removed",
        (r".*response.status\(\) >= 400.*\n", ""),
        (r".*if response.is_error:\n.*\n", ""),
    ),
    "a deleted test": (
        SPEC,
        "test-removed",
        (r"(?s)  test\('404.*?\n  \}\);\n", ""),
        ("(?s)def test_404.*", ""),
    ),
    "a skipped test": (
        SPEC,
        "test-switched-off",
        (r"test\('404", "test.skip('404"),
        ("def test_404", "import pytest\n@pytest.mark.skip\ndef test_404"),
    ),
}


@pytest.fixture(params=["playwright", "pytest"])
def framework(request, git_repo):
    write_suite(git_repo, request.param)
    git_repo.commit("Generate the suite")
    return request.param


def guard_after(repo, pattern, old, new):
    (file,) = (repo.path / "tests/api").glob(pattern)
    text, count = re.subn(old, new, file.read_text("utf-8"), count=1)
    assert count == 1
    file.write_text(text, "utf-8")
    return document(repo.path, "guard", "--base=HEAD", code=1)


@pytest.mark.parametrize("name", WEAKENINGS)
def test_a_weakening_is_blocked(git_repo, framework, name):
    pattern, rule, *edits = WEAKENINGS[name]
    report = guard_after(git_repo, pattern, *edits[framework == "pytest"])
    assert {report["rules"][one["rule_id"]]["name"] for one in report["findings"]} == {rule}


def test_a_message_names_the_endpoint_and_not_where_its_id_came_from(git_repo, framework):
    report = guard_after(git_repo, SPEC, r"(toBe\(|== )200", r"\g<1>204")
    assert "request.get('/notes/{}') is 200" in report["findings"][0]["message"]


def test_generating_again_with_a_new_operation_passes(git_repo, framework):
    write_suite(git_repo, framework, OPERATIONS | {"GET /tags": operation(200)})
    report = document(git_repo.path, "guard", "--base=HEAD")
    assert (report["verdict"], report["findings"]) == ("pass", [])
    assert any("tags" in path.lower() for path in report["compared"]["test_files"])
