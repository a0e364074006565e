"""Generated suites against real servers, in real Playwright and pytest."""

import json
import re
from contextlib import contextmanager
from importlib.resources import files

import pytest

from tests.api.generation.depot import depot
from tests.api.generation.library import STAFF, library
from tests.api.generation.making import MODULES, failures, generate, lint, run
from tests.support.asgi import serving
from tests.support.commands import document

FRAMEWORKS = ("playwright", "pytest")
WAYS = {
    "basic": {"API_USERNAME": STAFF["username"], "API_PASSWORD": STAFF["password"]},
    "header": {"API_KEY": STAFF["key"]},
    "query": {"API_TOKEN": STAFF["key"]},
    "cookie": {},
    "form": {},
}
SETTINGS = {"form": '[api.auth]\ntoken = "access_token"\n'}
each_framework = pytest.mark.parametrize("framework", FRAMEWORKS)


@contextmanager
def suite(folder, way, framework, app=None):
    with serving(app or library(way)) as url:
        yield generate(folder, f"{url}/openapi.json", settings=SETTINGS.get(way), framework=framework)


def selecting(framework, *names):
    words = [name.split() for name in names]
    if framework == "pytest":
        return [f"tests/api/test_{'_'.join(one)}.py" for one in words]
    return [f"{one[0]}{''.join(map(str.title, one[1:]))}.api" for one in words]


@each_framework
@pytest.mark.parametrize("way", WAYS)
def test_every_way_to_log_in_passes_and_leaves_nothing(tmp_path, way, framework):
    app = library(way)
    with suite(tmp_path, way, framework, app) as report:
        outcomes = run(tmp_path, **WAYS[way])
    assert failures(outcomes) == {}
    assert len(outcomes) == sum(len(one["tests"]) for one in report["operations"])
    assert [one["operation"] for one in report["operations"] if one["unreachable"] or one["gaps"]] == []
    assert app.state.stores == {"shelves": {}, "books": {}, "passwords": {"staff": STAFF["password"]}}
    logs = "".join(one.read_text() for one in tmp_path.glob("test-results/api-traffic/*.jsonl"))
    assert "/shelves" in logs
    assert STAFF["key"] not in logs


@each_framework
def test_the_suite_passes_the_linters_and_our_check_and_gives_its_coverage(tmp_path, framework):
    with suite(tmp_path, "form", framework) as report:
        run(tmp_path, *selecting(framework, "get shelf"))
        covered = document(tmp_path, "api", "coverage", report["document"])
    assert lint(tmp_path) == ""
    assert document(tmp_path, "api", "check", "--fail-on=review")["findings"] == []
    assert "GET /shelves/{shelf_id}" in json.dumps(covered)
    kinds = {test["kind"] for one in report["operations"] for test in one["tests"]}
    assert kinds == set(
        "success bad_input no_auth other_user other_parent not_found repeated rate_limit".split()
    )


@each_framework
def test_a_server_that_departs_from_its_document_turns_the_right_tests_red(tmp_path, framework):
    app = library("header")
    with suite(tmp_path, "header", framework, app):
        route = next(one for one in app.routes if one.path == "/shelves/{shelf_id}" and "GET" in one.methods)
        honest = route.app

        async def forgetful(scope, receive, send):
            async def altered(message):
                await send(
                    message | {"body": message["body"].replace(b'"kind"', b'"sort"')}
                    if "body" in message
                    else message
                )

            await honest(scope, receive, altered)

        route.app = forgetful
        [(name, problem)] = failures(
            run(tmp_path, *selecting(framework, "get shelf"), **WAYS["header"])
        ).items()
    assert "200" in name
    assert "'kind'" in problem


@each_framework
def test_bugs_that_fit_the_document_turn_their_own_tests_red(tmp_path, framework):
    def red(*bugs):
        chosen = (
            ["-k", "not test_401 and not test_422"]
            if framework == "pytest"
            else ["--grep-invert", "(?<!or )(401|422):"]
        )
        with serving(depot(*bugs)) as url:
            names = failures(run(tmp_path, *chosen, API_BASE_URL=url))
        return sorted(re.sub(r".*\d\d\d[:_] ?", "", one).replace("_", " ") for one in names)

    with serving(depot()) as url:
        generate(tmp_path, f"{url}/openapi.json", framework=framework)
    assert (red(), lint(tmp_path), document(tmp_path, "api", "check")["findings"]) == ([], "", [])
    assert red("all bays", "all crates", "any bay", "any parent", "not stored") == [
        "changes the crate",
        *["does not find the crate of another bay"] * 2,
        "leaves out the bay of another user",
        "leaves out the crate of another bay",
        "refuses the bay of another user",
    ]
    assert red("empty lists", "grams") == [
        "creates the crate",
        "returns the bays",
        "returns the crate",
        "returns the crates",
    ]


@each_framework
def test_a_token_reaches_neither_the_log_nor_a_message(tmp_path, framework):
    with serving(library("form")) as url:
        generate(tmp_path, f"{url}/openapi.json", settings='[api.auth]\ntoken = "jwt"', framework=framework)
        problems = failures(run(tmp_path, *selecting(framework, "post token"), "-x"))
    assert '"access_token":"***"' in next(iter(problems.values()))
    with suite(tmp_path, "form", framework):
        assert failures(run(tmp_path, *selecting(framework, "post token"))) == {}
    log = tmp_path / "test-results/api-traffic"
    lines = [json.loads(line) for one in log.glob("*.jsonl") for line in one.read_text().splitlines()]
    assert {one["body"] for one in lines if one["url"].endswith("/token")} == {None}
    assert (log / ".gitignore").read_text() == "*\n"


@each_framework
def test_what_is_only_listed_and_is_not_there_skips_only_the_tests_that_need_it(tmp_path, framework):
    app = library("header")
    app.state.branches = []
    with suite(tmp_path, "header", framework, app):
        outcomes = run(tmp_path, *selecting(framework, "get branch"), **WAYS["header"])
    [(name, problem)] = failures(outcomes).items()
    assert ("200" in name, problem.split(":")[0], len(outcomes)) == (True, "skipped", 4)


@each_framework
def test_writing_to_another_host_needs_its_name(tmp_path, framework):
    app, chosen = library("header"), selecting(framework, "get health", "post shelves")
    with suite(tmp_path, "header", framework, app) as report:
        # The same server, under a name that is not loopback's.
        given = WAYS["header"] | {"API_BASE_URL": report["base_url"].replace("127.0.0.1", "0.0.0.0")}
        refused = run(tmp_path, *chosen, **given, API_ALLOW_WRITES="staging.example.test")
        skipped = run(tmp_path, *chosen, **given, API_ALLOW_WRITES="none")
        assert set(app.state.methods) == {"GET"}
        allowed = run(tmp_path, *chosen, **given, API_ALLOW_WRITES="0.0.0.0")
    assert len(failures(refused)) == len(failures(skipped)) == len(allowed) - 1
    assert all("Set API_ALLOW_WRITES=0.0.0.0" in one for one in failures(refused).values())
    assert all(one.startswith("skipped") for one in failures(skipped).values())
    assert failures(allowed) == {}


@each_framework
def test_missing_credentials_are_named(tmp_path, framework):
    with suite(tmp_path, "basic", framework) as report:
        problems = failures(run(tmp_path, *selecting(framework, "delete shelf"), "-x"))
    assert report["auth"]["accounts"] == {"user": "API"}
    assert "API_TOKEN is not set, nor API_USERNAME and API_PASSWORD" in next(iter(problems.values()))


def test_the_tests_use_the_packages_that_a_new_suite_asks_for():
    asked = files("truegreen.api.generation") / "templates/playwright/package.json.in"
    ours = json.loads((MODULES.parent / "package.json").read_text())
    assert json.loads(asked.read_text())["devDependencies"] == ours["devDependencies"]
