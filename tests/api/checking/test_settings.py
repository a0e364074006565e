"""A repository sets its own folders, names and limits."""

import pytest

from tests.api.checking.suites import PYTHON, TYPESCRIPT, check, rules_in, write
from tests.support.commands import truegreen


def with_settings(files, settings):
    return files | {"truegreen.toml": f"[api]\n{settings}\n"}


def replaced(files, *pairs):
    for old, new in pairs:
        files = {path.replace(old, new): text.replace(old, new) for path, text in files.items()}
    return files


@pytest.mark.parametrize(
    ("files", "settings", "without_them"),
    [
        (replaced(TYPESCRIPT.files(), ("http/", "calls/")), 'clients = "calls"', {"client-name"}),
        (replaced(TYPESCRIPT.files(), ("tests/api", "qa/rest")), 'specs = "qa/rest"', {"spec-name"}),
        (
            replaced(TYPESCRIPT.files(), ("postRidersRequest", "riders.post")),
            'client_name = "{resource}.{method}.ts"',
            {"client-name"},
        ),
        (
            replaced(PYTHON.files(), ("test_post_riders", "riders_post_test")),
            'spec_name = "{resource}_{method}_test.py"',
            {"spec-name"},
        ),
        (
            replaced(PYTHON.files(), ("given", "arrange"), ("when", "act"), ("then", "assert")),
            'comments = ["arrange", "act", "assert"]',
            {"section-comments", "other-comment"},
        ),
        (replaced(PYTHON.files(), ("# then", "")), "comments = []", {"section-comments"}),
        (PYTHON.files(400, 400, 400, 400), "most_bad_input_tests = 4", {"bad-input-tests"}),
        (PYTHON.files(401, 201), 'ignore = ["status-order"]', {"status-order"}),
    ],
)
def test_a_setting_makes_a_habit_the_rule(tmp_path, files, settings, without_them):
    blocks = without_them & {"section-comments", "bad-input-tests", "status-order"}
    assert rules_in(check(tmp_path, files, code=int(bool(blocks)))) == without_them
    assert check(tmp_path, with_settings(files, settings))["findings"] == []


def test_the_suite_may_have_a_root_of_its_own(tmp_path):
    files = {f"qa/{path}": text for path, text in TYPESCRIPT.files().items()}
    report = check(tmp_path, with_settings(files, 'root = "qa"'))
    assert (report["findings"], report["checked"]["tests"]) == ([], 2)


def test_a_status_from_the_settings_contradicts_nothing(tmp_path):
    settings = 'document = "openapi.json"'
    assert rules_in(check(tmp_path, with_settings(PYTHON.files(422), settings))) == {"contradicts-document"}
    settings += '\n[api.operations]\n"POST /riders" = { bad_input = 422 }'
    assert check(tmp_path, with_settings(PYTHON.files(422), settings))["findings"] == []


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ('clients = "../elsewhere"', "api.clients"),
        ('spec_name = "all.py"', "api.spec_name"),
        ("most_bad_input_tests = 0", "most_bad_input_tests"),
        ('ignore = ["tidiness"]', "There is no rule tidiness"),
        ('clinets = "http"', "clinets"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, settings, says):
    write(tmp_path, with_settings(PYTHON.files(), settings))
    assert says in truegreen(tmp_path, "api", "check", code=2).stderr
