"""Each rule speaks of what breaks it, keeps quiet about a look-alike, and has its row in the manual."""

import re

import pytest

from tests.api.checking.cases import CASES, KEY
from tests.api.checking.suites import LANGUAGES, PYTHON, TYPESCRIPT, check, edited, rules_in
from tests.support.commands import truegreen
from tests.support.example_shop import ROOT
from truegreen.api.checking.catalogue import Kind

RULES = {kind.rule.name: kind for kind in Kind}


def suites(side):
    return [
        pytest.param(rule, files, id=f"{language}-{rule}-{at}")
        for language, cases in CASES.items()
        for rule in RULES
        for at, files in enumerate(cases[rule][side])
    ]


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_a_suite_that_keeps_the_conventions_passes(tmp_path, language):
    report = check(tmp_path, language.files(), "--document=openapi.json")
    assert (report["verdict"], report["findings"], report["warnings"]) == ("pass", [], [])
    assert report["checked"] == {"specs": 1, "tests": 2, "clients": 1, "endpoints": 1}


@pytest.mark.parametrize(("rule", "files"), suites(0))
def test_a_rule_speaks(tmp_path, rule, files):
    severity = RULES[rule].rule.severity
    report = check(tmp_path, files, "--document=openapi.json", code=int(severity == "error"))
    assert rules_in(report) == {rule}
    assert report["verdict"] == {"error": "block", "warning": "review", "info": "pass"}[severity]
    assert {one["path"] for one in report["evidence"]} <= set(files)


@pytest.mark.parametrize(("rule", "files"), suites(1))
def test_a_look_alike_passes(tmp_path, rule, files):
    assert check(tmp_path, files, "--document=openapi.json")["findings"] == [], rule


def test_the_manual_has_every_rule():
    rows = re.findall(
        r"(?m)^\| (API-\d+) \| `(.+?)` \| (\w+) ", (ROOT / "docs/api-check.md").read_text("utf-8")
    )
    assert rows == [(kind.id, kind.rule.name, kind.rule.severity) for kind in Kind]


@pytest.mark.parametrize("form", ["text", "json", "markdown", "sarif", "github"])
def test_a_secret_is_pointed_at_and_never_shown(tmp_path, form):
    check(tmp_path, CASES["typescript"]["credentials-in-source"][0][0], code=1)
    shown = truegreen(tmp_path, "api", "check", f"--format={form}", code=1).stdout
    assert "API-014" in shown
    assert TYPESCRIPT.spec in shown
    assert KEY not in shown


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_400_and_422_are_counted_apart(tmp_path, language):
    assert check(tmp_path, language.files(400, 400, 400, 422))["findings"] == []
    assert rules_in(check(tmp_path, language.files(400, 422, 422, 422, 422), code=1)) == {"bad-input-tests"}


def test_a_test_is_about_the_endpoint_that_its_group_names(tmp_path):
    spec = """import { expect, test } from '@playwright/test';
import { getLog } from '../../http/getLogRequest';
import { postRiders } from '../../http/postRidersRequest';

test.describe('GET /logs/{day}', () => {
  test('shows a new rider', async ({ request }) => {
    // when
    await postRiders(request, {});
    // then
    expect((await getLog(request, Date.now())).status()).toBe(200);
  });
});
"""
    client = "export const getLog = (request, day) => request.get(`/logs/${day}`);"
    files = TYPESCRIPT.files() | {"tests/api/getLog.api.spec.ts": spec, "http/getLogRequest.ts": client}
    assert check(tmp_path, files)["findings"] == []


def test_a_finding_cites_the_lines_of_both_tests(tmp_path):
    files = PYTHON.files(401, 201)
    report = check(tmp_path, files, code=1)
    assert report["findings"][0]["message"].startswith("A test of 201 for POST /riders follows one of 401.")
    assert [(one["line"], one["excerpt"]) for one in report["evidence"]] == [
        (20, "def test_case1_201(faker):"),
        (9, "def test_case0_401(faker):"),
    ]


def test_titled_steps_count_as_comments(tmp_path):
    check_line = "expect(response.status()).toBe(201);"
    step = f"await test.step('Then it is made', async () => {{ {check_line} }});"
    files = edited(TYPESCRIPT.files(), TYPESCRIPT.spec, f"// then\n  {check_line}", step)
    assert check(tmp_path, files)["findings"] == []
