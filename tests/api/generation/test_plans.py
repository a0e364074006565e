"""Which tests an operation gets, and what they arrange."""

import re

import pytest

from tests.api.generation.making import (
    BEARER,
    NUMBER,
    TEXT,
    fields,
    generate,
    openapi,
    operation,
    plan_of,
    with_users,
)
from tests.support.commands import truegreen

ROW = fields("id", id=NUMBER)
NOTES = {
    "POST /notes": operation(201, 422, takes=fields("title"), gives=ROW),
    "GET /notes/{id}": operation(200, 404),
    "DELETE /notes/{id}": operation(204, 404),
}


@pytest.fixture
def planned(tmp_path):
    def plan(source, key, settings=None):
        found = plan_of(generate(tmp_path, source, settings=settings), key)
        found["text"] = (tmp_path / found["spec"]).read_text() if found["spec"] else ""
        found["kinds"] = {one["kind"]: one["statuses"] for one in reversed(found["tests"])}
        found["given"] = (
            re.findall(r"\b(?:create|find)_(\w+)\(", found["text"].split("def test_")[1])
            if found["spec"]
            else []
        )
        return found

    return plan


def test_parents_come_first_and_are_shared(planned):
    source = openapi(
        {
            "POST /teams": operation(201, gives=ROW),
            "POST /teams/{teamId}/boards": operation(201, gives=ROW),
            "POST /teams/{team}/labels": operation(201, gives=ROW),
            "POST /teams/{t}/boards/{b}/cards": operation(
                201, takes=fields("label_ids", label_ids={"type": "array", "items": NUMBER})
            ),
        }
    )
    found = planned(source, "POST /teams/{t}/boards/{b}/cards")
    assert found["given"] == ["team", "board", "label"]
    assert "create_label(setup, team)" in found["text"]


@pytest.mark.parametrize(
    ("path", "creator", "answer", "read"),
    [
        ("/pets/{petId}", "POST /pets", fields("data", data=ROW), '"data", "id"'),
        ("/pets/{slug}", "POST /pets", fields("id", "slug"), '"slug"'),
        ("/pets/{index}", "POST /pets", fields("id", "number", number=NUMBER), '"number"'),
        ("/pets/{pet_id}", "POST /pets/create", fields("petId"), '"petId"'),
        ("/pets/{owner}/{pet}", "POST /me/pets", fields("name", owner=fields("login")), '"owner", "login"'),
        ("/pets/{id}", "POST /pets", None, '"id"'),
    ],
)
def test_an_id_is_read_where_its_creator_tells_it(tmp_path, path, creator, answer, read):
    generate(tmp_path, openapi({creator: operation(201, gives=answer), f"GET {path}": operation()}))
    assert f"id_in(response, {read})" in (tmp_path / "tests/api/helpers/create_pet.py").read_text()


def test_an_id_that_the_caller_picks_is_made_up_and_removed(tmp_path, planned):
    source = openapi({f"{one} /keys/{{name}}": operation(200, 201) for one in ("PUT", "GET", "DELETE")})
    assert planned(source, "GET /keys/{name}")["given"] == ["key"]
    assert (
        "delete_key_request(setup.client, made.name)"
        in (tmp_path / "tests/api/helpers/create_key.py").read_text()
    )


def test_a_change_names_the_version_that_was_made(planned):
    made = operation(201, gives=fields("id", "version", id=NUMBER, version=NUMBER))
    change = operation(takes=fields("title", "version", version=NUMBER))
    text = planned(openapi({"POST /pages": made, "PUT /pages/{id}": change}), "PUT /pages/{id}")["text"]
    assert "generate_put_page(page.version)" in text.split("def test_")[1]
    assert "when_repeated" not in text


def test_a_change_is_read_back_but_for_its_version(planned):
    page = fields("id", "title", "version", id=NUMBER, version=NUMBER)
    change = operation(204, takes=fields("title", "version", version=NUMBER))
    pages = {"POST /pages": operation(201, gives=page), "GET /pages/{id}": operation(gives=page)}
    text = planned(openapi(pages | {"PUT /pages/{id}": change}), "PUT /pages/{id}")["text"]
    assert re.findall(r'stored\.json\(\)\["(\w+)', text) == ["title"]


@pytest.mark.parametrize(("takes", "is_tested"), [(None, True), (fields("tag_id", tag_id=NUMBER), False)])
def test_no_second_parent_is_made_from_the_same_things(planned, takes, is_tested):
    made = {f"POST {one}": operation(201, gives=ROW) for one in ("/tags", "/releases/{id}/files")}
    made |= {
        "POST /releases": operation(201, takes=takes, gives=ROW),
        "GET /releases/{id}/files/{f}": operation(),
    }
    assert ("other_parent" in planned(openapi(made), "GET /releases/{id}/files/{f}")["kinds"]) == is_tested


def test_each_form_of_a_body_has_its_own_generator(tmp_path, planned):
    made = operation(201, gives=fields("id", "version", id=NUMBER, version=NUMBER))
    change = operation(takes=fields("title", "version", version=NUMBER))
    text = planned(openapi({"POST /pages": made, "PUT /pages/{id}": change}), "PUT /pages/{id}")["text"]
    calls = set(re.findall(r"(generate_\w+)\((?:page\.(\w+))?\)", text))
    assert len(calls) == 2
    for name, given in calls:
        assert f"def {name}({given}" in (tmp_path / f"tests/api/generators/{name}.py").read_text()


def test_what_is_only_listed_is_read_and_never_changed(planned):
    rows = operation(gives={"type": "array", "items": ROW})
    source = openapi(
        {"GET /plans": rows, "GET /plans/{id}": operation(), "DELETE /plans/{id}": operation(204)}
    )
    assert planned(source, "GET /plans/{id}")["given"] == ["plan"]
    assert "no operation creates {id}" in planned(source, "DELETE /plans/{id}")["unreachable"]


@pytest.mark.parametrize(
    ("operations", "reason"),
    [
        ({"GET /x/{id}": operation()}, "no operation creates {id}"),
        ({"POST /x": operation(takes=fields("shop_id", shop_id=NUMBER))}, "no operation creates `shop_id`"),
        (
            {"POST /x": operation(takes=fields("a", a=TEXT | {"pattern": "^(?=.*1)[a-z]+$"}))},
            "pattern of `a`",
        ),
        ({"GET /x": operation(security=[{"certificate": []}])}, "security scheme certificate"),
        (
            {
                "POST /x": operation(201, takes=fields("hen_id", hen_id=NUMBER)),
                "POST /hens": operation(201, takes=fields("egg_id", egg_id=NUMBER), gives=ROW),
                "POST /eggs": operation(201, takes=fields("hen_id", hen_id=NUMBER), gives=ROW),
            },
            "needs the same in turn",
        ),
    ],
)
def test_what_cannot_be_reached_gets_a_reason_a_client_and_no_test(tmp_path, planned, operations, reason):
    found = planned(openapi(operations), next(iter(operations)))
    assert reason in found["unreachable"]
    assert (found["spec"], found["tests"]) == (None, [])
    assert (tmp_path / found["client"]).exists()


def test_a_list_is_tested_empty_where_filling_it_might_skip_the_test(planned):
    rows = operation(gives={"type": "array", "items": ROW})
    subscribe = operation(201, takes=fields("plan_id", plan_id=NUMBER), gives=ROW)
    source = openapi({"GET /plans": rows, "GET /subscriptions": rows, "POST /subscriptions": subscribe})
    assert planned(source, "POST /subscriptions")["given"] == ["plan"]
    assert planned(source, "GET /subscriptions")["given"] == []


def test_a_setting_reaches_it(planned):
    settings = '[api.operations]\n"/x/*" = { path = { id = "{env.X_ID}" }, query = { q = "a-{unique}" } }'
    text = planned(openapi({"GET /x/{id}": operation()}), "GET /x/{id}", settings)["text"]
    assert 'environment("X_ID")' in text
    assert 'query={"q": f"a-{unique_name()}"}' in text


def test_a_star_may_stand_for_nothing(planned):
    settings = '[api.operations]\n"POST */notes" = { skip = "it mails" }'
    assert "it mails" in planned(openapi(NOTES), "POST /notes", settings)["unreachable"]


def test_what_is_stored_under_a_given_id_is_stored_first(planned):
    source = openapi({f"{one} /follows/{{who}}": operation(204) for one in ("PUT", "GET", "DELETE")})
    settings = '[api.operations]\n"/follows/*" = { path = { who = "ann" } }'
    assert planned(source, "GET /follows/{who}", settings)["given"] == ["follow"]


def test_after_calls_another_operation_first(planned):
    source = openapi(NOTES | {"POST /notes/{id}/lock": operation(), "POST /notes/{id}/unlock": operation()})
    text = planned(
        source,
        "POST /notes/{id}/unlock",
        '[api.operations]\n"*/unlock" = { after = ["POST /notes/{id}/lock"] }',
    )["text"]
    assert "succeeded(post_note_lock_request(setup.client, note.id))" in text


@pytest.mark.parametrize(
    "key", ["DELETE /notes", "PUT /settings", "POST /logout", "GET /auth/logout", "POST /cache/flush"]
)
def test_a_real_accounts_data_is_not_put_at_risk(planned, key):
    source = openapi({key: operation()}, BEARER)
    found = planned(source, key)
    assert list(found["kinds"]) == ["no_auth"]
    assert "no success test" in found["gaps"][0]
    assert "success" in planned(source, key, '[api.operations]\n"*" = { skip = false }')["kinds"]


def test_a_redirect_is_a_success_only_where_no_body_is_promised(planned):
    assert planned(openapi({"GET /go": operation(200, 307)}), "GET /go")["kinds"]["success"] == [200, 307]
    promising = openapi({"GET /go": operation(200, 307, gives=ROW)})
    assert planned(promising, "GET /go")["kinds"]["success"] == [200]


def test_a_fresh_users_data_is(planned):
    assert "success" in planned(with_users({"DELETE /notes": operation()}), "DELETE /notes")["kinds"]


def test_statuses_ascend_and_follow_the_document(planned):
    found = planned(with_users(NOTES), "DELETE /notes/{id}")
    statuses = [one["statuses"][0] for one in found["tests"]]
    assert statuses == sorted(statuses)
    assert found["kinds"] == {
        "success": [204],
        "no_auth": [401],
        "other_user": [403, 404],
        "not_found": [404],
        "repeated": [404],
    }


def test_a_status_that_the_settings_change_is_reported_as_a_difference(planned):
    found = planned(
        openapi(NOTES), "GET /notes/{id}", '[api.operations]\n"GET /notes/{any}" = { not_found = 403 }'
    )
    assert found["kinds"]["not_found"] == [403]
    assert found["differences"] == ["`not_found` is set to 403, but the document lists 404 instead"]


@pytest.mark.parametrize("most", [1, 2, 3])
def test_bad_input_takes_few_tests_and_loses_no_fault_of_the_body(planned, most):
    body = fields("title", "size", size=NUMBER | {"minimum": 1})
    asked = [{"name": "page", "in": "query", "schema": NUMBER}]
    source = openapi({"POST /notes": operation(201, 422, takes=body, parameters=asked)})
    found = planned(source, "POST /notes", f"[api]\nmost_bad_input_tests = {most}")
    assert sum(one["kind"] == "bad_input" for one in found["tests"]) == most
    assert all(one in found["text"] for one in ('without(valid, "title")', '"size", "wrong"', '"size", 0'))


def test_only_a_list_of_private_things_must_leave_out_other_users(planned):
    listed = NOTES | {"GET /notes": operation(gives=fields("rows", rows={"type": "array", "items": ROW}))}
    assert (
        'note.id not in ids_in(response, "rows", "id")' in planned(with_users(listed), "GET /notes")["text"]
    )
    public = {"GET /notes/{id}": operation(security=[])}
    assert "other_user" not in planned(with_users(listed | public), "GET /notes")["kinds"]
    shared = '[api.operations]\n"GET /notes/{id}" = { other_user = false }'
    assert "other_user" not in planned(with_users(listed), "GET /notes", shared)["kinds"]


@pytest.mark.parametrize(("said", "expected"), [("Already archived", [409]), ("It is locked", None)])
def test_an_action_is_repeated_where_its_conflict_is_about_that(planned, said, expected):
    action = operation(200)
    action["responses"]["409"] = {"description": said}
    found = planned(openapi(NOTES | {"POST /notes/{id}/archive": action}), "POST /notes/{id}/archive")
    assert found["kinds"].get("repeated") == expected


def test_a_projects_own_fixtures_are_not_hidden_from_its_tests(tmp_path):
    (tmp_path / "tests/api").mkdir(parents=True)
    (tmp_path / "tests/conftest.py").write_text("@pytest.fixture\ndef client():\n    return 1\n")
    generate(tmp_path, openapi(NOTES), "--dry-run")
    (tmp_path / "tests/api/test_theirs.py").write_text("def test_it(client):\n    assert client == 1\n")
    assert "fixture `client`" in truegreen(tmp_path, "api", "generate", "openapi.json", code=2).stderr
    settings = '[api]\nspecs = "tests/api/generated"\nclients = "tests/api/generated/http"'
    generate(tmp_path, openapi(NOTES), settings=settings)
    assert not (tmp_path / "tests/api/conftest.py").exists()


def test_nor_are_those_of_a_conftest_that_is_already_there(tmp_path):
    (tmp_path / "tests/api").mkdir(parents=True)
    generate(tmp_path, openapi(NOTES), "--dry-run")
    (tmp_path / "tests/api/conftest.py").write_text("@pytest.fixture\ndef user():\n    return 1\n")
    assert "fixture `user`" in truegreen(tmp_path, "api", "generate", "openapi.json", code=2).stderr


@pytest.mark.parametrize(
    ("config", "warns"),
    [
        ("testDir: './tests'", True),
        ("", True),
        ("testDir: './e2e'", False),
        ("testIgnore: '**/api/**'", False),
    ],
)
def test_a_config_that_would_run_our_specs_too_is_named(tmp_path, config, warns):
    (tmp_path / "playwright.config.js").write_text(f"export default {{ {config} }};")
    warnings = generate(tmp_path, openapi(NOTES), framework="playwright")["warnings"]
    assert any("playwright.config.js would run these tests too" in one for one in warnings) == warns


def test_a_misspelt_field_is_named_and_an_undocumented_one_is_not(tmp_path):
    settings = '[api.auth]\ntoken = "data.token"\n'
    settings += '[api.operations]\n"POST /notes" = { body = { titel = "a", pin = 1 } }'
    warnings = generate(tmp_path, with_users(NOTES), settings=settings)["warnings"]
    assert [re.findall("`(.*?)`", one) for one in warnings] == [["titel", "title"], ["token"]]


def test_a_wrong_password_is_tried_without_a_sign_up_too(planned):
    source = with_users(NOTES)
    assert "wrong_password" in planned(source, "POST /login", "[api.auth]\nsign_up = false")["text"]


def test_a_setting_can_ask_for_a_repeat_and_skip_with_no_reason(planned):
    source = openapi(NOTES | {"POST /notes/{id}/lock": operation()})
    settings = '[api.operations]\n"*/lock" = { repeated = 409 }\n"GET *" = { skip = true }'
    assert planned(source, "POST /notes/{id}/lock", settings)["kinds"]["repeated"] == [409]
    assert planned(source, "GET /notes/{id}")["unreachable"] == "skipped in the settings"


def test_what_anybody_may_read_anybody_may_act_on(planned):
    like = {"POST /notes/{id}/likes": operation(201)}
    assert "other_user" in planned(with_users(NOTES | like), "POST /notes/{id}/likes")["kinds"]
    public = {"GET /notes/{id}": operation(security=[])}
    assert "other_user" not in planned(with_users(NOTES | like | public), "POST /notes/{id}/likes")["kinds"]


@pytest.mark.parametrize(
    ("said", "is_for_admins"),
    [
        ("Admins only.", True),
        ("Requires the admin role.", True),
        ("Only its owner or an admin.", False),
        ("", False),
    ],
)
def test_an_operation_for_admins_is_told_by_its_words(planned, said, is_for_admins):
    found = planned(with_users({"GET /stats": operation(description=said)}), "GET /stats")
    assert ("admin.token" in found["text"], "other_user" in found["kinds"]) == (is_for_admins, is_for_admins)


@pytest.mark.parametrize(
    ("more", "requests"),
    [
        ({"description": "At most 10 requests per minute."}, 10),
        ({"description": "Limited to five calls in 60 seconds."}, 5),
        ({"x-rate-limit": "20/hour"}, 20),
        ({"description": "5,000 requests an hour."}, None),
        ({}, None),
    ],
)
def test_a_rate_limit_is_tested_where_its_number_is_known(planned, more, requests):
    found = planned(openapi({"GET /x": operation(200, 429, **more)}), "GET /x")
    assert re.findall(r"repeat\((\d+)", found["text"]) == [str(requests)] * bool(requests)
    assert bool(found["gaps"]) == (requests is None)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ('[api.auth]\nsign_up = "POST /nowhere"', "`sign_up` in [api.auth]"),
        ('[api.auth]\nscheme = "api-key"', "Set `header`, `query` or `cookie`"),
        ('[api.operations]\n"notes" = { not_found = 403 }', "is no pattern"),
        ('[api.operations]\n"*" = { missing = 403 }', "unknown field `missing`"),
        ('[api.operations]\n"POST /notes" = { success = 200 }', "not among the statuses in the document"),
        ('[api.operations]\n"*" = { after = ["GET /nowhere"] }', "`after` in [api.operations]"),
        ('[api]\nspecs = "../tests"', "inside the suite's root"),
        ('[api]\nclients = "http"', "must be in one package"),
        ('[api]\nspec_name = "test.py"', "{method}"),
        ('[api]\nbase_url = "http://me:secret@localhost"', "no password"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, settings, said):
    generate(tmp_path, with_users(NOTES), "--dry-run")
    (tmp_path / "truegreen.toml").write_text(settings)
    assert said in truegreen(tmp_path, "api", "generate", "openapi.json", "--framework=pytest", code=2).stderr
    assert not (tmp_path / "tests").exists()


def test_the_summary_names_idle_patterns_and_what_was_not_reached(tmp_path):
    generate(
        tmp_path,
        openapi(NOTES | {"GET /x/{id}": operation()}),
        "--dry-run",
        settings='[api.operations]\n"/y" = {}',
    )
    done = truegreen(tmp_path, "api", "generate", "openapi.json")
    assert '"/y" in [api.operations] matches no operation' in done.stderr
    assert "for 3 of 4 operations, for playwright" in done.stdout
    assert "Not reached: 1\n  GET /x/{id}\n      no operation creates {id}" in done.stdout
