"""Paths, flags and bad input. What was not checked never passes in silence."""

import json

import pytest

from tests.api.checking.suites import DOCUMENT, LANGUAGES, PYTHON, TYPESCRIPT, check, edited, rules_in, write
from tests.support.commands import document, truegreen
from tests.support.generated_suite import write_suite
from truegreen.core import limits

OF_A_PAGE = """import { test } from '@playwright/test';
test('opens', async ({ page }) => { await page.goto('/'); });
"""
each_language = pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)


@pytest.mark.parametrize("framework", ["playwright", "pytest"])
def test_a_generated_suite_has_no_finding(git_repo, framework):
    write_suite(git_repo, framework)
    report = document(git_repo.path, "api", "check", "--document=openapi.json")
    assert (report["findings"], report["warnings"]) == ([], [])
    assert report["checked"]["specs"] == report["checked"]["clients"] == 2


def test_both_languages_are_checked_together(tmp_path):
    report = check(tmp_path, TYPESCRIPT.files() | PYTHON.files())
    assert report["summary"] == "no finding in 4 tests, 2 specs and 2 clients."


def test_a_path_narrows_the_check(tmp_path):
    files = TYPESCRIPT.files(401, 201) | PYTHON.files()
    assert check(tmp_path, files, PYTHON.spec)["checked"]["specs"] == 1
    assert rules_in(check(tmp_path, files, "tests", code=1)) == {"status-order"}


@pytest.mark.parametrize("words", [["shop/tests/api"], ["--repo=shop"]])
def test_a_suite_is_checked_from_outside_its_folder(tmp_path, words):
    write(tmp_path / "shop", TYPESCRIPT.files())
    report = document(tmp_path, "api", "check", *words)
    assert (report["findings"], report["checked"]["clients"]) == ([], 1)


def test_ignore_takes_ids_and_names(tmp_path):
    files = PYTHON.files(401, 400, 400, 400, 400)
    assert rules_in(check(tmp_path, files, code=1)) == {"status-order", "bad-input-tests"}
    assert check(tmp_path, files, "--ignore=API-010,bad-input-tests")["findings"] == []


def test_a_review_fails_on_request(tmp_path):
    report = check(tmp_path, PYTHON.files(200), "--document=openapi.json", "--fail-on=review", code=1)
    assert [one["status"] for one in report["findings"]] == ["needs_human_review"]


@pytest.mark.parametrize(
    ("files", "words", "says"),
    [
        ({}, [], "There is no API test"),
        ({"tests/home.spec.ts": OF_A_PAGE}, [], "There is no API test"),
        ({"tests/test_sum.py": "def test_sum():\n    assert 1 + 1 == 2\n"}, [], "There is no API test"),
        (PYTHON.files(), ["openapi.json"], "There is no API test in openapi.json"),
        (PYTHON.files(), ["tests/api", "openapi.json"], "There is no API test in openapi.json"),
        (PYTHON.files(), ["specs"], "There is no specs"),
        (PYTHON.files(), ["--repo=shop"], "--repo shop is not a folder"),
        (PYTHON.files(), ["--document=missing.yaml"], "missing.yaml"),
        (PYTHON.files(), ["--ignore=tidiness"], "There is no rule tidiness"),
        (PYTHON.files(), [PYTHON.spec, f"--output={PYTHON.spec}"], PYTHON.spec),
    ],
)
def test_unusable_input_is_exit_2(tmp_path, files, words, says):
    write(tmp_path, files)
    assert says in truegreen(tmp_path, "api", "check", *words, code=2).stderr


@each_language
@pytest.mark.parametrize("text", ["((", b"\x00\xff\x01(" * 9, " " * limits.TEST_FILE_BYTES + "\n"], ids=len)
def test_a_spec_that_cannot_be_read_never_passes(tmp_path, language, text):
    report = check(tmp_path, {language.spec: text}, "--ignore=not-understood")
    assert (report["verdict"], report["checked"]["tests"]) == ("review", 0)
    assert [one["status"] for one in report["findings"]] == ["unknown"]


@each_language
def test_a_test_whose_request_is_out_of_sight_is_reported(tmp_path, language):
    old, new = (
        ("await postRiders(", "await sdk.enrol(")
        if language is TYPESCRIPT
        else ("= post_riders(", "= enrol(")
    )
    files = edited(language.files(), language.spec, old, new)
    report = check(tmp_path, files)
    assert (rules_in(report), report["checked"]["tests"]) == ({"not-understood"}, 1)
    assert check(tmp_path, files, "--ignore=not-understood")["warnings"] == [f"Not checked: {language.spec}."]


@each_language
def test_a_spec_in_which_no_test_is_found_is_reported(tmp_path, language):
    text = language.head + ("declareAll(test);" if language is TYPESCRIPT else "declare_all(globals())")
    report = check(tmp_path, language.files() | {language.spec.replace("iders", "ides"): text})
    assert rules_in(report) == {"not-understood"}


def test_a_document_that_was_not_compared_is_a_warning(tmp_path):
    files = PYTHON.files() | {"truegreen.toml": '[api]\ndocument = "other.json"'}
    assert "No status was compared" in check(tmp_path, files)["warnings"][0]
    other = DOCUMENT | {"paths": {"/bikes": DOCUMENT["paths"]["/riders"]}}
    assert "No tested endpoint" in check(tmp_path, files | {"other.json": json.dumps(other)})["warnings"][0]


@each_language
@pytest.mark.parametrize(("encoding", "ending"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")])
def test_files_from_other_systems_give_the_same_findings(tmp_path, language, encoding, ending):
    files = language.files(401, 201)
    saved = {path: text.replace("\n", ending).encode(encoding) for path, text in files.items()}
    assert check(tmp_path, saved, code=1) == check(tmp_path, files, code=1)
