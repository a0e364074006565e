import os
import threading

import jsonschema
import pytest

from tests.api.document.made import OK, answering, described, loaded, ref, saved, site
from truegreen.api.document.fetching import TOKEN
from truegreen.api.document.loading import load_document
from truegreen.api.document.schemas import flattened
from truegreen.core import limits
from truegreen.core.errors import InputError

TEXT = {"type": "string"}


def answer(document):
    return flattened(document, document.operations[0].responses["200"].json_schema)


def referring(reference):
    return described({"/a": {"get": answering({"$ref": reference})}})


def test_several_files_with_a_cycle_among_them(tmp_path):
    item = {
        "parameters": [{"$ref": "../shared.yaml#/id"}],
        "get": {"responses": {"200": {"$ref": "ok.json"}}},
    }
    saved(tmp_path, item, "paths/pet by id.json")
    saved(tmp_path, answering({"$ref": "../models/pet.yaml"})["responses"]["200"], "paths/ok.json")
    saved(tmp_path, "id: {name: id, in: path, schema: {type: integer}}", "shared.yaml")
    saved(tmp_path, "properties: {owner: {$ref: owner.yaml}}", "models/pet.yaml")
    saved(
        tmp_path, "properties: {pet: {$ref: '../openapi.json#/components/schemas/Pet'}}", "models/owner.yaml"
    )
    paths = {"/pets/{id}": {"$ref": "paths/pet%20by%20id.json", "delete": OK}}
    document = loaded(tmp_path, paths, {"Pet": {"$ref": "./models/pet.yaml"}})
    assert document.warnings == ()
    assert [(one.key, one.parameters[0].schema) for one in document.operations] == [
        ("GET /pets/{id}", {"type": "integer"}),
        ("DELETE /pets/{id}", {"type": "integer"}),
    ]
    assert document.operations[0].responses["200"].json_schema == {"$ref": "#/$defs/Pet"}
    assert document.schemas == {
        "Pet": {"properties": {"owner": {"$ref": "#/$defs/owner"}}},
        "owner": {"properties": {"pet": {"$ref": "#/$defs/Pet"}}},
    }


@pytest.mark.parametrize(
    "reference",
    [
        "#/paths/~1b~1%7Bid%7D/parameters/0/schema",
        "#/components/schemas/a~1b~0c",
        "#/components/schemas/Page%C2%ABPet%C2%BB/properties/name",
        "#/components/schemas/Alias/properties/name",
        "#/components/schemas/100%",
        "#/definitions/100%",
        "#anchored",
        "https://schemas.example/text",
    ],
)
def test_a_reference_may_point_anywhere(tmp_path, reference):
    schemas = {
        "a/b~c": TEXT,
        "Page«Pet»": {"properties": {"name": TEXT}},
        "Alias": ref("Page«Pet»"),
        "100%": TEXT | {"$anchor": "anchored", "$id": "https://schemas.example/text"},
    }
    other = {"parameters": [{"name": "id", "in": "path", "schema": TEXT}]}
    document = loaded(tmp_path, referring(reference)["paths"] | {"/b/{id}": other}, schemas, version="3.1.0")
    assert (answer(document), document.warnings) == (TEXT, ())
    assert all(
        name.replace("_", "").replace(".", "").isalnum() and name.isascii() for name in document.schemas
    )


def test_a_pasted_schema_keeps_its_own_definitions(tmp_path):
    pasted = {"$defs": {"Name": TEXT}, "properties": {"name": {"$ref": "#/$defs/Name"}}}
    document = loaded(tmp_path, {"/a": {"get": answering(pasted)}}, {"Name": {"type": "integer"}})
    assert flattened(document, answer(document)["properties"]["name"]) == TEXT


def test_what_is_broken_is_one_warning_and_the_rest_is_read(tmp_path):
    loop = {"$ref": "#/components/parameters/loop"}
    paths = {
        "/a": {"get": answering({"oneOf": [ref("Gone"), TEXT], "not": ref("Gone")}), "put": "soon"},
        "/b": {"$ref": "gone.yaml"},
        "/c": {"get": OK | {"parameters": [loop, {"in": "query"}], "security": [{"key": []}]}},
    }
    document = loaded(tmp_path, paths, components={"parameters": {"loop": loop}})
    assert [one.key for one in document.operations] == ["GET /a", "GET /c"]
    assert answer(document) == {"anyOf": [{}, TEXT]}
    causes = (
        "Gone, which does not",
        "not an operation",
        "no file",
        "back to itself",
        "without a name",
        "key is used",
    )
    assert len(document.warnings) == len(causes)
    assert all(cause in warning for cause, warning in zip(causes, document.warnings, strict=True))


def test_a_missing_definition_is_a_warning(tmp_path):
    document = loaded(tmp_path, schemas={"Pets": {"items": {"$ref": "#/definitions/Pet"}}}, version="2.0")
    assert document.warnings == ("definitions.Pets.items refers to #/definitions/Pet, which does not exist.",)


def test_no_schema_makes_a_validator_go_round(tmp_path):
    schemas = {
        "Pet": {"required": ["name"], "oneOf": [ref("Cat"), ref("Dog")]},
        "Cat": {"allOf": [ref("Pet"), {"required": ["lives"]}]},
        "Dog": {"allOf": [ref("Pet"), {"required": ["bark"]}]},
        "A": ref("B"),
        "B": {"allOf": [ref("A"), TEXT]},
    }
    document = loaded(tmp_path, schemas=schemas)

    def fits(name, value):
        schema = {"$ref": f"#/$defs/{name}", "$defs": document.schemas}
        return jsonschema.Draft202012Validator(schema).is_valid(value)

    assert fits("Pet", {"name": 1, "lives": 9}) and not fits("Pet", {"name": 1})
    assert fits("Cat", {"name": 1, "lives": 9}) and not fits("Cat", {"lives": 9})
    assert fits("A", "text") and not fits("A", 1)
    assert document.warnings == ("The schema B is defined by itself, and that part was left out.",)


def test_a_file_reaches_its_repository_and_no_further(git_repo):
    outside = git_repo.path.parent / "outside"
    saved(outside, TEXT, "text.json")
    saved(git_repo.path, TEXT, "shared/text.json")
    (git_repo.path / "link.json").symlink_to(outside / "text.json")
    os.mkfifo(git_repo.path / "pipe.json")

    def load(reference, *allowed):
        return load_document(saved(git_repo.path / "api", referring(reference)), allowed)

    assert answer(load("../shared/text.json")) == TEXT
    assert "no file" in load("../pipe.json").warnings[0]
    for reference in ("../../outside/text.json", "../link.json", (outside / "text.json").as_uri()):
        assert answer(load(reference)) == {}
        assert f"--allow-remote {outside}." in load(reference).warnings[0]
        assert answer(load(reference, str(outside))) == TEXT


def test_another_host_is_asked_only_when_allowed(tmp_path):
    with site({"/text.json": TEXT}) as other:
        path = saved(tmp_path, referring(f"{other.url}/text.json"))
        for allowed in ((), ("127.0.0.1:1",), ("localhost",)):
            assert f"--allow-remote {other.host}." in load_document(path, allowed).warnings[0]
        assert other.seen == []
        for allowed in (other.host, "127.0.0.1", other.url):
            assert answer(load_document(path, [allowed])) == TEXT


def test_a_fetched_document_reaches_its_origin_and_gives_its_token_to_no_other(tmp_path, monkeypatch):
    monkeypatch.setenv(TOKEN, "s3cret-token")
    local = saved(tmp_path, TEXT, "text.json")
    with site({"/text.json": TEXT}) as other, site({}) as home:

        def load(reference, *allowed):
            home.pages["/v2/doc.json"] = referring(reference)
            return load_document(f"{home.url}/doc", allowed)

        home.pages["/doc"] = (302, {"Location": "v2/doc.json"}, "")
        home.pages["/v2/text.json"] = TEXT
        home.pages["/away"] = (302, {"Location": f"{other.url}/text.json"}, "")
        home.pages["/inward"] = (302, {"Location": f"file://{local}"}, "")
        assert answer(load("text.json")) == TEXT
        assert f"redirects to {other.host}, which is not allowed" in load("/away").warnings[0]
        assert other.seen == []
        assert answer(load("/away", other.host)) == TEXT
        assert "may refer only to the web" in load(f"file://{local}", str(tmp_path)).warnings[0]
        assert "no web address" in load("/inward", str(tmp_path)).warnings[0]
    assert {headers["Authorization"] for _, headers in home.seen} == {"Bearer s3cret-token"}
    assert [headers["Authorization"] for _, headers in other.seen] == [None]


@pytest.mark.parametrize(
    ("token", "name", "value"), [("token abc", "Authorization", "token abc"), ("X-Key: a b", "X-Key", "a b")]
)
def test_the_token_may_be_a_whole_header(monkeypatch, token, name, value):
    with site(
        {"/doc": lambda request: described() if request.headers[name] == value else (401, {}, "")}
    ) as home:
        with pytest.raises(InputError, match=f"answered 401. Put a token in the variable {TOKEN}"):
            load_document(f"{home.url}/doc")
        monkeypatch.setenv(TOKEN, token)
        assert load_document(f"{home.url}/doc").title == "Things"


def test_credentials_in_the_address_are_sent_and_not_kept():
    with site({"/doc": described(servers=[{"url": "/api/"}])}) as home:
        document = load_document(f"http://ann:p%40ss@{home.host}/doc?api_key=abc&group=shop")
    assert (document.source, document.servers) == (f"{home.url}/doc?group=shop", (f"{home.url}/api",))
    assert home.seen[0][1]["Authorization"] == "Basic YW5uOnBAc3M="


def test_fetching_has_limits(monkeypatch):
    over = threading.Event()
    monkeypatch.setattr(limits, "API_BYTES", 1_000)
    pages = {
        "/big": " " * 2_000,
        "/round": (302, {"Location": "/round"}, ""),
        "/slow": lambda _: str(over.wait()),
    }
    with site(pages) as home:
        for path, cause in {"/big": "over the limit", "/round": "more than 10 times", "/gone": "404"}.items():
            with pytest.raises(InputError, match=cause):
                load_document(home.url + path)
        monkeypatch.setattr(limits, "API_FETCH_SECONDS", 0.1)
        with pytest.raises(InputError, match=r"took over the limit of 0\.1 s"):
            load_document(f"{home.url}/slow")
        over.set()
