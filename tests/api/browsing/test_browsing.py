import pytest

from tests.api.document.made import OK, answering, described, ref, saved
from tests.support.commands import document, truegreen

TEXT = {"type": "string"}
SCHEMAS = {
    "Pet": {
        "type": "object",
        "required": ["name"],
        "properties": {
            "name": TEXT | {"maxLength": 20, "description": "What it\nanswers to"},
            "kind": TEXT | {"enum": ["cat", "dog"], "default": "cat"},
            "age": {"anyOf": [{"type": "integer", "minimum": 0.0}, {"type": "null"}]},
            "chip": {"oneOf": [TEXT, {"type": "integer"}]},
            "litter": {"type": "array", "items": ref("Pet"), "readOnly": True},
            "home": {"oneOf": [ref("Owner"), TEXT]},
        },
    },
    "Owner": {"properties": {"pets": {"additionalProperties": {"properties": {"since": TEXT}}}}},
}
ADD = answering(ref("Pet"), "201") | {
    "operationId": "addPet",
    "summary": "Add a pet",
    "tags": ["Pets"],
    "security": [{"jwt": []}, {}],
    "parameters": [{"name": "tag", "in": "query", "schema": {"type": "array", "items": TEXT}}],
    "requestBody": {"required": True, "content": {"application/json": {"schema": ref("Pet")}}},
}
SHOWN = """\
POST /shops/{shop}/pets  Add a pet
id: addPet
tags: Pets
auth: bearer token, or none

path
  shop*: string

query
  tag: array of string, style form, explode

body*
  application/json: Pet
    name*: string, maxLength 20  # What it answers to
    kind: string, "cat" | "dog", default "cat"
    age: integer | null, ≥ 0
    chip: string | integer
    litter: array of Pet (cycle), readOnly
    home: one of
      option 1: Owner
        pets: object
          {key}: object {…}
      option 2: string

201 Fine
  application/json: Pet (as at body)

* required; {…} lies deeper: add --depth 4, or --field 'body.home.1.pets.{key}'
"""


@pytest.fixture
def project(tmp_path):
    paths = {f"/toys/{n}": {"get": OK | {"tags": ["Toys"], "summary": f"Toy {n}"}} for n in range(70)}
    paths = {"/shops/{shop}/pets": {"post": ADD, "get": OK | {"tags": ["Pets"], "deprecated": True}}} | paths
    schemes = {"securitySchemes": {"jwt": {"type": "http", "scheme": "bearer"}}}
    saved(tmp_path, described(paths, SCHEMAS, components=schemes))
    saved(tmp_path, '[api]\ndocument = "openapi.json"', "truegreen.toml")
    return tmp_path


def test_a_long_list_says_how_to_narrow_or_go_on(project):
    lines = truegreen(project, "api", "list").stdout.splitlines()
    assert lines[:5] == [
        "Things 1 (OpenAPI 3.0): 72 operations",
        "auth: bearer token",
        "",
        "POST /shops/{shop}/pets  Add a pet",
        "GET /shops/{shop}/pets  (deprecated)",
    ]
    assert lines[63:] == [
        "",
        "Page 1 of 2. Narrow it with --tag, --search or --method, or go on with --page 2.",
        "tags: Toys (70), Pets (2)",
    ]
    last = document(project, "api", "list", "--page=2")
    assert [one["path"] for one in last["operations"]] == [f"/toys/{n}" for n in range(58, 70)]


@pytest.mark.parametrize(
    ("filters", "matching"),
    [
        (["--tag=pets"], 2),
        (["--tag=pets", "--tag=Toys", "--method=get,put"], 71),
        (["--search=ADD shop"], 1),
        (["-s", "toy", "-s", "69"], 1),
        (["--search=nothing"], 0),
    ],
)
def test_filters(project, filters, matching):
    assert document(project, "api", "list", *filters)["matching"] == matching


@pytest.mark.parametrize(
    "words",
    [
        ["addPet"],
        ["post", "/shops/3/pets"],
        ["openapi.json", "POST /shops/{shop}/pets"],
        ["openapi.json", "POST", "/shops/3/pets"],
    ],
)
def test_one_operation(project, words):
    assert truegreen(project, "api", "show", *words).stdout == SHOWN


def test_what_lies_deeper_can_be_asked_for(project):
    (place,) = document(project, "api", "show", "addPet")["deeper"]
    assert (
        document(project, "api", "show", "addPet", "--field", place)["field"]["fields"][0]["name"] == "since"
    )
    assert document(project, "api", "show", "addPet", "--depth=4")["deeper"] == []


def test_a_long_answer_gives_way_and_the_request_does_not(tmp_path):
    wide = {
        "properties": {f"f{n}": {"properties": {f"g{n}": TEXT}} for n in range(200)},
        "required": ["f199"],
    }
    paths = {"/a": {"post": ADD | answering(wide | {"enum": list(range(99))}) | {"security": []}}}
    path = saved(tmp_path, described(paths, SCHEMAS))
    text = truegreen(tmp_path, "api", "show", path, "addPet").stdout
    assert "pets: object" in text and "g0:" not in text and "f199*: object {…}" in text
    assert "… 50 more, with --full" in text and "84 more with --full" in text
    assert "f198" in truegreen(tmp_path, "api", "show", path, "addPet", "--full").stdout


def test_schemas_that_multiply_or_chain_stay_small(tmp_path):
    schemas = {
        f"S{n}": {"anyOf": [ref(f"S{n + 1}"), {"items": ref(f"S{n + 1}")}, TEXT]} for n in range(1_500)
    }
    schemas |= {"S1500": TEXT, "List": {"type": "array", "items": ref("List")}}
    paths = {"/a": {"get": answering({"properties": {"a": ref("S0"), "b": ref("List")}})}}
    text = truegreen(tmp_path, "api", "show", saved(tmp_path, described(paths, schemas)), "/a").stdout
    assert "b: array of List" in text and len(text.splitlines()) < 200


@pytest.mark.parametrize("form", ["text", "json"])
def test_a_documents_text_stays_text_and_its_secrets_are_masked(tmp_path, form):
    forged = "Fine\x1b[2J\nGET /forged \u202e with ghp_abcdefghijklmnopqrstuv"
    body = {
        "properties": {"password": {"default": "hunter22"}, "a\nGET /forged": {}},
        "example": {"apiKey": "hunter22"},
    }
    operation = answering(body) | {"summary": forged, "description": forged, "tags": [forged]}
    path = saved(
        tmp_path, described({"/a": {"get": operation}}, servers=[{"url": "https://u:hunter22@x.example"}])
    )
    for words in (["list", path], ["show", path, "/a", "--full"]):
        text = truegreen(tmp_path, "api", *words, "--format", form).stdout
        assert "***" in text
        assert not any(one in text for one in ("hunter22", "ghp_", "\x1b", "\u202e", "\nGET /forged"))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["list", "--tag=pet"], "no tag pet. The nearest are Pets"),
        (["list", "--method=fetch"], "FETCH is none"),
        (["list", "--page=3"], "72 operations fill 2 pages"),
        (["list", "-o", "openapi.json"], "is one of the inputs"),
        (["show", "openapi.json"], "Name the operation after the document"),
        (["show", "addPets"], "The nearest: POST /shops/{shop}/pets"),
        (["show", "addPet", "--field=201.nam"], "201 has name, kind, age"),
    ],
)
def test_bad_input_names_its_cause(project, words, cause):
    assert cause in truegreen(project, "api", *words, code=2).stderr
