import copy
import json
from pathlib import Path

import jsonschema_rs
import pytest

from tests.api.document.made import OK, answering, described, loaded, ref, saved
from truegreen.api.browsing.detail import describe
from truegreen.api.browsing.text import detail_to_text
from truegreen.api.document.finding import operation_named
from truegreen.api.document.loading import load_document
from truegreen.api.document.model import Body, Parameter, Scheme
from truegreen.core.errors import InputError

GITHUB = Path(__file__).parents[2] / "tools/node_modules/@octokit/openapi/generated/api.github.com.json"
TEXT = {"type": "string"}
SWAGGER = described(
    {
        "/pets/{id}": {
            "parameters": [
                {"name": "id", "in": "path", "type": "integer", "x-example": "7"},
                {"name": "tags", "in": "query", "type": "string"},
            ],
            "put": {
                "parameters": [
                    {"name": "tags", "in": "query", "type": "array", "items": TEXT, "enum": ["a"]},
                    {"name": "pet", "in": "body", "required": True, "schema": {"$ref": "Pet"}},
                ],
                "responses": {
                    "default": {"description": "Other"},
                    "200": {"schema": {"$ref": "#/definitions/Pet"}, "headers": {"ETag": TEXT}},
                },
            },
            "post": OK
            | {
                "security": [],
                "parameters": [{"name": "photo", "in": "formData", "type": "file", "required": True}],
            },
        }
    },
    {"Pet": {"type": "object", "properties": {"name": TEXT | {"pattern": "^a"}}, "required": ["name"]}},
    "2.0",
    host="pets.example",
    basePath="/v1/",
    schemes=["http", "https"],
    consumes=["application/json"],
    security=[{"key": [], "user": []}, {"oauth": ["read"]}],
    securityDefinitions={
        "key": {"type": "apiKey", "in": "query", "name": "k"},
        "user": {"type": "basic"},
        "oauth": {"type": "oauth2", "flow": "password", "tokenUrl": "/token"},
    },
)
OPENAPI = described(
    {
        "/files/{name:path}": {
            "servers": [{"url": "localhost:9000/store"}],
            "post": answering({"allOf": [ref("File")], "nullable": True}, "2xx")
            | {
                "x-limit": 5,
                "tags": ["files"],
                "parameters": [
                    {"name": "q", "in": "query", "content": {"application/json": {"schema": TEXT}}},
                    {"name": "n", "in": "cookie", "schema": TEXT, "examples": {"a": {"value": 1}}},
                    {"name": "Content-Type", "in": "header"},
                    {"name": "gone", "in": "path"},
                ],
                "requestBody": {"$ref": "#/components/requestBodies/Upload", "description": "Nearer"},
            },
        }
    },
    {"File": {"oneOf": [{"items": ref("File"), "minItems": 1}, {"enum": [1], "additionalProperties": TEXT}]}},
    "3.1.0",
    servers=[
        {
            "url": "https://{region}.example/{v}",
            "variables": {"region": {"default": "eu"}, "v": {"default": 2}},
        }
    ],
    components={
        "requestBodies": {"Upload": {"description": "Far", "content": {"text/plain": {"example": "hi"}}}},
        "securitySchemes": {"jwt": {"type": "http", "scheme": "Bearer"}},
    },
)


def test_swagger_takes_the_form_of_openapi(tmp_path):
    document = load_document(saved(tmp_path, SWAGGER))
    put, post = document.operations
    assert (document.dialect, document.warnings) == ("2.0", ())
    assert document.servers == ("https://pets.example/v1", "http://pets.example/v1")
    assert put.parameters == (
        Parameter("id", "path", True, {"type": "integer", "examples": [7]}, "", "simple", False),
        Parameter(
            "tags", "query", False, {"type": "array", "items": TEXT | {"enum": ["a"]}}, "", "form", False
        ),
    )
    assert put.body == Body({"application/json": {"$ref": "#/$defs/Pet"}}, True)
    assert (put.response_to(200).json_schema, put.response_to(200).headers) == (
        {"$ref": "#/$defs/Pet"},
        {"ETag": TEXT},
    )
    assert put.response_to(404).description == "Other"
    form = {"type": "object", "properties": {"photo": TEXT | {"format": "binary"}}, "required": ["photo"]}
    assert post.body == Body({"multipart/form-data": form}, True)
    assert (put.security, post.security) == ((("key", "user"), ("oauth",)), ((),))
    assert document.schemes == {
        "key": Scheme("api-key", "query", "k"),
        "user": Scheme("basic"),
        "oauth": Scheme("bearer", token_url="/token"),
    }


def test_openapi(tmp_path):
    document = load_document(saved(tmp_path, OPENAPI))
    (post,) = document.operations
    assert (document.servers, post.servers) == (("https://eu.example/2",), ("http://localhost:9000/store",))
    assert (post.key, post.security, post.extensions) == ("POST /files/{name}", None, {"x-limit": 5})
    assert [(one.name, one.schema, one.holds_slashes) for one in post.parameters] == [
        ("name", TEXT, True),
        ("q", TEXT, False),
        ("n", TEXT | {"examples": ["1"]}, False),
    ]
    assert post.body == Body({"text/plain": {"examples": ["hi"]}}, False, "Nearer")
    assert list(post.responses) == ["2XX"] and document.schemes == {"jwt": Scheme("bearer")}


def _places(value, steps=()):
    yield steps
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from _places(value[key], (*steps, key))


@pytest.mark.parametrize("original", [SWAGGER, OPENAPI], ids=["swagger", "openapi"])
def test_a_wrong_value_anywhere_gives_valid_schemas_or_a_clear_error(tmp_path, original):
    read = 0
    for *steps, last in list(_places(original))[1:]:
        for wrong in (None, True, -1.5, "x", [], [[None]], {"x": {}}, {"$ref": "#"}):
            holder = changed = copy.deepcopy(original)
            for step in steps:
                holder = holder[step]
            holder[last] = wrong
            try:
                document = load_document(saved(tmp_path, changed))
            except InputError:
                continue
            used = [one.schema for operation in document.operations for one in operation.parameters]
            assert jsonschema_rs.meta.is_valid({"$defs": document.schemas, "allOf": [{}, *used]}), changed
            assert detail_to_text(describe(document, document.operations[0], None, None, False))
            read += 1
    assert read > 400


@pytest.fixture(scope="module")
def routes(tmp_path_factory):
    paths = (
        "/ /pets /pets/{id} /pets/mine /pets/{id}.{kind} /{owner}/pets /raw/{filepath} /raw/{filepath}/info"
    )
    items = {path: {"get": OK} for path in [*paths.split(), "/pets?kind=cat", "/jobs/{id}:stop"]}
    items["/pets/{id}"]["delete"] = OK | {"operationId": "removePet"}
    return loaded(tmp_path_factory.mktemp("routes"), items, servers=[{"url": "https://x.example/api/v1"}])


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("get  /pets/{id}", "GET /pets/{id}"),
        ("GET /pets/{petId}", "GET /pets/{id}"),
        ("GET pets/7/?x=1", "GET /pets/{id}"),
        ("GET /pets/a%2Fb", "GET /pets/{id}"),
        ("/pets/mine", "GET /pets/mine"),
        ("GET /pets/pets", "GET /pets/{id}"),
        ("GET /ann/pets", "GET /{owner}/pets"),
        ("GET /pets/7.json", "GET /pets/{id}.{kind}"),
        ("GET /jobs/7:stop", "GET /jobs/{id}:stop"),
        ("GET /raw/a/b.txt", "GET /raw/{filepath}"),
        ("GET /raw/a/b.txt/info", "GET /raw/{filepath}/info"),
        ("GET /pets?page=2&kind=cat", "GET /pets?kind=cat"),
        ("GET http://localhost:1/api/v1/pets?kind=dog", "GET /pets"),
        ("GET /api/v1", "GET /"),
        ("removePet", "DELETE /pets/{id}"),
        ("remove_pet", "DELETE /pets/{id}"),
    ],
)
def test_an_operation_is_found_as_people_name_it(routes, text, key):
    assert operation_named(routes, text).key == key


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("/pets/7", "stands for 2 operations. Name one: GET /pets/{id}, DELETE /pets/{id}."),
        ("PUT /pets/7", "That path has GET /pets/{id}, DELETE /pets/{id}."),
        ("GET /pet/7", "The nearest: GET /pets/{id}, "),
        ("removePets", "The nearest: DELETE /pets/{id}"),
        ("", "`truegreen api list`"),
    ],
)
def test_a_miss_suggests_what_is_near(routes, text, advice):
    with pytest.raises(InputError) as caught:
        operation_named(routes, text)
    assert advice in str(caught.value)


def test_githubs_document_is_read_whole():
    document, written = load_document(str(GITHUB)), json.loads(GITHUB.read_bytes())
    assert len(document.operations) == sum(map(len, written["paths"].values())) > 1_000
    assert document.warnings == () and jsonschema_rs.meta.is_valid({"$defs": document.schemas})
    assert operation_named(document, "GET /repos/a/b/contents/docs/x.md").id == "repos/get-content"
